/** Records, dictionaries and the fields of instances. */
import { mapOptions, narrow, optionsOf, overwrite } from "../values/choice";
import { ALWAYS } from "../values/guard";
import type { Span } from "../values/source";
import {
  absent,
  type Field,
  type Item,
  impliedString,
  type Layout,
  type ObjectValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import type { Writable } from "../values/writable";
import { truthOf, withDefault } from "./conditions";
import { forget, forgetSlot, isBehaviour, LOSSES, OPENS } from "./forget";
import { allocate, current, hasClass, markCopied, noteDisplaced, noteStored } from "./heap";
import type { Machine } from "./machine";
import { asStored, noteSharing } from "./names";
import type { Cell, Form } from "./state";
import { aliasOf, obscure, unseenItems } from "./unknowns";

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

export function newObject(machine: Machine, at: Span, form?: Form, layout?: Layout, site: object = at): ObjectValue {
  return allocate(machine, { kind: "object", at, fields: new Map<string, Field>(), open: false, layout }, site, form);
}

export function copyObject(
  machine: Machine,
  at: Span,
  sources: readonly Value[],
  form?: Form,
  layout?: Layout,
): ObjectValue {
  const object = newObject(machine, at, form, layout);
  for (const source of sources) mergeInto(machine, object, source);
  return object;
}

/** Assigns a key, or without a value deletes it. */
export function setField(
  machine: Machine,
  object: ObjectValue,
  key: string,
  value: Value | undefined,
  keyAt: Span,
  entry?: Field["entry"],
): void {
  const cell = machine.cells.get(object);
  if (!cell) return;
  const kept = value ? markStored(value) : absent(keyAt);
  noteStored(machine, kept, key);
  noteSharing(machine, cell, kept);
  const slots =
    hasClass(cell) && cell.born >= machine.activation.start ? machine.volatility.anyTime.get(cell.site) : undefined;
  const isExposed = (slots?.has(LOSSES.escape) || slots?.has(LOSSES.change)) && !isBehaviour(machine, kept);
  const at = value ? keyAt : (object.fields.get(key)?.keyAt ?? keyAt);
  storeField(machine, cell, key, isExposed ? obscure(kept) : asStored(machine, cell, key, kept), at, entry);
}

function markStored(value: Value): Value {
  const isLeftOut = (one: Value): boolean => one.kind === "absent" && !one.isStored;
  if (!optionsOf(value).some((option) => isLeftOut(option.value))) return value;
  return mapOptions(value, (one) => (isLeftOut(one) ? { kind: "absent", at: one.at, isStored: true } : one));
}

/** The key does not exist, as opposed to holding `undefined`. */
export function isNoKey(value: Value): boolean {
  return value.kind === "absent" && !value.isStored;
}

export function storeField(
  machine: Machine,
  cell: Cell,
  key: string,
  value: Value,
  keyAt: Span,
  entry?: Field["entry"],
): void {
  const object = cell.container;
  if (object.kind !== "object") return;
  const fields = object.fields as Map<string, Field>;
  const field = fields.get(key);
  const restore = field || hasClass(cell) ? noteDisplaced(machine, cell, key, field?.value) : undefined;
  machine.willWrite(cell, key, value, () => {
    if (field) fields.set(key, field);
    else fields.delete(key);
    restore?.();
  });
  const when = machine.since(cell);
  const next =
    when.length === 0 ? value : overwrite(field?.value ?? (object.open ? unproven(keyAt) : absent(keyAt)), value, when);
  if (isNoKey(next) && !object.open) fields.delete(key);
  else fields.set(key, { keyAt, value: next, entry });
}

/**
 * Unknown keys are written into an object, so it may have any key, and any of its own may have changed. With `by`, a
 * free input that is spread after them, its own texts are the defaults.
 */
export function openObject(machine: Machine, object: ObjectValue, by?: Value): void {
  const cell = machine.cells.get(object);
  if (!cell) return;
  for (const [key, { value }] of [...object.fields]) {
    if (
      key === machine.library.relevance.identifyingKey ||
      (value.kind === "unknown" && value.formerly) ||
      machine.callables.has(value)
    )
      continue;
    const given =
      by && value.kind === "string" ? machine.remember(by, `\0spread ${key}`, () => unknown(value.at)) : undefined;
    forgetSlot(machine, cell, key, [], given && ((old) => withDefault(machine, given, old)));
  }
  if (object.open) return;
  machine.willWrite(cell, OPENS, undefined, () => Object.assign(object, { open: false }));
  (object as Writable<ObjectValue>).open = true;
}

/** Copies the keys of `source` into `target`, as a spread does. `isLiteral` says that `target` is being written out. */
export function mergeInto(machine: Machine, target: ObjectValue, source: Value, isLiteral = false): void {
  for (const { value, when } of optionsOf(source)) {
    machine.under(when, () => {
      if (value.kind === "object") copyFields(machine, target, value);
      else if (value.kind === "list" || (value.kind === "unknown" && truthOf(machine, value).yes)) {
        openObject(machine, target, isLiteral && value.kind === "unknown" && !value.isUnproven ? value : undefined);
        shareParts(machine, target, value);
      }
    });
  }
}

/** An object whose keys are unknown may hold parts of `source`. */
export function shareParts(machine: Machine, target: ObjectValue, source: Value): void {
  const cell = machine.cells.get(target);
  const parts = aliasOf(source.at, cell?.source ? [cell.source, source] : [source]);
  if (cell && cell.born < machine.activation.start) forget(machine, source);
  else if (cell && parts.aliases) cell.source = parts;
}

function copyFields(machine: Machine, target: ObjectValue, source: ObjectValue): void {
  const cell = machine.cells.get(source);
  if (source.open || cell?.losses.length) openObject(machine, target);
  if (cell?.source) shareParts(machine, target, cell.source);
  markCopied(machine, source);
  for (const [key, field] of [...source.fields]) {
    const own =
      machine.callables.get(field.value)?.kind === "accessor"
        ? aliasOf(field.keyAt, [source])
        : narrow(field.value, machine.path);
    // A key that is there on some paths only leaves the others as they were.
    for (const option of optionsOf(own).some((one) => isNoKey(one.value))
      ? optionsOf(own)
      : [{ value: own, when: ALWAYS }]) {
      if (!isNoKey(option.value))
        machine.under(option.when, () => setField(machine, target, key, option.value, field.keyAt, field.entry));
    }
  }
  const copy = machine.cells.get(target);
  if (copy && cell?.keys) copy.keys = new Map([...(copy.keys ?? []), ...cell.keys]);
}

/** The name that a key goes by among an object's fields. Undefined for one that is unknown, or that clashes with another. */
export function nameOfKey(machine: Machine, object: ObjectValue, key: Value, isWrite = false): string | undefined {
  if (key.kind !== "string" && key.kind !== "number" && key.kind !== "boolean") return undefined;
  // Where they are equal, `True` and `1` are one key.
  const name = String(key.kind === "boolean" && machine.traits.overloadsOperators ? Number(key.value) : key.value);
  const cell = machine.cells.get(object);
  if (cell?.form !== "dictionary") return name;
  if (object.fields.has(name) && (cell.keys?.get(name)?.kind ?? "string") !== key.kind) return undefined;
  if (isWrite && key.kind !== "string") cell.keys = (cell.keys ?? new Map()).set(name, key);
  return name;
}

/** The entries of an object, in the order of its language. */
export function entriesOf(machine: Machine, object: ObjectValue): { key: Item; value: Value }[] {
  const cell = machine.cells.get(object);
  const fields = [...object.fields];
  const rank = (name: string): number => (INDEX.test(name) ? Number(name) : Number.MAX_SAFE_INTEGER);
  if (cell?.form !== "dictionary" && machine.traits.attributesAreKeys)
    fields.sort(([one], [other]) => rank(one) - rank(other));
  const entries = fields.flatMap(([name, field]) => {
    const key = cell?.keys?.get(name) ?? impliedString(name, field.keyAt);
    const value =
      machine.callables.get(field.value)?.kind === "accessor"
        ? aliasOf(field.keyAt, [object])
        : current(machine, field.value);
    const isOptional = optionsOf(value).some((option) => isNoKey(option.value));
    const present = isOptional
      ? optionsOf(value).filter((option) => !isNoKey(option.value))
      : [{ value, when: ALWAYS }];
    return present.map((option) => ({ key: { value: key, when: option.when }, value: option.value }));
  });
  if (!object.open && !cell?.losses.length) return entries;
  return [...entries, { key: unseenItems(unproven(object.at)), value: aliasOf(object.at, [object]) }];
}
