/** `try` and `with`. An error that the code raises itself is an exit. Any other may end the body at any point. */
import type { Handler, Statement, Try } from "../syntax/program";
import { ALWAYS, beyond, type Condition, condition, conjoin, type Guard, markUnproven, negate } from "../values/guard";
import { unknown, unproven, type Value } from "../values/value";
import { bind } from "./assignments";
import { classMember, isInstanceOf } from "./classes";
import { anyOf, type Outcomes } from "./conditions";
import { arm, evaluate } from "./expressions";
import { forgetWrites } from "./forget";
import { cellOf } from "./heap";
import { callProtocol } from "./instances";
import type { Machine } from "./machine";
import { newScope } from "./names";
import type { Exit } from "./state";
import { branching, runBlock } from "./statements";
import { aliasOf, qualifiedName } from "./unknowns";

const CATCH_ALL: readonly (string | undefined)[] = ["Exception", "BaseException"];

export function runTry(machine: Machine, statement: Try): boolean {
  const { body, handlers, otherwise = [], last } = statement;
  const attempt = (): boolean =>
    handlers.length === 0 ? runBlock(machine, body) : runHandled(machine, body, handlers, otherwise);
  return last.length === 0 ? attempt() : withLast(machine, attempt, () => runBlock(machine, last));
}

/** `last` runs however `body` ends, and an exit of its own replaces the body's. */
function withLast(machine: Machine, body: () => boolean, last: () => boolean): boolean {
  const { frame, path } = machine;
  const first = frame.exits.length;
  const completes = branching(machine, body);
  const exits = frame.exits.splice(first);
  machine.path = path;
  if (!branching(machine, last)) return false;
  frame.exits.push(...restricted(exits, beyond(machine.path, path)));
  return completes;
}

function restricted(exits: readonly Exit[], guard: Guard): Exit[] {
  return exits.flatMap((exit) => {
    const path = conjoin(exit.path, guard);
    return path ? [{ ...exit, path }] : [];
  });
}

function runHandled(
  machine: Machine,
  body: readonly Statement[],
  handlers: readonly Handler[],
  otherwise: readonly Statement[],
  isInDoubt = false,
): boolean {
  const { frame, path, counts, stage } = machine;
  const staged = stage?.failures ?? 0;
  const [first, before] = [frame.exits.length, { ...counts }];
  let completes = false;
  const writes = machine.watch(() => {
    completes = runBlock(machine, body);
  });
  machine.path = path;
  const mayFailUnseen = isInDoubt || counts.unprovenFailures > before.unprovenFailures;
  const mayFailFreely = counts.freeFailures > before.freeFailures;
  const raisesItself = frame.exits.slice(first).some(({ how }) => how === "throw");
  // A handler is there for a reason, even where we see no way to fail.
  const mayFail = stage ? stage.failures > staged : mayFailUnseen || mayFailFreely || !raisesItself;
  const isUnproven = mayFailUnseen || !mayFailFreely;
  const failed: Condition | undefined = mayFail
    ? condition({ role: isUnproven || stage ? "unproven" : undefined })
    : undefined;
  const succeeded = failed ? [failed.opposite] : ALWAYS;
  for (const one of succeeded) machine.guardsAgainstErrors.add(one);
  const exits = restricted(frame.exits.splice(first), succeeded);
  const thrown = exits.filter((exit) => exit.how === "throw" && exit.value !== undefined);
  frame.exits.push(...exits.filter((exit) => !thrown.includes(exit)));
  // The body may have stopped anywhere.
  if (failed) machine.under([failed], () => forgetWrites(machine, writes));

  const caught = anyOf(machine, [...(failed ? [[failed]] : []), ...thrown.map((exit) => beyond(exit.path, path))]);
  const errors = thrown.flatMap(({ value }) => value ?? []);
  const results = arm(machine, caught.yes, handlers, () => handle(machine, handlers, errors, failed !== undefined)).map(
    ({ value }) => value,
  );
  const others = exits.filter((exit) => !thrown.includes(exit)).map((exit) => negate(beyond(exit.path, path)));
  const reached = completes ? others.reduce((all, one) => all && one && conjoin(all, one), caught.no) : undefined;
  if (reached) results.push(machine.under(reached, () => runBlock(machine, otherwise)) ?? false);
  return results.includes(true);
}

/** `errors` are those that the body raises itself. */
function handle(
  machine: Machine,
  [handler, ...others]: readonly Handler[],
  errors: readonly Value[],
  mayBeOther: boolean,
): boolean {
  if (!handler) {
    machine.frame.exits.push({ how: "throw", path: machine.path, value: errors[0] });
    return false;
  }
  const { catches, target, body } = handler;
  const isLast = others.length === 0 && errors.length === 0;
  const { yes, no } =
    catches && !isLast
      ? matches(machine, evaluate(machine, catches), errors, mayBeOther)
      : ({ yes: ALWAYS } as Outcomes);
  const run = (): boolean =>
    machine.inScope(machine.traits.loopsHaveScope ? newScope(machine, "block", handler) : machine.scope, () => {
      const [only] = errors;
      if (target)
        bind(
          machine,
          target,
          !only
            ? unknown(target.at)
            : errors.length === 1 && !mayBeOther
              ? only
              : Object.assign(aliasOf(target.at, errors), { isUnproven: true }),
          machine.traits.loopsHaveScope ? "block" : "function",
        );
      return runBlock(machine, body);
    });
  const results = arm(machine, yes, handler, run).map(({ value }) => value);
  if (no) results.push(machine.under(no, () => handle(machine, others, errors, mayBeOther)) ?? false);
  else for (const other of others) arm(machine, undefined, other, () => runBlock(machine, other.body));
  return results.includes(true);
}

function matches(machine: Machine, type: Value, errors: readonly Value[], mayBeOther: boolean): Outcomes {
  const types = type.kind === "list" ? type.items.map((item) => item.value) : [type];
  const names = types.map(qualifiedName);
  const isCaught = (error: Value): boolean => {
    const name = qualifiedName(error)?.replace(/\.\(\)$/, "");
    return (
      (name !== undefined && names.includes(name)) ||
      (cellOf(machine, error) !== undefined && !isInstanceOf(machine, error, type, type.at).no)
    );
  };
  if (names.some((name) => CATCH_ALL.includes(name)) || (!mayBeOther && errors.every(isCaught))) return { yes: ALWAYS };
  const test = condition();
  if (errors.length > 0) for (const outcome of [test, test.opposite]) markUnproven(outcome);
  return { yes: [test], no: [test.opposite] };
}

export function runWith(
  machine: Machine,
  { manager: written, target, body }: Extract<Statement, { kind: "with" }>,
): boolean {
  const { at } = written;
  const manager = evaluate(machine, written);
  const own = cellOf(machine, manager)?.class;
  // Clients, sessions and files enter as themselves.
  const entered = callProtocol(machine, manager, ["__enter__", "__aenter__"], [], at) ?? manager;
  if (target) bind(machine, target, entered, "function");
  const isInSight = own
    ? classMember(own, "__exit__") !== undefined || classMember(own, "__aexit__") !== undefined
    : manager.kind === "unknown" && manager.isUnproven;
  if (!isInSight && !machine.library.standard.suppresses(manager)) return runBlock(machine, body);
  const { frame } = machine;
  const attempt = (): boolean => {
    const first = frame.exits.length;
    const completes = runHandled(machine, body, [{ body: [] }], [], !isInSight);
    return completes || frame.exits.length === first;
  };
  return withLast(machine, attempt, () => {
    callProtocol(machine, manager, ["__exit__", "__aexit__"], [unproven(at), unproven(at), unproven(at)], at);
    return true;
  });
}
