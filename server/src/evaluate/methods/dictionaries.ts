/** The methods of dictionaries and maps, and the ways between an object and a list of its parts. */

import { mapOptions, optionsOf } from "../../values/choice";
import type { Span } from "../../values/source";
import { absent, type Item, type ObjectValue, unproven, type Value } from "../../values/value";
import { booleanOf, membershipOf, withDefault } from "../conditions";
import { callBack } from "../functions";
import { current, formOf, trackedCell } from "../heap";
import { transformItems } from "../iteration";
import { itemsOf, newList, newView, pairsOf } from "../lists";
import type { Machine } from "../machine";
import { entryOf, readMember, writeEntry } from "../members";
import { copyObject, entriesOf, isNoKey, mergeInto, newObject, openObject, shareParts } from "../objects";
import type { Form, Invocation } from "../state";
import type { DictionaryOperation } from "../traits";
import { aliasOf, isUnseen } from "../unknowns";

/** Undefined for a method that is not modelled. */
export function callDictionaryMethod(
  machine: Machine,
  object: ObjectValue,
  operation: DictionaryOperation | undefined,
  { at, args, keywords }: Invocation,
): Value | undefined {
  const nothing: Value = { kind: machine.traits.nothing, at };
  const [key = absent(at), second] = args.items.map((item) => item.value);
  const fallback = second ?? keywords?.fields.get("default")?.value;
  const lookUp = (): Value => {
    const held = current(
      machine,
      mapOptions(key, (one) => entryOf(machine, object, one, at, operation === "pop" && !fallback)),
    );
    // A free input may be missing too, which says nothing where there is no fallback.
    return fallback
      ? withDefault(machine, held, fallback, isNoKey)
      : mapOptions(held, (one) => (isNoKey(one) ? nothing : one));
  };
  const write = (value: Value | undefined): void => {
    for (const one of optionsOf(key)) machine.under(one.when, () => writeEntry(machine, object, one.value, value));
  };
  switch (operation) {
    case "get":
      return lookUp();
    case "has":
      return booleanOf(at, membershipOf(machine, key, object, at));
    case "set":
      write(second ?? absent(at));
      return object;
    case "pop":
    case "delete":
    case "setDefault": {
      const value = lookUp();
      // Whoever gives a variable of the environment a default relies on its being set.
      const asSet = (one: Value): Value =>
        object === machine.environment && one.kind === "unknown" ? { ...one, isUnproven: true } : one;
      write(operation === "setDefault" ? mapOptions(value, asSet) : undefined);
      return operation === "delete" ? unproven(at) : value;
    }
    case "update":
      for (const source of [...args.items.map((item) => item.value), ...(keywords ? [keywords] : [])])
        mergeInto(machine, object, asDictionary(machine, source, at));
      return nothing;
    case "clear":
      if (object.open) return undefined;
      for (const { key: one } of entriesOf(machine, object)) writeEntry(machine, object, one.value, undefined);
      return nothing;
    case "copy":
      return copyObject(machine, at, [object], "dictionary");
    case "keys":
    case "values":
    case "entries":
      return newView(machine, at, partsOfObject(machine, object, operation, at), object);
    case "forEach": {
      const pairs = newList(machine, at, partsOfObject(machine, object, "entries", at));
      const { changedAt } = trackedCell(machine, object);
      transformItems(machine, pairs, at, (written) => {
        // Once it has changed, it may go on to any entry.
        const pair = trackedCell(machine, object).changedAt === changedAt ? written : aliasOf(at, [pairs, object]);
        callBack(machine, key, [partOf(machine, pair, 1, at), partOf(machine, pair, 0, at), object], at);
        return [];
      });
      return nothing;
    }
    default:
      return undefined;
  }
}

export function partsOfObject(
  machine: Machine,
  object: ObjectValue,
  view: "keys" | "values" | "entries",
  at: Span,
): Item[] {
  const entries = entriesOf(machine, object);
  return view === "entries"
    ? pairsOf(machine, entries, at)
    : entries.map(({ key, value }) => (view === "keys" ? key : { value, when: key.when }));
}

/** The object that key and value pairs make. */
export function fromPairs(machine: Machine, pairs: readonly Item[], at: Span, form?: Form): ObjectValue {
  const object = newObject(machine, at, form);
  for (const pair of pairs) {
    if (isUnseen(pair)) {
      openObject(machine, object);
      shareParts(machine, object, pair.value);
    } else
      machine.under(pair.when, () =>
        writeEntry(machine, object, partOf(machine, pair.value, 0, at), partOf(machine, pair.value, 1, at)),
      );
  }
  return object;
}

/** What is given as a dictionary may also be a list of pairs. */
export function asDictionary(machine: Machine, source: Value, at: Span, form?: Form): Value {
  return mapOptions(source, (one) =>
    one.kind === "list"
      ? fromPairs(machine, itemsOf(machine, one), at, form)
      : formOf(machine, one) === "instance"
        ? aliasOf(at, [one])
        : one,
  );
}

function partOf(machine: Machine, pair: Value, index: number, at: Span): Value {
  return readMember(machine, pair, { kind: "number", at, value: index }, at, true);
}
