/** Tells a library of a call into it, and decides whether that call counts. */

import { optionsOf } from "../values/choice";
import { isUnproven, markUnproven } from "../values/guard";
import { getOrAdd } from "../values/memo";
import { walk } from "../values/read";
import type { Span } from "../values/source";
import type { ListValue, Value } from "../values/value";
import { resultOf } from "./calls";
import type { Machine } from "./machine";
import { reflectionOf } from "./reflection";
import { adopt, snapshot } from "./snapshot";
import type { Frame, Invocation } from "./state";

/** The functions through which callers have got to one call. */
export interface Reporters {
  readonly sure: Set<unknown>;
  readonly doubted: Set<unknown>;
  /** What the call was given when a function ran on its own. */
  readonly ownRuns: { readonly expression: object; readonly given: readonly Value[] }[];
}

/** Undefined where no library knows the callee. */
export function callLibrary(machine: Machine, call: Invocation): Value | undefined {
  const { callee, written } = call;
  const handle = machine.library.handlerFor(callee);
  if (!handle) return undefined;
  machine.counts.libraryCalls++;
  machine.counts.freeFailures++;
  const args = snapshot(machine, call.args, true) as ListValue;
  const copied = call.keywords && snapshot(machine, call.keywords, true);
  const keywords = copied?.kind === "object" ? copied : undefined;
  const at = anchorOf(machine, call.at);
  const isRepeat = machine.isRepeating && machine.visited.has(call.at);
  const isDoubted = isInDoubt(machine);
  const isMuted =
    machine.muted || !at || isRepeat
      ? () => true
      : report(machine, call.at, isDoubted, keywords ? [args, keywords] : [args]);
  const calleeAt = written?.at ?? call.at;
  const result = handle({
    at: at ?? call.at,
    sentAt: call.at,
    callee,
    calleeAt,
    nameAt: written?.kind === "member" ? written.key.at : calleeAt,
    args,
    keywords,
    path: machine.path,
    get muted() {
      return isMuted();
    },
    isDoubted,
    activation: machine.activation,
    reflect: reflectionOf(machine),
  });
  if (result) return adopt(machine, result, call.at);
  const value = resultOf({ ...call, args, keywords });
  machine.volatility.libraryObjects.add(value);
  machine.libraryObjects.push(value);
  return value;
}

/** Notes who has got to a call, and gives the way to ask later whether this one is muted. */
function report(machine: Machine, at: Span, isDoubted: boolean, given: readonly Value[]): () => boolean {
  const { task } = machine.activation;
  const root = task && !task.call && !task.heir ? task.closure : undefined;
  const { sure, doubted, ownRuns } = getOrAdd(
    machine.reporters,
    at,
    (): Reporters => ({ sure: new Set(), doubted: new Set(), ownRuns: [] }),
  );
  const reporters = isDoubted ? doubted : sure;
  for (let frame: Frame | undefined = machine.frame; frame?.caller; frame = frame.caller)
    if (frame.closure?.expression !== root?.expression) reporters.add(frame.closure?.expression);
  if (task?.call) reporters.add(task.closure.expression);
  if (root && !isDoubted) ownRuns.push({ expression: root.expression, given });
  // A caller in doubt cannot stand in for a function's own run, but it shows that the defaults may never be used.
  for (const run of ownRuns) if (doubted.has(run.expression)) run.given.forEach(doubtDefaults);
  if (!isDoubted) machine.visited.add(at);
  // A function's own run stands for callers out of sight. Where one in sight gets to the same call, that one counts.
  return () => isDoubted || (root !== undefined && !root.exposure && sure.has(root.expression));
}

function doubtDefaults(root: Value): void {
  walk(root, (value) => {
    for (const one of optionsOf(value).flatMap(({ when }) => when)) if (one.role === "default") markUnproven(one);
    return true;
  });
}

/** A test that we cannot decide may keep this caller's arguments from the call. The function also runs on its own. */
function isInDoubt({ frame, path, guardsAgainstErrors, isLazy }: Machine): boolean {
  return frame.caller !== undefined && (isLazy || isUnproven(path.filter((one) => !guardsAgainstErrors.has(one))));
}

/** The innermost call, of those that led here, that is in the file being checked. */
export function anchorOf(machine: Machine, at: Span): Span | undefined {
  let place: Span | undefined = at;
  for (
    let frame: Frame | undefined = machine.frame;
    frame && place && place.file !== machine.entry.file;
    frame = frame.caller
  )
    place = frame.calledAt;
  return place?.file === machine.entry.file ? place : undefined;
}
