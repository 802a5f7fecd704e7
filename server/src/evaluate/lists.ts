/** Arrays, tuples and sets. */

import { optionsOf, overwrite } from "../values/choice";
import { ALWAYS, compatible, conjoin, disjoin, type Guard, negate } from "../values/guard";
import type { Span } from "../values/source";
import {
  type Item,
  impliedString,
  type Layout,
  type ListValue,
  type Option,
  unproven,
  type Value,
} from "../values/value";
import type { Writable } from "../values/writable";
import { equalityOf } from "./conditions";
import { forget, GROWS, LOSSES } from "./forget";
import { allocate, formOf, noteStored } from "./heap";
import type { Machine } from "./machine";
import { noteSharing } from "./names";
import { entriesOf } from "./objects";
import type { Form } from "./state";
import { aliasOf, derived, isUnseen, unseenItems } from "./unknowns";

/** Lists can double at every step. Past this length the rest is unknown. */
const MAX_ITEMS = 50_000;
const SHORT_LIST = 100;
/** Each new member of a set is compared with all others. */
const MAX_SET_ITEMS = 200;

export function newList(machine: Machine, at: Span, items: readonly Item[], form?: Form, layout?: Layout): ListValue {
  const kept =
    items.length > MAX_ITEMS
      ? [unseenItems(aliasOf(at, [{ kind: "list", at, items, open: false }]))]
      : form === "set"
        ? distinct(machine, [], items)
        : [...items];
  for (const { value } of kept) noteStored(machine, value);
  return allocate(machine, { kind: "list", at, items: kept, open: false, layout }, at, form);
}

export function newTuple(machine: Machine, at: Span, values: readonly Value[]): ListValue {
  return newList(
    machine,
    at,
    values.map((value) => ({ value, when: ALWAYS })),
    machine.traits.operatesOnCollections ? "tuple" : "array",
  );
}

/** A list that the language works out from `source` only when it is used. */
export function newView(machine: Machine, at: Span, items: readonly Item[], source: Value): ListValue {
  const view = newList(machine, at, items, "view");
  const cell = machine.cells.get(view);
  if (cell) cell.source = source;
  return view;
}

/** The members that going through a value gives. */
export function itemsOf(machine: Machine, source: Value): Item[] {
  const items = optionsOf(source)
    .map((option) => itemsUnder(machine, option))
    .reduceRight((later, earlier) => joinAlternatives(earlier, later), []);
  const limit = !machine.budget.copy(items.length) ? SHORT_LIST : source.kind === "choice" ? MAX_ITEMS / 10 : MAX_ITEMS;
  return items.length > limit ? [unseenItems(aliasOf(source.at, [source]))] : items;
}

function itemsUnder(machine: Machine, { value, when }: Option): Item[] {
  if (value.kind === "absent" || value.kind === "null") return [];
  const staged = machine.stage?.props.get(value)?.members;
  if (staged) return within(machine, when, staged.items);
  if (value.kind === "list")
    return within(machine, when, value.open ? [...value.items, unseenItems(unproven(value.at))] : value.items);
  if (value.kind === "object" && formOf(machine, value) === "dictionary") {
    const entries = entriesOf(machine, value);
    return within(
      machine,
      when,
      machine.traits.attributesAreKeys ? pairsOf(machine, entries, value.at) : entries.map(({ key }) => key),
    );
  }
  if (value.kind === "string" && value.value.length <= SHORT_LIST && value.at.file.language !== "shell")
    return [...value.value].map((letter) => ({ value: impliedString(letter, value.at), when }));
  // An object that can be gone through runs code of its own for that.
  if (value.kind === "object") forget(machine, value);
  const members = value.kind === "unknown" && !value.formerly ? value : aliasOf(value.at, [value]);
  return within(machine, when, [unseenItems(members)]);
}

export function pairsOf(machine: Machine, entries: readonly { key: Item; value: Value }[], at: Span): Item[] {
  return entries.map(({ key, value }) => ({
    value: isUnseen(key) ? value : newTuple(machine, at, [key.value, value]),
    when: key.when,
  }));
}

/** The items that can be there where `guard` holds, each under it. */
export function within(machine: Machine, guard: Guard, items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  machine.budget.charge((items.length * machine.path.length) >> 4);
  for (const item of items) {
    const when = conjoin(guard, item.when);
    if (when && compatible(when, machine.path)) kept.push(when === item.when ? item : { ...item, when });
  }
  return kept;
}

/** What two alternatives both begin with stands once, or `list = on ? [...list, more] : list` would double a list. */
function joinAlternatives(one: Item[], other: readonly Item[]): Item[] {
  let shared = 0;
  for (const item of other) {
    const twin = one[shared];
    const when = twin?.value === item.value ? disjoin(twin.when, item.when) : undefined;
    if (!when) break;
    one[shared++] = { ...item, when };
  }
  return other.length === 0 ? one : one.concat(other.slice(shared));
}

/** Those of `added` that a set with `present` takes, each where no equal one is there. */
function distinct(machine: Machine, present: readonly Item[], added: readonly Item[]): Item[] {
  const all = [...present];
  for (const item of added) {
    if (all.length > MAX_SET_ITEMS)
      return [
        unseenItems(
          aliasOf(
            item.value.at,
            added.map(({ value }) => value),
          ),
        ),
      ];
    let when: Guard | undefined = item.when;
    // What an unknown member equals does not matter, since no other has to go for it.
    for (const other of item.value.kind === "unknown" ? [] : all.filter(({ value }) => value.kind !== "unknown")) {
      const { yes } = equalityOf(machine, item.value, other.value, item.value.at);
      const clash = yes && conjoin(yes, other.when);
      const apart: Guard | undefined = clash && when && compatible(clash, when) ? negate(clash) : ALWAYS;
      when = when && apart && conjoin(when, apart);
    }
    if (when) all.push({ ...item, when });
  }
  return all.slice(present.length);
}

export function addItems(
  machine: Machine,
  list: ListValue,
  added: readonly Item[],
  index: number = list.items.length,
): void {
  const cell = machine.cells.get(list);
  if (!cell) return;
  const carrier: ListValue = { kind: "list", at: list.at, items: added, open: false };
  const fitting = list.items.length + added.length > MAX_ITEMS ? [unseenItems(aliasOf(list.at, [carrier]))] : added;
  const guarded = within(machine, machine.since(cell), fitting);
  const items = cell.form === "set" ? distinct(machine, list.items, guarded) : guarded;
  for (const { value } of items) noteStored(machine, value);
  noteSharing(machine, cell, carrier);
  machine.willWrite(cell, GROWS, carrier, () => (list.items as Item[]).splice(index, items.length));
  if (index < list.items.length) (list.items as Item[]).splice(index, 0, ...items);
  else for (const item of items) (list.items as Item[]).push(item);
}

/** Replaces the members from `start` to `end` with others. */
export function replaceItems(
  machine: Machine,
  list: ListValue,
  start: number,
  end: number,
  values: readonly Item[],
): void {
  const cell = machine.cells.get(list);
  if (!cell) return;
  const { items } = list;
  const carrier: ListValue = { kind: "list", at: list.at, items: values, open: false };
  noteSharing(machine, cell, carrier);
  machine.willWrite(cell, LOSSES.change, carrier, () => Object.assign(list, { items }));
  const now = machine.since(cell);
  const otherwise = negate(now);
  const [old, next] = [items[start], values[0]];
  const isOneForOne = old && next && end === start + 1 && values.length === 1 && next.when.length === 0;
  const kept = items.slice(start, end).flatMap((item) => {
    const when = otherwise && conjoin(item.when, otherwise);
    return when ? [{ ...item, when }] : [];
  });
  const replacement = isOneForOne
    ? [{ value: overwrite(old.value, next.value, now), when: old.when }]
    : [...kept, ...within(machine, now, values)];
  (list as Writable<ListValue>).items = [...items.slice(0, start), ...replacement, ...items.slice(end)];
}

/** Where in `items` a position lies, counted from the end if negative. Undefined where that is not certain. */
export function indexIn(machine: Machine, list: ListValue, position: number): number | undefined {
  let remaining = position < 0 ? -position - 1 : position;
  for (let step = 0; step < list.items.length && !list.open; step++) {
    const index = position < 0 ? list.items.length - 1 - step : step;
    const both = conjoin(machine.path, list.items[index]?.when ?? []);
    if (!both) continue;
    if (both.length > machine.path.length) return undefined;
    if (remaining-- === 0) return index;
  }
  return undefined;
}

/** The members on the current path, where it is certain which they are. */
export function certainItems(machine: Machine, list: ListValue): Item[] | undefined {
  const items = within(machine, ALWAYS, list.items);
  const isCertain =
    !list.open && items.every(({ when }) => conjoin(machine.path, when)?.length === machine.path.length);
  return isCertain ? items.map((item) => (item.when.length === 0 ? item : { ...item, when: ALWAYS })) : undefined;
}

export function lengthOf(machine: Machine, list: ListValue, at: Span): Value {
  const items = certainItems(machine, list);
  const mayRepeat = formOf(machine, list) === "set" && list.items.some(({ value }) => value.kind === "unknown");
  if (items && !mayRepeat) {
    const count: Value = { kind: "number", at, value: items.length };
    machine.stage?.measured.set(count, list);
    return count;
  }
  const length = derived(at, [list]);
  machine.lengths.set(length, itemsOf(machine, list));
  return length;
}
