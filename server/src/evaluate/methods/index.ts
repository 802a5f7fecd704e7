/** Calls a method: one of the language's own, or whatever the receiver holds under that name. */
import { mapOptions, optionsOf } from "../../values/choice";
import { isSpeculative } from "../../values/guard";
import { isMissing } from "../../values/read";
import { type Definite, impliedList, type UnknownValue, unproven, type Value } from "../../values/value";
import { callUnseen, invoke, redirected, unseenResult, valuesOf } from "../calls";
import { withDefault } from "../conditions";
import { forget } from "../forget";
import { newCallable } from "../functions";
import { formOf } from "../heap";
import { certainItems, itemsOf } from "../lists";
import type { Machine } from "../machine";
import { readMember } from "../members";
import type { Invocation } from "../state";
import { callStringMethod } from "../strings";
import { effectOfMethod } from "../traits";
import { aliasOf, derived, qualifiedName } from "../unknowns";
import { callDictionaryMethod } from "./dictionaries";
import { callListMethod, callWithEachMember } from "./lists";

export function callMethod(machine: Machine, receiver: Value, key: Value, call: Invocation): Value {
  const { at } = call;
  // A client that is one of several is still one call, whose platform is one of several.
  const isOpaque =
    receiver.kind === "choice" &&
    receiver.options.every(
      ({ value }) => (value.kind === "unknown" && !machine.callables.has(value)) || isMissing(value),
    );
  const callee = isOpaque ? readMember(machine, receiver, key, at) : undefined;
  if (callee && machine.library.handlerFor(callee)) return invoke(machine, redirected(call, callee, receiver));
  return mapOptions(receiver, (owner, when) => {
    // It is not certain which row was picked, nor that the others stay as they are.
    const isPickedRow =
      isSpeculative(when) &&
      key.kind === "string" &&
      effectOfMethod(machine.traits, key.value) === "changes" &&
      formOf(machine, owner) !== "instance";
    return (
      machine.under(isPickedRow ? [] : when, () =>
        callOn(machine, isPickedRow ? aliasOf(at, [owner]) : owner, key, call),
      ) ?? unproven(at)
    );
  });
}

function callOn(machine: Machine, owner: Definite, key: Value, call: Invocation): Value {
  const { traits } = machine;
  const name = key.kind === "string" ? key.value : undefined;
  const form = formOf(machine, owner);
  if (owner.kind === "list" || (owner.kind === "object" && form === "dictionary")) {
    const result =
      name === undefined
        ? undefined
        : owner.kind === "list"
          ? callListMethod(machine, owner, (form === "set" ? traits.setMethods : traits.listMethods).get(name), call)
          : callDictionaryMethod(machine, owner, traits.dictionaryMethods.get(name), call);
    if (result) return result;
    forget(machine, owner, "change");
    return callUnseen(machine, redirected(call, aliasOf(call.at, [owner])));
  }
  if (owner.kind === "string" || owner.kind === "number" || owner.kind === "boolean") {
    const result =
      owner.kind === "string" ? callStringMethod(machine, owner, traits.textMethods.get(name ?? ""), call) : undefined;
    for (const value of result ? [] : valuesOf(call)) if (machine.callables.has(value)) forget(machine, value);
    if (!result) machine.counts.unprovenFailures++;
    return result ?? derived(call.at, [owner, ...valuesOf(call)]);
  }
  const callee = readMember(machine, owner, key, call.written?.at ?? call.at);
  const invocation = redirected(call, callee, owner);
  const isOwn =
    owner.kind === "unknown" &&
    name !== undefined &&
    optionsOf(callee).every(({ value }) => value.kind === "unknown" && !machine.callables.has(value));
  return (
    (isOwn
      ? (callOfFunction(machine, owner, name, call) ?? callOnData(machine, owner, name, invocation))
      : undefined) ?? invoke(machine, invocation)
  );
}

/** `call`, `apply` and `bind`. */
function callOfFunction(machine: Machine, callee: UnknownValue, name: string, call: Invocation): Value | undefined {
  const [first, ...rest] = certainItems(machine, call.args) ?? [];
  const isFunction =
    machine.callables.has(callee) ||
    machine.library.handlerFor(callee) !== undefined ||
    (name === "call" && qualifiedName(callee)?.includes(".prototype."));
  if (machine.traits.passesReceiver || !first || !isFunction) return undefined;
  const { at } = call;
  if (name === "bind")
    return rest.length > 0
      ? undefined
      : machine.callables.has(callee)
        ? newCallable(machine, at, { kind: "bound", target: callee, receiver: first.value })
        : callee;
  if ((name !== "call" && name !== "apply") || qualifiedName(callee)?.includes(".prototype.")) return undefined;
  const items = name === "call" ? rest : itemsOf(machine, rest[0]?.value ?? impliedList(at, []));
  return invoke(machine, { ...call, callee, receiver: first.value, args: { ...call.args, items, layout: undefined } });
}

/** A method of the language's own, on a value that we cannot read. Undefined where it may be any other. */
function callOnData(machine: Machine, owner: UnknownValue, name: string, call: Invocation): Value | undefined {
  const { traits } = machine;
  const isModule = owner.origin?.kind === "module" || machine.library.handlerFor(call.callee) !== undefined;
  if (
    isModule ||
    effectOfMethod(traits, name) !== "reads" ||
    (call.callee.kind === "unknown" && machine.library.standard.intrinsicFor(machine, call.callee))
  )
    return undefined;
  const [first, second] = call.args.items.map(({ value }) => value);
  if (name === "get" && traits.passesReceiver && first?.kind === "string" && !call.keywords) {
    const value = readMember(machine, owner, first, call.at, true);
    return second ? withDefault(machine, value, second) : value;
  }
  const operation = traits.listMethods.get(name);
  if (first && machine.callables.has(first) && operation) return callWithEachMember(machine, owner, operation, call);
  if (
    valuesOf(call).some((value) => machine.callables.has(value) || (value.kind === "object" && value !== call.keywords))
  )
    return undefined;
  return unseenResult(machine, call, true);
}
