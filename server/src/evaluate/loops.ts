/** A loop runs round by round while it is certain what each round is. One more run stands for all the others. */
import type { Loop } from "../syntax/program";
import { ALWAYS, condition, conjoin, type Guard, isUnproven } from "../values/guard";
import { type Item, unproven, type Value } from "../values/value";
import { bind } from "./assignments";
import { truthOf } from "./conditions";
import { arm, evaluate, test } from "./expressions";
import { forgetWrites } from "./forget";
import { forgetCode } from "./forget-code";
import { cellOf } from "./heap";
import { anyMember, membersToVisit, visitMember } from "./iteration";
import type { Machine } from "./machine";
import { newScope } from "./names";
import type { Exit, Write } from "./state";
import { branching, runBlock } from "./statements";
import { aliasOf, isUnseen } from "./unknowns";

const MAX_COUNTED_ROUNDS = 64;
/** A round that calls a library or may leave is costly, and after a few it shows nothing new. */
const MAX_EVENTFUL_ROUNDS = 3;
const MAX_ATTEMPTS_TO_SETTLE = 4;

export function runLoop(machine: Machine, loop: Loop): boolean {
  const isOwn = (exit: Exit, how: Exit["how"]): boolean =>
    exit.how === how && (exit.label === undefined || (how === "continue" && exit.label === loop.label));
  const round = (member?: Value): boolean =>
    machine.inScope(machine.traits.loopsHaveScope ? newScope(machine, "block", loop) : machine.scope, () => {
      machine.round = {};
      if (loop.each && member) bind(machine, loop.each.target, member, loop.each.scope);
      return (
        branching(
          machine,
          () => runBlock(machine, loop.body),
          (exit) => isOwn(exit, "continue"),
        ) && runBlock(machine, loop.step ?? [])
      );
    });
  const rounds = (): boolean =>
    loop.each
      ? runForEach(machine, loop, evaluate(machine, loop.each.iterable), round)
      : runWhile(machine, loop, round);
  return branching(
    machine,
    () => branching(machine, rounds) && runBlock(machine, loop.otherwise ?? []),
    (exit) => isOwn(exit, "break"),
  );
}

type Round = (member?: Value) => boolean;

function runForEach(machine: Machine, loop: Loop, source: Value, round: Round): boolean {
  let members = membersToVisit(machine, source);
  if (members.length === 0) arm(machine, undefined, loop, () => round(unproven(loop.at)));
  // A view changes with what it shows.
  const own = cellOf(machine, source);
  const cell = (own?.form === "view" && own.source && cellOf(machine, own.source)) || own;
  let eventful = 0;
  let tookTurn = false;
  for (let index = 0; index < members.length; index++) {
    const member = members[index] as Item;
    const isSpent = !machine.canFollow || (eventful >= MAX_EVENTFUL_ROUNDS && member.value.kind === "number");
    if (isSpent && index > 0) return repeat(machine, loop, ALWAYS, [], () => round(aliasOf(loop.at, [source])), true);
    const [changedAt, events, turns] = [cell?.changedAt, countEvents(machine), machine.stage?.turns];
    const visit = (): boolean => {
      if (isUnseen(member)) return runUnseen(machine, loop, member, round, tookTurn);
      return (visitMember(machine, member, members.length > 1, round) ?? true) || member.when.length > 0;
    };
    if (!branching(machine, () => (index === 0 ? visit() : machine.budget.spendOn(visit)))) return false;
    tookTurn = machine.stage?.turns !== turns;
    if (countEvents(machine) > events && !tookTurn) eventful++;
    if (cell?.changedAt === changedAt) continue;
    // The loop has changed what it goes through. Members added at the end are visited too, and anything else is not followed.
    const now =
      source.kind === "list" && cell === own && cell?.losses.length === 0 ? membersToVisit(machine, source) : [];
    if (!members.every((one, place) => now[place]?.value === one.value) || now.length > MAX_COUNTED_ROUNDS)
      return repeat(machine, loop, ALWAYS, [], () => round(aliasOf(loop.at, [source])), true);
    members = now;
  }
  return true;
}

function countEvents({ counts, frame }: Machine): number {
  return counts.libraryCalls + frame.exits.length;
}

/** Any number of members that we cannot see. That there is one is a test of what holds them, unless `mayGoOn`. */
function runUnseen(machine: Machine, loop: Loop, { value, when }: Item, round: Round, mayGoOn: boolean): boolean {
  const { yes } =
    !mayGoOn && (machine.traits.emptyIsFalse || (value.kind === "unknown" && value.isUnproven))
      ? truthOf(machine, value)
      : { yes: [condition()] };
  // What the program has made itself may have only one member.
  const role = value.kind === "unknown" && value.isUnproven && !machine.stage ? "unproven" : undefined;
  const present = when.slice(0, -1);
  const each = (): boolean => round(anyMember(value));
  machine.under([...present, ...(yes ?? ALWAYS)], () => firstRound(machine, loop, each, () => [condition({ role })]));
  return true;
}

function runWhile(machine: Machine, loop: Loop, round: Round): boolean {
  const goesOn = (): Guard | undefined => (loop.test ? test(machine, loop.test).yes : ALWAYS);
  for (let count = 0, eventful = 0; ; count++) {
    const when = goesOn();
    if (!when) {
      if (count === 0) arm(machine, undefined, loop, round);
      return true;
    }
    const isCounted =
      when.length === 0 && loop.test !== undefined && loop.test.kind !== "constant" && machine.canFollow;
    if (!isCounted || count >= MAX_COUNTED_ROUNDS || eventful >= MAX_EVENTFUL_ROUNDS - 1) {
      const isEndless = !loop.test || loop.test.kind === "constant";
      machine.under(when, () => firstRound(machine, loop, round, goesOn));
      // The code after an endless loop is reached through `break` alone.
      return !isEndless;
    }
    const events = countEvents(machine);
    if (!branching(machine, () => (count === 0 ? round() : machine.budget.spendOn(round)))) return false;
    if (countEvents(machine) > events) eventful++;
  }
}

/** One exact round, and on a stage another after each that got a result. Then as many more as `goesOn` allows. */
function firstRound(machine: Machine, loop: Loop, round: () => boolean, goesOn: () => Guard | undefined): void {
  const { libraryCalls } = machine.counts;
  let later = undefined as Guard | undefined;
  const writes = machine.watch(() => {
    for (let path: Guard | undefined = machine.path; path; ) {
      const turns = machine.stage?.turns;
      machine.path = path;
      later = branching(machine, round) ? goesOn() : undefined;
      path = later && machine.stage?.turns !== turns && machine.canFollow ? conjoin(machine.path, later) : undefined;
    }
  });
  if (!later) return;
  const again = (): boolean => {
    const isOn = branching(machine, round);
    if (isOn) goesOn();
    return isOn;
  };
  // What a second call sends is worth knowing exactly. It is taken back, since nothing shows how the rounds combine.
  const showsMore =
    machine.counts.libraryCalls > libraryCalls &&
    writes.length > 0 &&
    !isUnproven(later) &&
    machine.canFollow &&
    !machine.isRepeating;
  const second = showsMore
    ? machine.budget.spendOn(() =>
        machine.within({ frame: { ...machine.frame, exits: [] } }, () =>
          machine.tentatively(() => machine.under(later ?? ALWAYS, round)),
        ),
      )
    : [];
  repeat(machine, loop, later, [...writes, ...second], again, false);
}

/** Forgets what the remaining rounds could write, and runs one that stands for them all. `isNew` says that it may see what no round has. */
export function repeat(
  machine: Machine,
  code: Loop | undefined,
  when: Guard,
  known: readonly Write[],
  round: () => boolean,
  isNew: boolean,
): boolean {
  if (known.length === 0 && !isNew) return true;
  machine.under(when, () => {
    const forgotten = new Map<object, Set<string>>();
    let writes = known;
    for (let attempt = 0; ; attempt++) {
      for (const { owner, key } of writes) forgotten.set(owner, (forgotten.get(owner) ?? new Set<string>()).add(key));
      forgetWrites(machine, writes);
      const isLast = attempt >= MAX_ATTEMPTS_TO_SETTLE || !machine.budget.hasFuel;
      if (isLast && code) {
        forgetCode(machine, [code]);
        if (attempt > 0 || !isNew) return;
      }
      const frame = { ...machine.frame, exits: [] as Exit[] };
      const doubt = [condition({ role: "unproven" })];
      const all = machine.budget.spendOn(() =>
        machine.within({ frame, isRepeating: true }, () => machine.tentatively(() => machine.under(doubt, round))),
      );
      writes = all;
      if (!isLast && all.some(({ owner, key }) => !forgotten.get(owner)?.has(key))) continue;
      forgetWrites(machine, all);
      machine.frame.exits.push(...frame.exits);
      return;
    }
  });
  return true;
}
