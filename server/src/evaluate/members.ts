/** Reading and writing through `object.key` and `list[index]`. */

import { choose, mapOptions, optionsOf } from "../values/choice";
import { ALWAYS, isSpeculative } from "../values/guard";
import type { Span } from "../values/source";
import {
  absent,
  type Definite,
  ENVIRONMENT_NAME,
  impliedString,
  type ListValue,
  type ObjectValue,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import { callValue } from "./calls";
import { classMember } from "./classes";
import { computed, rowCondition } from "./conditions";
import { forget, forgetContainer, forgetKey, LOSSES, reachableFrom } from "./forget";
import { native } from "./functions";
import { cellOf, current, formOf, hasClass, unlessDisplaced } from "./heap";
import { inheritedMember, setterOf } from "./instances";
import { certainItems, indexIn, lengthOf, replaceItems } from "./lists";
import type { Machine } from "./machine";
import { callMethod } from "./methods";
import { boundsOf, sliceOf } from "./methods/lists";
import { forgetModule, isOwnModule, moduleMember, writeModuleName } from "./modules";
import { isNoKey, nameOfKey, openObject, setField, shareParts } from "./objects";
import type { Cell } from "./state";
import { aliasesIn, aliasOf, derived } from "./unknowns";

const MAX_TABLE_ROWS = 40;

export function readMember(machine: Machine, target: Value, key: Value, at: Span, isIndex = false): Value {
  if (target.kind !== "choice" && key.kind !== "choice")
    return current(machine, member(machine, target, key, at, isIndex));
  return mapOptions(target, (owner, when) =>
    mapOptions(
      key,
      (one, also) =>
        machine.under([...when, ...also], () => current(machine, member(machine, owner, one, at, isIndex))) ??
        unproven(at),
    ),
  );
}

export function readAttribute(machine: Machine, target: Value, name: string, at: Span): Value {
  return readMember(machine, target, impliedString(name, at), at);
}

function member(machine: Machine, owner: Definite, key: Definite, at: Span, isIndex: boolean): Value {
  const name = key.kind === "string" || key.kind === "number" ? String(key.value) : undefined;
  const form = formOf(machine, owner);
  const isAttribute = machine.traits.attributesAreKeys ? form !== "array" || key.kind !== "number" : !isIndex;
  switch (owner.kind) {
    case "object":
      if (form === "dictionary")
        return isAttribute
          ? methodOf(machine, owner, key, at)
          : entryOf(machine, owner, key, at, machine.traits.missingKeyThrows);
      if (!isAttribute) return customItem(machine, owner, key, at);
      return name === undefined && form !== "record"
        ? aliasOf(at, [owner, key])
        : name === undefined
          ? entryOf(machine, owner, key, at)
          : attributeOf(machine, owner, name, key.at);
    case "list":
      if (key.kind === "string" && isAttribute)
        return name === "length" || name === "size" ? lengthOf(machine, owner, at) : methodOf(machine, owner, key, at);
      return itemOf(machine, owner, key, at);
    case "unknown":
      if (name === undefined)
        return owner.aliases || owner.formerly
          ? aliasOf(at, [owner, key])
          : Object.assign(computed(machine, "[]", at, [owner, key]), {
              origin: { kind: "member", of: owner, key: "[]", keyAt: at },
            });
      return moduleMember(machine, owner, name, key.at) ?? unknownMember(machine, owner, name, key.at);
    case "absent":
    case "null":
      machine.counts.unprovenFailures++;
      return absent(at);
    default:
      if (name === "length" && owner.kind === "string" && machine.traits.attributesAreKeys)
        return { kind: "number", at, value: owner.value.length };
      // A member of an enum stands for its value.
      return name === "value" && !machine.traits.attributesAreKeys ? owner : derived(at, [owner, key]);
  }
}

function attributeOf(machine: Machine, owner: ObjectValue, name: string, at: Span): Value {
  const cell = machine.cells.get(owner);
  if (name === "__dict__") forget(machine, owner);
  const own = cell?.form === "class" ? undefined : owner.fields.get(name)?.value;
  const otherwise = (): Value =>
    (hasClass(cell) ? inheritedMember(machine, owner, name, at) : undefined) ?? missingKey(machine, owner, name, at);
  if (!own) return otherwise();
  const accessor = machine.callables.get(own);
  if (accessor?.kind === "accessor") return accessor.get ? callValue(machine, accessor.get, [], at, owner) : absent(at);
  return cell && hasClass(cell)
    ? mapOptions(unlessDisplaced(machine, cell, name, own), (one) => (isNoKey(one) ? otherwise() : one))
    : own;
}

function missingKey(machine: Machine, owner: ObjectValue, name: string, at: Span): Value {
  const cell = machine.cells.get(owner);
  if (!owner.open && !cell?.losses.length) {
    if (machine.traits.missingKeyThrows) machine.counts.unprovenFailures++;
    return name in Object.prototype ? aliasOf(at, [owner]) : absent(at);
  }
  if (cell?.source) return aliasOf(at, [cell.source]);
  if (owner === machine.environment) machine.variablesRead.add(name);
  const origin =
    owner === machine.environment ? ({ kind: "global", name: `${ENVIRONMENT_NAME}.${name}` } as const) : undefined;
  return machine.remember(owner, name, () => (cell?.losses.length ? unproven(at) : unknown(at, undefined, origin)));
}

/** What a dictionary or record holds under a key. */
export function entryOf(machine: Machine, owner: ObjectValue, key: Definite, at: Span, mayThrow = false): Value {
  const name = nameOfKey(machine, owner, key);
  if (name === undefined) {
    if (mayThrow) machine.counts.freeFailures++;
    return key.kind === "unknown" ? pickRow(machine, owner, key, at) : aliasOf(at, [owner, key]);
  }
  const value = owner.fields.get(name)?.value;
  if (mayThrow && !value) machine.counts[owner.open ? "freeFailures" : "unprovenFailures"]++;
  return value ?? (owner.open ? missingKey(machine, owner, name, at) : absent(at));
}

/** An unknown key picks any one row, and two tables picked with one key stay in step. */
function pickRow(machine: Machine, table: ObjectValue, key: UnknownValue, at: Span): Value {
  const audience = machine.stage?.audience;
  if (audience) for (const [name, { keyAt }] of table.fields) audience.compared?.(key, impliedString(name, keyAt));
  if (table.open || table.fields.size > MAX_TABLE_ROWS) return aliasOf(at, [table, key]);
  const keys = machine.cells.get(table)?.keys;
  const rows = [...table.fields].map(([name, { value }]) => ({
    value,
    when: [rowCondition(key, keys?.get(name) ?? impliedString(name, at))],
  }));
  return choose(at, [...rows, { value: absent(at), when: [rowCondition(key, undefined)] }]);
}

function itemOf(machine: Machine, list: ListValue, key: Definite, at: Span): Value {
  const bounds = boundsOf(key);
  if (bounds) return sliceOf(machine, list, bounds[0], bounds[1], at);
  if (key.kind !== "number") return aliasOf(at, [list, key]);
  if (key.value < 0 && !machine.traits.indexesFromEnd) return absent(at);
  const item = list.items[indexIn(machine, list, key.value) ?? -1];
  if (item) return item.value;
  machine.counts.unprovenFailures++;
  return certainItems(machine, list) ? absent(at) : aliasOf(at, [list]);
}

/** `instance[key]`, or a generic class with its parameters. */
function customItem(machine: Machine, owner: ObjectValue, key: Definite, at: Span): Value {
  const cell = machine.cells.get(owner);
  if (cell?.form === "class")
    return cell.class?.style === "enum"
      ? key.kind === "string"
        ? attributeOf(machine, owner, key.value, at)
        : aliasOf(at, [owner, key])
      : owner;
  const getter = inheritedMember(machine, owner, "__getitem__", at);
  return getter && machine.callables.has(getter) ? callValue(machine, getter, [key], at) : aliasOf(at, [owner, key]);
}

/** A method of a list or dictionary that is kept for later. */
function methodOf(machine: Machine, owner: ListValue | ObjectValue, key: Definite, at: Span): Value {
  if (key.kind !== "string") return aliasOf(at, [owner, key]);
  if (key.value === "size" && owner.kind === "object") return derived(at, [owner]);
  const call = native(machine, at, [owner], (invocation) =>
    callMethod(
      machine,
      machine.traits.passesReceiver ? current(machine, owner) : (invocation.receiver ?? absent(at)),
      key,
      invocation,
    ),
  );
  const { listMethods, setMethods, dictionaryMethods } = machine.traits;
  return [listMethods, setMethods, dictionaryMethods].some((methods) => methods.has(key.value))
    ? call
    : aliasOf(at, [owner]);
}

export function unknownMember(machine: Machine, owner: UnknownValue, key: string, keyAt: Span): Value {
  machine.keysRead.add(key);
  const create = (): Value => {
    const isCount = key === "length" || key === "size";
    const value = unknown(keyAt, isCount ? owner : owner.causes, { kind: "member", of: owner, key, keyAt });
    value.aliases = aliasesUnder(machine, owner, key);
    // What a module of the project is not seen to have is no input from outside.
    value.isUnproven = owner.isUnproven || isOwnModule(machine, owner);
    if (isCount) value.inputs = owner.inputs ?? [owner.sameAs ?? owner];
    return machine.library.isOmitted(value)
      ? absent(keyAt)
      : (machine.library.standard.constantFor(machine, value) ?? value);
  };
  const wrapped = machine.callables.get(owner);
  if (wrapped?.kind === "closure" && key === "__name__")
    return wrapped.closure.expression.read().name ?? unproven(keyAt);
  return owner.aliases || owner.formerly ? create() : machine.remember(owner, key, create);
}

/** What a member of an unknown value may be, given what that value may be. */
function aliasesUnder(machine: Machine, owner: UnknownValue, key: string): UnknownValue["aliases"] {
  if (!owner.aliases && !owner.formerly) return undefined;
  if (!machine.budget.hasFuel || machine.callables.get(owner)?.kind === "native") return aliasesIn([owner]);
  const { cells, closures } = reachableFrom(machine, owner);
  const isPlain =
    cells.length <= MAX_TABLE_ROWS * 10 && !/^-?\d/.test(key) && !cells.some((cell) => cell.source || hasClass(cell));
  const isMethod = [machine.traits.listMethods, machine.traits.setMethods, machine.traits.dictionaryMethods].some(
    (methods) => methods.has(key),
  );
  const returnsMore = [...closures.values()].includes(true) && cells.length === 0;
  if (!isPlain || isMethod || returnsMore) return aliasesIn([owner]);
  const held: Value[] = [];
  for (const { container } of cells) {
    const field = container.kind === "object" && container.fields.get(key);
    if (field) held.push(field.value);
  }
  return aliasesIn(held);
}

/** Assigns a member, or without a value deletes it. */
export function writeMember(
  machine: Machine,
  target: Value,
  key: Value,
  value: Value | undefined,
  isIndex = false,
): void {
  for (const option of optionsOf(target)) {
    // It is not certain which row was picked, nor that the others stay as they are.
    const owner = isSpeculative(option.when) ? aliasOf(key.at, [option.value]) : option.value;
    for (const one of optionsOf(key))
      machine.under([...(owner === option.value ? option.when : ALWAYS), ...one.when], () =>
        write(machine, owner, one.value, value, isIndex),
      );
  }
}

function write(machine: Machine, owner: Definite, key: Definite, value: Value | undefined, isIndex: boolean): void {
  const cell = cellOf(machine, owner);
  const isEntry =
    cell?.form === "dictionary"
      ? isIndex && !machine.traits.attributesAreKeys
      : !isIndex || machine.traits.attributesAreKeys;
  if (owner.kind === "object" && isEntry) {
    const setter = value && key.kind === "string" ? setterOf(machine, owner, key.value) : undefined;
    if (setter && value) callValue(machine, setter, [value], key.at, owner);
    else writeEntry(machine, owner, key, value);
    if (cell?.form !== "instance" || key.kind !== "string" || setter || !isIntercepted(machine, cell, key.value))
      return;
    forget(machine, owner);
    cell.isRetyped ||= key.value === "__class__";
    // From now on its members may be another's, which can change at any time.
    if (key.value === "__dict__") machine.volatility.noteWrite(cell, LOSSES.escape, undefined, undefined);
    return;
  }
  if (owner.kind === "list" && writeSlice(machine, owner, key, value)) return;
  const index =
    owner.kind === "list" && key.kind === "number" && (key.value >= 0 || machine.traits.indexesFromEnd)
      ? indexIn(machine, owner, key.value)
      : undefined;
  if (owner.kind === "list" && index !== undefined && (value || !machine.traits.attributesAreKeys)) {
    if (!value) machine.stage?.audience?.limited?.(owner, 0, key.at);
    replaceItems(machine, owner, index, index + 1, value ? [{ value, when: ALWAYS }] : []);
    return;
  }
  if (value) forget(machine, value);
  if (owner.kind === "unknown") writeIntoUnknown(machine, owner, key.kind === "string" ? key.value : undefined, value);
  else if (hasClass(cell)) forget(machine, owner);
  else if (cell) forgetContainer(machine, cell, "change");
}

/** Assigning it replaces all members, or goes through a descriptor that we do not follow. */
function isIntercepted(machine: Machine, { class: self }: Cell, name: string): boolean {
  if (!machine.traits.hasClassScope) return false;
  const member = self && classMember(self, name);
  const isDescriptor = member?.kind === "unknown" && member.isUnproven === true && member.origin?.kind === "call";
  return isDescriptor || name === "__dict__" || name === "__class__";
}

/** False where `key` is no slice, or it is not certain what that holds. */
function writeSlice(machine: Machine, list: ListValue, key: Definite, value: Value | undefined): boolean {
  const bounds = boundsOf(key);
  const { length } = list.items;
  if (!bounds || certainItems(machine, list)?.length !== length) return false;
  const added = !value ? [] : value.kind === "list" ? certainItems(machine, value) : undefined;
  if (!added) return false;
  const place = (bound: number): number => (bound < 0 ? Math.max(length + bound, 0) : Math.min(bound, length));
  const [start, end = length] = bounds;
  if (!value) machine.stage?.audience?.limited?.(list, Math.max(-end, 0), key.at);
  replaceItems(machine, list, place(start), Math.max(place(start), place(end)), added);
  return true;
}

export function writeEntry(machine: Machine, object: ObjectValue, key: Value, value: Value | undefined): void {
  const name = nameOfKey(machine, object, key, true);
  if (object === machine.environment && value)
    machine.touches.push({ owner: object, key: name ?? "", how: "assign", value });
  if (name !== undefined && name !== "__proto__") setField(machine, object, name, value, key.at);
  else {
    openObject(machine, object);
    if (value) shareParts(machine, object, value);
  }
}

function writeIntoUnknown(
  machine: Machine,
  owner: UnknownValue,
  name: string | undefined,
  value: Value | undefined,
): void {
  machine.touches.push({ owner, key: name ?? "", how: "assign", value });
  if (name === undefined || name === "length") {
    for (const cell of reachableFrom(machine, owner).cells) forgetContainer(machine, cell, "change");
    forgetModule(machine, owner);
    return;
  }
  forgetKey(machine, owner, name);
  writeModuleName(machine, owner, name, value);
  machine.replaceRemembered(owner, name, unproven(owner.at, owner));
}
