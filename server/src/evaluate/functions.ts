/** A function is followed where it is called. It also runs on its own (see `tasks.ts`), since it may be called from anywhere. */
import type { FunctionExpression } from "../syntax/program";
import { walkProgram } from "../syntax/walk";
import { choose } from "../values/choice";
import { beyond } from "../values/guard";
import { getOrCompute } from "../values/memo";
import type { Span } from "../values/source";
import { type UnknownValue, unproven, type Value } from "../values/value";

import { callUnseen, callValue, unseenResult, valuesOf } from "./calls";
import { forget } from "./forget";
import { cellOf } from "./heap";
import type { Machine } from "./machine";
import { newScope, outsideClass, receiverName, writeName } from "./names";
import { newObject, openObject } from "./objects";
import { bindParameters } from "./parameters";
import { isWorthFollowing } from "./relevance";
import type { Callable, Closure, Exit, Frame, Invocation } from "./state";
import { leaveBy, runBlock } from "./statements";
import { enqueue, startLater } from "./tasks";

const MAX_DEPTH = 12;
/** How often a function may be running at once, as one that goes through a tree does. */
const MAX_RECURSION = 4;

/** A value that can be called. It is its own alias, so that whatever is made from it leads back to it. */
export function newCallable(machine: Machine, at: Span, callable: Callable): UnknownValue {
  const value = unproven(at);
  value.aliases = [value];
  machine.callables.set(value, callable);
  return value;
}

export function native(
  machine: Machine,
  at: Span,
  holds: readonly Value[],
  call: (invocation: Invocation) => Value,
): UnknownValue {
  return newCallable(machine, at, { kind: "native", holds, call });
}

export function closureOf(machine: Machine, value: Value): Closure | undefined {
  const callable = machine.callables.get(value);
  return callable?.kind === "closure" ? callable.closure : undefined;
}

export function defineFunction(machine: Machine, expression: FunctionExpression): Value {
  const { path, muted } = machine;
  const around = machine.scope;

  const outer = outsideClass(around);
  const { ownName } = expression;
  const scope = ownName ? newScope(machine, "block", expression.at, outer) : outer;
  const closure: Closure = {
    expression,
    scope,
    path,
    born: ++machine.clock,
    muted,
    owner: outer.ownClass,
    mayRunFrom: machine.activation.mayRunFrom,
    name: undefined,
    home: undefined,
    firstUse: undefined,
    exposure: undefined,
    isWrapped: false,
    settled: undefined,
    defaults: undefined,
  };
  closure.owner?.methods.push(closure);
  enqueue(machine, closure);
  const value = newCallable(machine, expression.at, { kind: "closure", closure });
  if (ownName) scope.bindings.set(ownName, { value, isConstant: true });
  return value;
}

/** What a member holds once this function is added to it, which may be its getter or setter. */
export function withAccessor(machine: Machine, value: Value, previous: Value | undefined): Value {
  const role = closureOf(machine, value)?.expression.accessor;
  const other = previous && machine.callables.get(previous);
  return role
    ? newCallable(machine, value.at, { ...(other?.kind === "accessor" && other), kind: "accessor", [role]: value })
    : value;
}

export function callClosure(machine: Machine, closure: Closure, call: Invocation): Value {
  const { expression } = closure;
  if (machine.activation.start === 0 || closure.born > machine.activation.start) closure.firstUse ??= ++machine.clock;
  if (closure.home && closure.home !== call.receiver && cellOf(machine, call.receiver ?? call.callee))
    closure.home = "none";
  if (!canFollow(machine, closure, call) || !isWorthFollowing(machine, closure, valuesOf(call))) {
    closure.settled = false;
    return callUnseen(machine, call);
  }
  // On a stage, work on a part of a result is done at once, which is one of the orders in which it can be done.
  const isAwaited = call.isAwaited || call.args.items.some(({ value }) => machine.stage?.props.has(value));
  if (isGenerator(expression) || (expression.isAsync && !isAwaited)) {
    closure.settled = false;
    const result = unseenResult(machine, call, false);
    startLater(machine, closure, call, result);
    return result;
  }
  if (!call.isNew) return follow(machine, closure, call);
  // A plain function used as a constructor inherits from something that we do not follow.
  const instance = newObject(machine, call.at);
  openObject(machine, instance);
  const result = follow(machine, closure, { ...call, receiver: instance });
  forget(machine, instance);
  return result.kind === "absent" ? instance : result;
}

function canFollow(machine: Machine, { expression }: Closure, call: Invocation): boolean {
  let running = 0;
  for (let frame: Frame | undefined = machine.frame; frame; frame = frame.caller)
    if (frame.closure?.expression === expression) running++;
  return (
    machine.canFollow &&
    machine.frame.depth < MAX_DEPTH &&
    running < MAX_RECURSION &&
    (running === 0 ||
      (machine.path.length < MAX_RECURSION * 2 && valuesOf(call).every(({ kind }) => kind !== "unknown")))
  );
}

const generators = new WeakMap<object, boolean>();

function isGenerator(expression: FunctionExpression): boolean {
  const summary = expression.summary();
  return (
    summary.yields &&
    getOrCompute(generators, summary, () => {
      let yields = false;
      walkProgram(expression.read().body, (node) => {
        yields ||= node.kind === "unread" && node.yields === true;
        return node.kind !== "function";
      });
      return yields;
    })
  );
}

export function follow(machine: Machine, closure: Closure, call: Invocation): Value {
  const { at } = call;
  const { path, frame: caller } = machine;
  const frame: Frame = { closure, caller, calledAt: at, depth: caller.depth + 1, exits: [], isAwaited: call.isAwaited };
  const fallsThrough = machine.budget.spendOn(() => enter(machine, frame, closure, call, call.receiver));
  const results = frame.exits
    .filter(({ how }) => how === "return")
    .map((exit) => ({ value: exit.value ?? { kind: machine.traits.nothing, at }, when: beyond(exit.path, path) }));
  if (fallsThrough) results.push({ value: { kind: machine.traits.nothing, at }, when: beyond(machine.path, path) });
  machine.path = path;
  machine.frame = caller;
  const errors = frame.exits.filter(({ how }) => how === "throw");
  // The paths of an endless loop, or of a tangle of exits, need not add up to all.
  const exits: Exit[] = results.length === 0 ? [...errors, { how: "throw", path }] : errors;
  caller.exits.push(...exits);
  leaveBy(machine, exits);
  return choose(
    at,
    results.map(({ value, when }) => ({ value, when: beyond(when, machine.path) })),
  );
}

/** Calls a function that a method or a standard function was given, and that it does not keep. */
export function callBack(machine: Machine, callback: Value, args: readonly Value[], at: Span): Value {
  const closure = closureOf(machine, callback);
  const place = closure?.expression.at;
  if (closure && place?.file === at.file && place.start >= at.start && place.end <= at.end) closure.settled ??= true;
  return callValue(machine, callback, args, at);
}

/** Without `call`, every argument is unknown. */
export function enter(
  machine: Machine,
  frame: Frame,
  closure: Closure,
  call: Invocation | undefined,
  receiver: Value | undefined,
): boolean {
  const { expression } = closure;
  machine.frame = frame;
  const fallsThrough = machine.inScope(newScope(machine, "function", expression, closure.scope), () => {
    const self = machine.traits.passesReceiver && closure.owner ? (call?.args.items[0]?.value ?? receiver) : receiver;
    if (expression.takesThis || (machine.traits.passesReceiver && closure.owner))
      writeName(machine, receiverName(machine), self ?? unproven(expression.at), "const");
    bindParameters(machine, closure, call, receiver);
    const { parameters, body } = expression.read();
    // A function that is a parameter's default does not see the variables of the body.
    const isApart =
      !machine.traits.evaluatesDefaultsOnce && parameters.some(({ fallback }) => fallback?.kind === "function");
    return isApart
      ? machine.inScope(newScope(machine, "function", body), () => runBlock(machine, body))
      : runBlock(machine, body);
  });
  frame.isDone = true;
  return fallsThrough;
}
