/** Making, copying and going through lists and objects. */

import { valuesOf } from "../../evaluate/calls";
import { anyOf, anyPresent, booleanOf, computed, membershipOf, opposite, truthOf } from "../../evaluate/conditions";
import { forget } from "../../evaluate/forget";
import { callBack } from "../../evaluate/functions";
import { cellOf, formOf, hasClass, isContainer, markCopied } from "../../evaluate/heap";
import { perhapsLater, transformItems } from "../../evaluate/iteration";
import type { Intrinsic } from "../../evaluate/library";
import { certainItems, itemsOf, lengthOf, newList, newTuple, newView } from "../../evaluate/lists";
import type { Machine } from "../../evaluate/machine";
import { asDictionary, fromPairs, partsOfObject } from "../../evaluate/methods/dictionaries";
import { always, firstOf } from "../../evaluate/methods/lists";
import { copyObject, mergeInto } from "../../evaluate/objects";
import { adopt, snapshot } from "../../evaluate/snapshot";
import type { Form, Invocation } from "../../evaluate/state";
import { aliasOf, isUnseen, unseenItems } from "../../evaluate/unknowns";
import { mapOptions } from "../../values/choice";
import { ALWAYS, condition } from "../../values/guard";
import { walk } from "../../values/read";
import { type Definite, type Item, unproven, type Value } from "../../values/value";
import { type Intrinsics, keyword, positional } from "./intrinsic";

const MAX_RANGE = 300;

export const COLLECTIONS: Intrinsics = {
  "list Array.from": listOf("array"),
  tuple: listOf("tuple"),
  "set frozenset Set": listOf("set"),
  "Array.of": (machine, { at, args }) => newList(machine, at, args.items),
  "dict collections.OrderedDict Map Headers": objectOf("dictionary"),
  "types.SimpleNamespace argparse.Namespace": objectOf("record"),
  "Object.fromEntries": positional((machine, { at }, pairs) => fromPairs(machine, itemsOf(machine, pairs), at)),
  "Object.assign"(machine, { args }) {
    const [target, ...sources] = certainItems(machine, args)?.map(({ value }) => value) ?? [];
    const cell = target && cellOf(machine, target);
    if (
      target?.kind !== "object" ||
      [...(cell?.class?.prototype ?? target).fields.values()].some(
        ({ value }) => machine.callables.get(value)?.kind === "accessor",
      )
    )
      return undefined;
    for (const source of sources) mergeInto(machine, target, source);
    return target;
  },
  "Object.keys": partsOf("keys"),
  "Object.values": partsOf("values"),
  "Object.entries": partsOf("entries"),
  "Object.hasOwn": positional((machine, { at }, object, key) => booleanOf(at, membershipOf(machine, key, object, at))),
  "copy.copy": positional((machine, { at }, value) =>
    mapOptions(value, (one) =>
      one.kind === "list"
        ? newList(machine, at, itemsOf(machine, one), formOf(machine, one), one.layout)
        : one.kind === "object" && !hasClass(cellOf(machine, one))
          ? copyObject(machine, at, [one], formOf(machine, one))
          : isContainer(one)
            ? aliasOf(at, [one])
            : one,
    ),
  ),
  "copy.deepcopy structuredClone lodash.cloneDeep lodash/cloneDeep": positional(deepCopy),
  len: positional((machine, call, value) => mapOptions(value, (one) => lengthOfAny(machine, call, one))),
  sorted(machine, { at, args, keywords }) {
    const items = args.items[0] && itemsOf(machine, args.items[0].value);
    const texts = items?.flatMap((item) => (item.value.kind === "string" ? [{ item, text: item.value.value }] : []));
    if (!items || keywords || texts?.length !== items.length) return undefined;
    return newList(
      machine,
      at,
      texts.sort((one, other) => Number(one.text > other.text) - Number(one.text < other.text)).map(({ item }) => item),
    );
  },
  reversed: positional((machine, { at }, source) => newView(machine, at, itemsOf(machine, source).reverse(), source)),
  iter: positional((machine, { at }, source) => newView(machine, at, itemsOf(machine, source), source)),
  enumerate(machine, call) {
    const [source, start = keyword(call, "start")] = call.args.items.map(({ value }) => value);
    const numbered = (index: Value): Value =>
      !start
        ? index
        : index.kind === "number" && start.kind === "number"
          ? { ...index, value: index.value + start.value }
          : unproven(call.at);
    return (
      source &&
      newView(
        machine,
        call.at,
        transformItems(machine, source, call.at, (member, index) =>
          always(newTuple(machine, call.at, [numbered(index), member])),
        ),
        source,
      )
    );
  },
  zip(machine, call) {
    const { at } = call;
    const sources = call.args.items.map(({ value }) => value);
    const columns = sources.map((source) => itemsOf(machine, source));
    if (!columns.every((items) => items.every(({ when }) => when.length === 0))) return aliasOf(at, sources);
    const rows = (columns[0] ?? []).flatMap((_, index) =>
      columns.every((items) => index < items.length)
        ? always(
            newTuple(
              machine,
              at,
              columns.map((items) => (items[index] as Item).value),
            ),
          )
        : [],
    );
    return newView(machine, at, rows, aliasOf(at, sources));
  },
  "itertools.chain": (machine, call) =>
    newView(
      machine,
      call.at,
      valuesOf(call).flatMap((source) => itemsOf(machine, source)),
      aliasOf(call.at, valuesOf(call)),
    ),
  map: positional((machine, { at }, callback, source) =>
    newView(
      machine,
      at,
      perhapsLater(
        machine,
        () => transformItems(machine, source, at, (member) => always(callBack(machine, callback, [member], at))),
        () => forget(machine, callback),
      ),
      source,
    ),
  ),
  filter: positional((machine, { at }, callback, source) =>
    newView(
      machine,
      at,
      perhapsLater(
        machine,
        () =>
          passing(
            machine,
            source,
            (member) => (callback.kind === "null" ? member : callBack(machine, callback, [member], at)),
            "yes",
          ),
        () => forget(machine, callback),
      ),
      source,
    ),
  ),
  any: positional((machine, { at }, source) =>
    booleanOf(
      at,
      isAny(
        machine,
        passing(machine, source, (member) => member, "yes"),
      ),
    ),
  ),
  all: positional((machine, { at }, source) =>
    booleanOf(
      at,
      opposite(
        isAny(
          machine,
          passing(machine, source, (member) => member, "no"),
        ),
      ),
    ),
  ),
  next: positional((machine, { at }, source, otherwise) => {
    if (source.kind !== "list") return undefined;
    if (!otherwise) machine.counts.unprovenFailures++;
    return firstOf(machine, itemsOf(machine, source), otherwise ?? unproven(at), at);
  }, 1),
  range: positional((machine, { at }, first, second) => {
    const [start, end] = second ? [first, second] : [{ kind: "number", at, value: 0 } as const, first];
    const number = (value: number): Value => ({ kind: "number", at, value });
    if (start.kind !== "number") return undefined;
    if (end.kind === "number" && end.value - start.value <= MAX_RANGE)
      return newList(
        machine,
        at,
        Array.from({ length: Math.max(end.value - start.value, 0) }, (_, index) => ({
          value: number(start.value + index),
          when: ALWAYS,
        })),
        "tuple",
      );
    const begins =
      end.kind === "number"
        ? ALWAYS
        : [condition({ role: end.kind === "unknown" && !end.isUnproven ? undefined : "unproven" })];
    const rest = unseenItems(unproven(at));
    return newList(
      machine,
      at,
      [
        { value: number(start.value), when: begins },
        { ...rest, when: [...begins, ...rest.when] },
      ],
      "tuple",
    );
  }, 1),
};

function listOf(form: Form): Intrinsic {
  return positional(
    (machine, { at }, source) =>
      newList(
        machine,
        at,
        source ? itemsOf(machine, source) : [],
        form,
        source?.kind === "list" ? source.layout : undefined,
      ),
    1,
  );
}

function objectOf(form: Form): Intrinsic {
  return (machine, call) => {
    const { at, args, keywords } = call;
    if (args.items.length === 0 && keywords && formOf(machine, keywords) === form) return keywords;
    const [first] = args.items;
    const sources = valuesOf(call).map((source) => asDictionary(machine, source, at, form));
    return copyObject(
      machine,
      at,
      sources,
      form,
      keywords?.layout ??
        (!machine.traits.passesReceiver && first?.value.kind === "object" ? first.value.layout : undefined),
    );
  };
}

function partsOf(view: "keys" | "values" | "entries"): Intrinsic {
  return positional((machine, { at }, source) =>
    mapOptions(source, (one) =>
      one.kind === "object" && formOf(machine, one) !== "dictionary"
        ? newList(machine, at, partsOfObject(machine, one, view, at))
        : aliasOf(at, [one]),
    ),
  );
}

function deepCopy(machine: Machine, { at }: Invocation, value: Value): Value {
  let isPlain = true;
  walk(value, (part) => {
    if (isContainer(part)) markCopied(machine, part);
    const form = formOf(machine, part);
    isPlain &&=
      form === undefined ||
      form === "array" ||
      form === "tuple" ||
      form === (machine.traits.attributesAreKeys ? "record" : "dictionary");
    return isPlain;
  });
  // A class decides by itself what its copy shares with it.
  return isPlain ? adopt(machine, snapshot(machine, value), at) : aliasOf(at, [value]);
}

function lengthOfAny(machine: Machine, { at }: Invocation, value: Definite): Value {
  if (value.kind === "string") return { kind: "number", at, value: [...value.value].length };
  if (value.kind === "list") return lengthOf(machine, value, at);
  if (value.kind !== "unknown") return lengthOf(machine, newList(machine, at, itemsOf(machine, value)), at);
  const length = computed(machine, "length", at, [value]);
  machine.lengths.set(length, itemsOf(machine, value));
  return length;
}

/** The members whose test has this outcome. */
function passing(machine: Machine, source: Value, test: (member: Value) => Value, outcome: "yes" | "no"): Item[] {
  return transformItems(machine, source, source.at, (member) => {
    const when = truthOf(machine, test(member))[outcome];
    return when ? [{ value: member, when }] : [];
  });
}

function isAny(machine: Machine, items: readonly Item[]): ReturnType<typeof anyOf> {
  return items.some(isUnseen)
    ? anyPresent(machine, items)
    : anyOf(
        machine,
        items.map(({ when }) => when),
      );
}
