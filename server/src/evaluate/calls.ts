/** Decides what a call is: a method of a value, a function or class in sight, a library's, or code out of sight. */

import type { CallExpression } from "../syntax/program";
import type { Causes } from "../values/causes";
import { mapOptions, optionsOf } from "../values/choice";
import { ALWAYS } from "../values/guard";
import type { Span } from "../values/source";
import {
  impliedList,
  type ListValue,
  type Origin,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import type { Writable } from "../values/writable";
import { earlierResult } from "./conditions";
import { evaluate, evaluateItems, evaluateObject } from "./expressions";
import { forget, forgetContainer, reachableFrom } from "./forget";
import { callClosure, closureOf } from "./functions";
import { cellOf, isContainer } from "./heap";
import { callSuper, inheritedMember, instantiate, isSuper } from "./instances";
import { perhapsInPart } from "./iteration";
import { callLibrary } from "./library-calls";
import type { Machine } from "./machine";
import { readMember } from "./members";
import { callMethod } from "./methods";
import { forgetModule } from "./modules";
import { isRelevantValue } from "./relevance";
import type { Invocation } from "./state";
import { expose } from "./tasks";
import { effectOfMethod } from "./traits";
import { aliasesIn, freeInputsOf } from "./unknowns";

export function evaluateCall(machine: Machine, expression: CallExpression): Value {
  const { callee: written, at, isNew, isAwaited } = expression;
  const method =
    written.kind === "member" && !(written.isIndex && !machine.traits.attributesAreKeys) ? written : undefined;
  const isInherited = isSuper(machine, method?.object ?? written);
  const receiver = isInherited ? unproven(at) : evaluate(machine, method?.object ?? written);
  const key = method && evaluate(machine, method.key);
  const given = (): Pick<Invocation, "args" | "keywords"> => evaluateArguments(machine, expression);
  const { args, keywords } = expression.isOptional ? perhapsInPart(machine, given) : given();
  const call: Invocation = { at, callee: receiver, args, keywords, receiver: undefined, written, isNew, isAwaited };
  if (isInherited) return callSuper(machine, key, call);
  if (!key) return invoke(machine, call);
  return isNew
    ? invoke(machine, redirected(call, readMember(machine, receiver, key, written.at)))
    : callMethod(machine, receiver, key, call);
}

function evaluateArguments(
  machine: Machine,
  { args, keywords }: CallExpression,
): Pick<Invocation, "args" | "keywords"> {
  return {
    args: { kind: "list", at: args.at, items: evaluateItems(machine, args), open: false, layout: args.layout },
    keywords: keywords?.fields.length ? evaluateObject(machine, keywords) : undefined,
  };
}

export function callValue(machine: Machine, callee: Value, args: readonly Value[], at: Span, receiver?: Value): Value {
  const values = receiver && machine.traits.passesReceiver ? [receiver, ...args] : args;
  return invoke(machine, {
    at,
    callee,
    args: impliedList(at, values),
    keywords: undefined,
    receiver,
    written: undefined,
    isNew: false,
    isAwaited: false,
  });
}

export function valuesOf({ args, keywords }: Pick<Invocation, "args" | "keywords">): Value[] {
  const values = args.items.map((item) => item.value);
  if (keywords) values.push(keywords);
  return values;
}

export function invoke(machine: Machine, call: Invocation): Value {
  const { callee, at } = call;
  // A client that is one of several is still one call, whose platform is one of several.
  if (
    callee.kind === "choice" &&
    callee.options.some(({ value }) => machine.callables.has(value) || value.kind === "object")
  )
    return mapOptions(
      callee,
      (option, when) => machine.under(when, () => invoke(machine, redirected(call, option))) ?? unproven(at),
    );
  machine.stage?.noteCall(call);
  if (callee.kind === "null" || callee.kind === "absent") {
    machine.counts.unprovenFailures++;
    machine.hasCalledMissing ||= machine.activation.start > 0 && !machine.muted && mayBeLibraryCall(machine, call);
    // Either the call is optional, or the receiver has methods that we do not know of.
    if (call.receiver) forget(machine, call.receiver, "change");
    return call.receiver && isContainer(call.receiver) ? callUnseen(machine, call) : { kind: "absent", at };
  }
  const callable = machine.callables.get(callee);
  switch (callable?.kind) {
    case "closure":
      return callClosure(machine, callable.closure, call);
    case "native":
      return callable.call(call);
    case "unbound":
      return invoke(machine, redirected(call, callable.target));
    case "bound": {
      const { target, receiver } = callable;
      const items = machine.traits.passesReceiver
        ? [{ value: receiver, when: ALWAYS }, ...call.args.items]
        : call.args.items;
      return invoke(
        machine,
        redirected(call, target, receiver, {
          kind: "list",
          at: call.args.at,
          items,
          open: call.args.open,
          layout: call.args.layout,
        }),
      );
    }
  }
  const cell = cellOf(machine, callee);
  if (cell?.form === "class" && cell.class) return instantiate(machine, cell.class, call);
  const method =
    callee.kind === "object" && cell?.form === "instance"
      ? inheritedMember(machine, callee, "__call__", at)
      : undefined;
  if (method) return invoke(machine, redirected(call, method));
  const intrinsic = callee.kind === "unknown" ? machine.library.standard.intrinsicFor(machine, callee) : undefined;
  return callLibrary(machine, call) ?? intrinsic?.(machine, call) ?? callUnseen(machine, call);
}

/** Such as a request through a client that another function makes. */
function mayBeLibraryCall(machine: Machine, call: Invocation): boolean {
  const code = machine.frame.closure?.expression.summary();
  return (
    call.receiver !== undefined &&
    code !== undefined &&
    machine.library.relevance.mayCall(code) &&
    valuesOf(call).some((value) => isRelevantValue(machine, value))
  );
}

/** Code out of sight may do anything with what it is given. Its result is a free input, unless `isComputed`. */
export function callUnseen(machine: Machine, call: Invocation, isComputed = false): UnknownValue {
  const { callee, receiver } = call;
  const inputs = valuesOf(call);
  for (const input of inputs) {
    forget(machine, input);
    forgetModule(machine, input);
  }
  for (const closure of isComputed ? inputs.flatMap((input) => closureOf(machine, input) ?? []) : [])
    closure.isWrapped = true;
  const reach = reachableFrom(machine, callee);
  for (const closure of reach.closures.keys()) expose(machine, closure, "called");
  const origins = memberOriginsOf(callee);
  const takesCode = inputs.some((input) => machine.callables.has(input));
  for (const { of: owner, key } of origins) {
    const changes = effectOfMethod(machine.traits, key) === "changes";
    machine.touches.push({ owner, key, how: changes ? "change" : "call" });
    if (changes) {
      for (const cell of reachableFrom(machine, owner).cells) if (!cell.class) forgetContainer(machine, cell, "change");
    } else if (takesCode) forget(machine, owner);
    // `import(…).then` gives its callback the module.
    if (takesCode && key === "then") forgetModule(machine, owner);
  }
  // It may be a method that was taken from a list or dictionary, or a function in sight that gets the receiver.
  if (origins.length === 0)
    for (const cell of reach.cells)
      if (cell.ghost || reach.closures.size === 0) forgetContainer(machine, cell, "change");
  const usesThis = [...reach.closures.keys()].some(
    ({ expression }) => expression.takesThis && expression.summary().names.has("this"),
  );
  if (receiver && usesThis && cellOf(machine, receiver)?.form === "record") forget(machine, receiver);
  // A method runs on its own with a specimen, which holds none of the callbacks that this instance was given.
  if (receiver && usesThis && cellOf(machine, receiver)?.form === "instance")
    for (const closure of reachableFrom(machine, receiver).closures.keys())
      if (!closure.owner) expose(machine, closure, "called");
  machine.lastUnseenCall = call.at;
  const result = unseenResult(machine, call, isComputed);
  // What a decorator has made of a function in sight gives no free input.
  return origins.length === 0 && reach.closures.size > 0
    ? Object.assign(result, { isUnproven: true, inputs: undefined })
    : result;
}

/** The result of a call that is not followed, as far as it is told from the call itself. */
export function unseenResult(machine: Machine, call: Invocation, isComputed: boolean): UnknownValue {
  const { callee } = call;
  const given = valuesOf(call);
  const owners = memberOriginsOf(callee)
    .map(({ of }) => of)
    .filter(({ aliases }) => isComputed || aliases);
  const result = resultOf(call);
  const first = earlierResult(machine, isComputed ? "computed" : machine.round, [callee, ...given], result);
  const free = freeInputsOf(
    isComputed
      ? [...owners.filter(({ origin }) => origin?.kind !== "module" && origin?.kind !== "global"), ...given]
      : given.filter(({ kind }) => kind === "unknown"),
  );
  const isInSight = optionsOf(callee).some(
    ({ value }) => value.kind !== "unknown" || value.isUnproven || machine.callables.has(value),
  );
  const isUnproven = isComputed ? !free?.length : isInSight;
  machine.counts[isUnproven ? "unprovenFailures" : "freeFailures"]++;
  result.aliases = aliasesIn([callee, ...owners, ...given]);
  result.isUnproven = isUnproven;
  result.inputs = isComputed ? free : [first, ...(free ?? [])];
  if (first !== result) result.sameAs = first;
  return result;
}

function memberOriginsOf(callee: Value): Extract<Origin, { kind: "member" }>[] {
  const origins: Extract<Origin, { kind: "member" }>[] = [];
  for (const { value } of optionsOf(callee))
    if (value.kind === "unknown" && value.origin?.kind === "member") origins.push(value.origin);
  return origins;
}

export function resultOf({ at, callee, args, keywords }: Invocation): Writable<UnknownValue> {
  const values = args.items.map((item) => item.value);
  const causes: Causes[] = [callee, values];
  if (callee.kind === "unknown" && callee.origin?.kind === "member") causes.push(callee.origin.of);
  if (keywords) for (const field of keywords.fields.values()) causes.push(field.value);
  return unknown(at, causes, { kind: "call", callee, args: values, keywords });
}

/** The same call, of another function. Spreading it would give each copy a shape of its own, which is slow. */
export function redirected(
  call: Invocation,
  callee: Value,
  receiver: Value | undefined = call.receiver,
  args: ListValue = call.args,
): Invocation {
  const { at, keywords, written, isNew, isAwaited } = call;
  return { at, callee, args, keywords, receiver, written, isNew, isAwaited };
}
