/** The methods of arrays, tuples and sets, in every language. */

import { choose, optionsOf } from "../../values/choice";
import { ALWAYS, conjoin, type Guard, negate } from "../../values/guard";
import type { Span } from "../../values/source";
import {
  absent,
  type Item,
  impliedString,
  type ListValue,
  type Option,
  unproven,
  type Value,
} from "../../values/value";
import { valuesOf } from "../calls";
import { anyOf, anyPresent, booleanOf, equalityOf, membershipOf, opposite, truthOf } from "../conditions";
import { forget, forgetContainer } from "../forget";
import { callBack } from "../functions";
import { current, formOf, trackedCell } from "../heap";
import { listFrom, perhapsInPart, transformItems } from "../iteration";
import { addItems, certainItems, indexIn, itemsOf, newList, newTuple, newView, replaceItems, within } from "../lists";
import type { Machine } from "../machine";
import type { Invocation } from "../state";
import { joinList } from "../strings";
import type { ListOperation } from "../traits";
import { aliasOf, derived, isUnseen, qualifiedName } from "../unknowns";

const MAX_FOUND = 40;

/** Undefined for a method that is not modelled. */
export function callListMethod(
  machine: Machine,
  list: ListValue,
  operation: ListOperation | undefined,
  call: Invocation,
): Value | undefined {
  const { at } = call;
  const values = call.args.items.map((item) => item.value);
  const [first = absent(at), second] = values;
  const form = formOf(machine, list);
  switch (operation) {
    case undefined:
      return undefined;
    case "at":
      return first.kind === "number"
        ? current(machine, list.items[indexIn(machine, list, first.value) ?? -1]?.value ?? aliasOf(at, [list]))
        : aliasOf(at, [list]);
    case "copy":
      return sliceOf(machine, list, 0, undefined, at);
    case "slice":
      return values.every(({ kind }) => kind === "number")
        ? sliceOf(machine, list, numberOf(first) ?? 0, numberOf(second), at)
        : aliasOf(at, [list]);
    case "concat":
      return newList(
        machine,
        at,
        [
          ...itemsOf(machine, list),
          ...call.args.items.flatMap((item) => within(machine, item.when, flatten(machine, item.value))),
        ],
        form,
        list.layout,
      );
    case "flat":
      return values.length === 0
        ? newList(
            machine,
            at,
            itemsOf(machine, list).flatMap((item) =>
              isUnseen(item) ? [item] : within(machine, item.when, flatten(machine, item.value)),
            ),
          )
        : aliasOf(at, [list]);
    case "join":
      return joinList(machine, list, first.kind === "absent" ? impliedString(",", at) : first, at);
    case "has":
      return booleanOf(at, membershipOf(machine, first, list, at));
    case "values":
      return newView(machine, at, itemsOf(machine, list), list);
    case "entries":
      return newView(
        machine,
        at,
        transformItems(machine, list, at, (member, index) => always(newTuple(machine, at, [index, member]))),
        list,
      );
    case "read":
    case "pick":
      if (machine.callables.has(first)) callWithEachMember(machine, list, "some", call);
      machine.counts.unprovenFailures++;
      return operation === "read"
        ? Object.assign(derived(at, [list, ...values]), { isUnproven: true })
        : aliasOf(at, [list, ...values]);
    case "map":
    case "filter":
    case "flatMap":
    case "find":
    case "some":
    case "every":
    case "forEach":
    case "reduce":
      return callWithEachMember(machine, list, operation, call);
    default:
      return change(machine, list, operation, call) ?? changeUnseen(machine, list, call);
  }
}

/** Undefined where it is not certain what changes. */
function change(
  machine: Machine,
  list: ListValue,
  operation: ListOperation,
  { args, at }: Invocation,
): Value | undefined {
  const added = args.items.map(({ value, when }) => ({ value, when }));
  const [first = absent(at), second] = added.map(({ value }) => value);
  const nothing = machine.traits.nothing === "null" ? ({ kind: "null", at } as const) : unproven(at);
  const all = ["insert", "splice", "pop", "shift"].includes(operation) ? certainItems(machine, list) : undefined;
  if (operation === "pop" || operation === "shift" || operation === "splice")
    machine.stage?.audience?.limited?.(list, 0, at);
  // An index may lie just past the last member.
  const placeOf = (position: number): number | undefined =>
    position === 0
      ? 0
      : all && position >= all.length
        ? list.items.length
        : all && -position > all.length
          ? 0
          : indexIn(machine, list, position);
  switch (operation) {
    case "append":
    case "prepend":
      addItems(machine, list, added, operation === "prepend" ? 0 : undefined);
      return formOf(machine, list) === "set" && machine.traits.nothing === "absent" ? list : nothing;
    case "extend":
      for (const { value } of added) addItems(machine, list, itemsOf(machine, value));
      return nothing;
    case "insert":
    case "splice": {
      const start = first.kind === "number" ? placeOf(first.value) : undefined;
      const count = operation === "insert" ? 0 : second ? numberOf(second) : Number.POSITIVE_INFINITY;
      if (start === undefined || count === undefined || (count > 0 && all?.length !== list.items.length))
        return undefined;
      const removed = list.items.slice(start, start + Math.max(count, 0));
      if (removed.length === 0) addItems(machine, list, added.slice(operation === "insert" ? 1 : 2), start);
      else replaceItems(machine, list, start, start + removed.length, added.slice(2));
      return operation === "insert" ? nothing : newList(machine, at, removed);
    }
    case "pop":
    case "shift": {
      const index = indexIn(
        machine,
        list,
        operation === "shift" ? 0 : first.kind === "absent" ? -1 : (numberOf(first) ?? Number.NaN),
      );
      const item = list.items[index ?? -1];
      if (all?.length === 0) machine.counts.unprovenFailures++;
      if (index === undefined || !item) return all?.length === 0 ? absent(at) : undefined;
      replaceItems(machine, list, index, index + 1, []);
      return current(machine, item.value);
    }
    case "remove":
      return remove(machine, list, first, at) ? nothing : undefined;
    case "clear":
      replaceItems(machine, list, 0, list.items.length, []);
      return nothing;
    case "reverse":
      replaceItems(machine, list, 0, list.items.length, itemsOf(machine, list).reverse());
      return machine.traits.nothing === "null" ? nothing : list;
    default:
      return undefined;
  }
}

/** A list loses its first match, and a set has only one on each path. */
function remove(machine: Machine, list: ListValue, value: Value, at: Span): boolean {
  const isSet = formOf(machine, list) === "set";
  const tests = list.items.map((item) =>
    conjoin(item.when, machine.path)
      ? equalityOf(machine, item.value, value, at, !machine.traits.overloadsOperators)
      : { no: ALWAYS },
  );
  const matches = [...tests.keys()].filter((index) => tests[index]?.yes);
  const removed = isSet ? matches : matches.slice(0, 1);
  const isCertain = (index: number): boolean =>
    !tests[index]?.no && (isSet || matches.length === 1 || list.items[index]?.when.length === 0);
  if (!removed.every(isCertain)) return false;
  if (removed.length === 0) machine.counts.unprovenFailures++;
  for (const index of removed.reverse()) replaceItems(machine, list, index, index + 1, []);
  return true;
}

function changeUnseen(machine: Machine, list: ListValue, call: Invocation): Value {
  const values = valuesOf(call);
  if (values.some((value) => machine.callables.has(value))) forget(machine, list, "change");
  forgetContainer(machine, trackedCell(machine, list), "change");
  for (const value of values) forget(machine, value);
  machine.counts.unprovenFailures++;
  return aliasOf(call.at, [list, ...values]);
}

/** `source` may also be unknown. Undefined for an operation that takes no function. */
export function callWithEachMember(
  machine: Machine,
  source: Value,
  operation: ListOperation,
  { args, at }: Invocation,
): Value | undefined {
  const [callback = absent(at), initial] = args.items.map((item) => item.value);
  // It is the function's `this`.
  if (initial && operation !== "reduce") return undefined;
  const apply = (member: Value, index: Value): Value =>
    callBack(machine, callback, [member, index, source].slice(0, machine.callables.has(callback) ? 3 : 1), at);
  const { path } = machine;
  let isDecided = false;
  const passing = (): Item[] =>
    transformItems(machine, source, at, (member, index) => {
      if (isDecided) return [];
      const { yes, no } = truthOf(machine, apply(member, index));
      const when = operation === "every" ? no : yes;
      isDecided = operation !== "filter" && when?.length === 0 && machine.path.length === path.length;
      return when ? [{ value: member, when }] : [];
    });
  switch (operation) {
    case "map":
    case "forEach": {
      const items = transformItems(machine, source, at, (member, index) => always(apply(member, index)));
      return operation === "map" ? listFrom(machine, source, at, items) : absent(at);
    }
    case "filter":
      return listFrom(machine, source, at, passing());
    case "flatMap":
      return newList(
        machine,
        at,
        transformItems(machine, source, at, (member, index) => flatten(machine, apply(member, index))),
      );
    case "find":
      return firstOf(machine, perhapsInPart(machine, passing), absent(at), at);
    case "some":
    case "every": {
      const items = perhapsInPart(machine, passing);
      const found = items.some(isUnseen)
        ? anyPresent(machine, items)
        : anyOf(
            machine,
            items.map(({ when }) => when),
          );
      return booleanOf(at, operation === "some" ? found : opposite(found));
    }
    case "reduce": {
      const items = source.kind === "list" && initial ? certainItems(machine, source) : undefined;
      if (!items || !initial || items.length > MAX_FOUND) return undefined;
      return items.reduce(
        (sum, { value }, index) =>
          callBack(machine, callback, [sum, current(machine, value), { kind: "number", at, value: index }, source], at),
        initial,
      );
    }
    default:
      return undefined;
  }
}

/** The first of the items that is there. */
export function firstOf(machine: Machine, items: readonly Item[], otherwise: Value, at: Span): Value {
  const options: Option<Value>[] = [];
  let none: Guard | undefined = ALWAYS;
  for (const item of items) {
    if (!none) break;
    if (isUnseen(item) || options.length > MAX_FOUND / 4)
      return aliasOf(at, [otherwise, ...items.map(({ value }) => value)]);
    const when = conjoin(none, item.when);
    if (when) options.push({ value: current(machine, item.value), when });
    const missing: Guard | undefined = negate(item.when.filter((one) => !machine.path.includes(one)));
    none = missing && conjoin(none, missing);
  }
  return choose(at, none ? [...options, { value: otherwise, when: none }] : options);
}

export function sliceOf(machine: Machine, list: ListValue, start: number, end: number | undefined, at: Span): Value {
  const form = formOf(machine, list) === "view" ? "array" : formOf(machine, list);
  if (start === 0 && end === undefined) return newList(machine, at, itemsOf(machine, list), form, list.layout);
  machine.stage?.audience?.limited?.(list, Math.max(-start, 0), at);
  const items = certainItems(machine, list)?.slice(start, end);
  return items ? newList(machine, at, items, form) : aliasOf(at, [list]);
}

/** The start and end of a slice that is used as an index. */
export function boundsOf(key: Value): [number, number | undefined] | undefined {
  if (key.kind !== "unknown" || key.origin?.kind !== "call" || qualifiedName(key) !== "slice.()") return undefined;
  const { args } = key.origin;
  return args.length === 2 && args.every(({ kind }) => kind === "number" || kind === "null")
    ? [numberOf(args[0]) ?? 0, numberOf(args[1])]
    : undefined;
}

export function always(value: Value): Option<Value>[] {
  return [{ value, when: ALWAYS }];
}

function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === "number" ? value.value : undefined;
}

function flatten(machine: Machine, value: Value): Item[] {
  return optionsOf(value).flatMap((option) =>
    within(
      machine,
      option.when,
      option.value.kind === "list" || option.value.kind === "unknown"
        ? itemsOf(machine, option.value)
        : always(option.value),
    ),
  );
}
