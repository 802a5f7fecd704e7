/** Functions that run on their own: with unknown arguments since anyone may call them, or later than the call that starts them. */

import { dependsOn } from "../values/causes";
import { optionsOf } from "../values/choice";
import { getOrAdd } from "../values/memo";
import type { Value } from "../values/value";
import { valuesOf } from "./calls";
import { allowForWrites, forget } from "./forget";
import { forgetCode } from "./forget-code";
import { enter } from "./functions";
import { cellOf } from "./heap";
import { specimenOf } from "./instances";
import { anchorOf } from "./library-calls";
import type { Machine } from "./machine";
import type { Activation, Closure, Frame, Invocation, Task } from "./state";

/** How many closures of one function run on their own, while none of them writes anything and at most. */
const MAX_RUNS = { harmless: 4, all: 12 };

/** Once as a followed call defines it, and once as its parent does when that runs on its own. */
export function enqueue(machine: Machine, closure: Closure): void {
  const contexts = getOrAdd(machine.queued, closure.expression, () => new Set<unknown>());
  const context = machine.isDead ? "dead" : machine.frame.caller ? "followed" : "own";
  if (contexts.has(context) && !closure.owner) return;
  contexts.add(context).add(closure);
  machine.waiting.push({ closure });
}

/** Code that we do not follow may call this function at any time. */
export function expose(machine: Machine, closure: Closure, exposure: NonNullable<Closure["exposure"]>): void {
  if (machine.isDead || closure.exposure === exposure || closure.exposure === "result") return;
  if (machine.activation.start === 0 || closure.born > machine.activation.start) closure.firstUse ??= ++machine.clock;
  closure.exposure = exposure;
  closure.settled = false;
  machine.volatility.noteExposure(closure);
  const contexts = getOrAdd(machine.queued, closure.expression, () => new Set<unknown>());
  // What it returns was not forgotten when it first ran.
  if (!contexts.has(closure) || (exposure === "result" && machine.visited.has(closure)))
    machine.waiting.push({ closure });
  contexts.add(closure);
}

/** A generator, or an asynchronous function that nobody waits for, runs with these arguments while its caller goes on. */
export function startLater(machine: Machine, closure: Closure, call: Invocation, result: Value): void {
  expose(machine, closure, "called");
  const at = anchorOf(machine, call.at);
  const startedBy = {
    at: at ?? call.at,
    path: machine.path,
    times: [...machine.activation.mayRunFrom, ++machine.clock],
    muted: machine.muted || !at,
    isScouted: machine.isScouting,
    result,
  };
  // With nothing given to it, this run would be the same as its own.
  const isOwnRun =
    !call.receiver &&
    closure.expression.at.file === machine.entry.file &&
    closure.expression.read().parameters.length === 0;
  if (!machine.isDead && !isOwnRun) machine.waiting.push({ closure, call, startedBy });
}

/** Runs the waiting tasks that matter, and scouts those that may write, until no other comes to. The rest go on waiting. */
export function runTasks(machine: Machine, matters: (task: Task) => boolean, mayWrite?: (task: Task) => boolean): void {
  const passedOver: Task[] = [];
  while (machine.waiting.length > 0) {
    let hasRun = false;
    for (const task of machine.waiting.splice(0)) {
      const { settled } = task.closure;
      const isWanted = !settled && !task.startedBy?.isScouted && matters(task);
      machine.isScouting =
        !settled && !isWanted && mayWrite !== undefined && (task.call !== undefined || mayWrite(task));
      const { steps } = machine.budget;
      if (isWanted || machine.isScouting) run(machine, task);
      else passedOver.push(task);
      if (machine.isScouting) machine.volatility.scoutingFuel -= machine.budget.steps - steps;
      hasRun ||= isWanted;
      machine.isScouting = false;
    }
    // What has been read or imported since may make a function matter after all.
    if (hasRun) machine.waiting = [...passedOver.splice(0), ...machine.waiting];
  }
  machine.waiting = passedOver;
}

function run(machine: Machine, task: Task): void {
  const { closure, call, heir, startedBy } = task;
  const earlier = getOrAdd(
    machine.runs,
    startedBy ? (call?.written ?? closure.expression) : closure.expression,
    (): Closure[] => [],
  );
  const isHarmless = !call && !earlier.some((one) => machine.volatility.hasWritten(one));
  if (earlier.length >= MAX_RUNS.harmless && isHarmless && !heir) return;
  const isPastLimit =
    (earlier.length >= MAX_RUNS.all && !heir) || (machine.isScouting && machine.volatility.scoutingFuel <= 0);
  earlier.push(closure);
  machine.visited.add(closure);
  const owner = heir ?? closure.owner;
  const isConstructor = closure.name === closure.scope.traits.constructorName;
  const specimen = owner && !call && !closure.home ? specimenOf(machine, owner) : undefined;
  if (isConstructor && specimen) return;
  const home =
    closure.home === "none" || (closure.home && machine.copied.has(cellOf(machine, closure.home)?.site ?? closure))
      ? undefined
      : closure.home;
  const calledAt = startedBy?.at ?? heir?.expression.at;
  const frame: Frame = { closure, calledAt, depth: 0, exits: [], isAwaited: true, isAlone: true };
  runAlone(machine, task, frame, () => {
    if (isPastLimit) {
      forgetCode(machine, [closure.expression], closure.scope);
      if (specimen) forget(machine, specimen);
      for (const value of call ? [...valuesOf(call), ...(call.receiver ? [call.receiver] : [])] : [])
        forget(machine, value);
      return;
    }
    enter(machine, frame, closure, call, call?.receiver ?? home ?? specimen);
    for (const { how, value } of closure.exposure === "result" ? frame.exits : [])
      if (how === "return" && value) forget(machine, value);
  });
}

/** Runs `body` as a task's code, and takes back what it wrote once that has been noted. */
export function runAlone(machine: Machine, task: Task, frame: Frame, body: () => void): void {
  const { closure, heir, startedBy } = task;
  if (machine.activation.start === 0) allowForOtherCalls(machine);
  machine.budget.topUp();
  const activation: Activation = {
    task,
    start: ++machine.clock,
    mayRunFrom: startedBy?.times ?? [...closure.mayRunFrom, ...(closure.firstUse ? [closure.firstUse] : [])],
    shared: [],
  };
  const muted =
    (startedBy && (startedBy.muted || isCancelled(machine, startedBy.result))) ??
    (heir
      ? heir.expression.at.file !== machine.entry.file
      : closure.muted || closure.expression.at.file !== machine.entry.file);
  const context = {
    path: startedBy?.path ?? closure.path,
    scope: closure.scope,
    frame,
    activation,
    muted,
    isDead: false,
    isRepeating: false,
    speculating: false,
  };
  machine.within(context, () =>
    machine.tentatively(() => {
      body();
      forgetShared(machine, activation);
    }),
  );
}

/** A task that is cancelled may never begin. */
function isCancelled({ touches }: Machine, result: Value): boolean {
  return touches.some(({ owner, key }) => key === "cancel" && dependsOn(owner, (value) => value === result));
}

/** A function that finds a slot unknown may write through it, and so to the older values that were left there. */
function forgetShared(machine: Machine, { shared = [], start }: Activation): void {
  const values = shared
    .splice(0)
    .flatMap((value) =>
      value.kind === "list" && !machine.cells.has(value) ? value.items.map((item) => item.value) : [value],
    );
  for (const { value } of values.flatMap(optionsOf)) {
    if (machine.callables.has(value) || (cellOf(machine, value)?.born ?? start) < start) forget(machine, value);
  }
}

/** Makes what exists, or what has been created from the owner `first` on, allow for what other functions may have written. */
export function allowForOtherCalls(machine: Machine, first?: number): void {
  const { betweenCalls, byCallers } = machine.volatility;
  const owners = betweenCalls.size + byCallers.size > 0 ? machine.owners.slice(first ?? machine.ownersAllowing) : [];
  if (first === undefined) machine.ownersAllowing = machine.owners.length;
  for (const owner of owners.filter(({ allowsForCalls }) => !allowsForCalls)) {
    owner.allowsForCalls = true;
    allowForWrites(machine, owner, betweenCalls);
    if (isMadeAlone(owner.frame)) allowForWrites(machine, owner, byCallers);
  }
}

function isMadeAlone(frame: Frame): boolean {
  return frame.caller ? isMadeAlone(frame.caller) : frame.isAlone === true;
}
