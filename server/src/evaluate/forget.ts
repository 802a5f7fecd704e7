/**
 * The one way out. A construct that is not modelled, a call that is not followed, a loop that does not settle and a
 * limit that is reached all end here, where everything that they could write becomes unknown.
 */
import { choose, narrow, optionsOf } from "../values/choice";
import { condition } from "../values/guard";
import { isMissing } from "../values/read";
import { absent, type Container, unproven, type Value } from "../values/value";
import type { Writable } from "../values/writable";
import { cellOf, hasClass, isStale } from "./heap";
import { addItems } from "./lists";
import type { Machine } from "./machine";
import { boundValue, rebind } from "./names";
import { openObject, storeField } from "./objects";
import type { Callable, Cell, ClassValue, Closure, Loss, Owner, Scope, Write } from "./state";
import { expose } from "./tasks";
import { aliasesIn, obscure, unseenItems } from "./unknowns";
import type { Slots } from "./volatility";

/** Slots that stand for the whole of a container. No real key can clash with them. */
export const GROWS = "\0grows";
export const OPENS = "\0opens";
export const LOSSES = { escape: "\0escapes", change: "\0changes" } as const;

const MAX_GUARDED_LOSSES = 8;

export interface Reach {
  readonly cells: Cell[];
  /** With whether what it returns can be reached too. */
  readonly closures: Map<Closure, boolean>;
}

/** Every container and function that can be reached from a value. */
export function reachableFrom(machine: Machine, root: Value, skips?: (cell: Cell) => boolean): Reach {
  const reach: Reach = { cells: [], closures: new Map() };
  if (root.kind === "unknown" && !root.aliases && !root.formerly && !machine.stage) return reach;
  const seen = new Set([root]);
  const [values, areIndirect] = [[root], [false]];
  const add = (part: Value | undefined, isIndirect: boolean): void => {
    if (!part || !isReference(part) || seen.size === seen.add(part).size) return;
    values.push(part);
    areIndirect.push(isIndirect);
  };
  const classes = new Set<ClassValue>();
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as Value;
    const isIndirect = areIndirect[index] as boolean;
    if (value.kind === "unknown") {
      const callable = value.aliases && machine.callables.get(value);
      if (callable?.kind === "closure") reach.closures.set(callable.closure, isIndirect);
      else if (callable) for (const part of partsOfCallable(callable)) add(part, isIndirect);
      else {
        add(value.formerly, true);
        add(machine.stage?.standInFor(value), true);
        if (value.aliases) for (const alias of value.aliases) add(alias, true);
      }
    } else if (value.kind === "choice") for (const option of value.options) add(option.value, isIndirect);
    else if (value.kind === "list" || value.kind === "object") {
      const cell = machine.cells.get(value);
      // Whatever the environment holds is a free input as it is.
      if (value === machine.environment || (cell && skips?.(cell))) continue;
      if (cell) reach.cells.push(cell);
      add(cell?.source, isIndirect);
      if (cell?.displaced && isStale(machine, cell.born, cell.changedAt))
        for (const earlier of cell.displaced.values()) for (const old of earlier.values) add(old, isIndirect);
      if (value.kind === "list") for (const item of value.items) add(item.value, isIndirect);
      else for (const field of value.fields.values()) add(field.value, isIndirect);
      if (cell?.class) for (const one of cell.class.lineage) classes.add(one);
    }
  }
  for (const { methods } of classes)
    for (const method of methods) if (!reach.closures.has(method)) reach.closures.set(method, false);
  machine.budget.charge((values.length + reach.closures.size) >> 2);
  return reach;
}

function isReference({ kind }: Value): boolean {
  return kind === "unknown" || kind === "choice" || kind === "list" || kind === "object";
}

/** What a bound method writes to its receiver shows when it runs on its own. */
function partsOfCallable(callable: Exclude<Callable, { kind: "closure" }>): readonly (Value | undefined)[] {
  if (callable.kind === "native") return callable.holds;
  return callable.kind === "accessor" ? [callable.get, callable.set] : [callable.target];
}

/** Forgets all that code which has this value in hand could write. */
export function forget(machine: Machine, value: Value, by: Loss = "escape"): void {
  if (!isReference(value)) return;
  if (value.kind === "unknown" && !value.aliases && !value.formerly && !machine.stage?.standInFor(value)) return;
  const { cells, closures } = reachableFrom(
    machine,
    narrow(value, machine.path),
    (cell) => cell.goneIn === machine.activation && cell.losses.some(isCertainEscape),
  );
  for (const cell of cells) {
    forgetContainer(machine, cell, by);
    cell.goneIn = !hasClass(cell) && cell.losses.some(isCertainEscape) ? machine.activation : undefined;
  }
  for (const [closure, withResult] of closures) expose(machine, closure, withResult ? "result" : "called");
}

function isCertainEscape({ when, by }: Cell["losses"][number]): boolean {
  return when.length === 0 && by === "escape";
}

/** Forgets what a container holds, though the members themselves stay as they are. */
export function forgetContainer(machine: Machine, cell: Cell, by: Loss): void {
  const { losses, container } = cell;
  if (by === "escape" && machine.stage?.props.has(container)) return;
  if (hasClass(cell) && container.kind === "object") {
    for (const [key, { value }] of [...container.fields])
      if (!(value.kind === "unknown" && value.formerly) && !isBehaviour(machine, value)) forgetSlot(machine, cell, key);
  }
  const isLost = losses.some((loss) => loss.when.length === 0 && loss.by === by);
  // A function that runs on its own may run before the earlier loss, so its own counts too.
  if (isLost && cell.born >= machine.activation.start) return;
  machine.willWrite(cell, LOSSES[by], undefined, () => {
    cell.losses = losses;
  });
  if (isLost) return;
  cell.losses = [...losses, { when: losses.length < MAX_GUARDED_LOSSES ? machine.since(cell) : [], by }];
}

/** A function, or a library's object, which code that merely has its holder in hand is not taken to replace. */
export function isBehaviour(machine: Machine, value: Value): boolean {
  return optionsOf(value).every(
    ({ value: one }) => machine.callables.has(one) || machine.volatility.libraryObjects.has(one),
  );
}

/** Forgets one name, key or aspect of a container, into which `written` may have been put. */
export function forgetSlot(
  machine: Machine,
  owner: Owner,
  key: string,
  written: readonly Value[] = [],
  replace: (old: Value) => Value = (old) => obscure(old, written),
): void {
  const store = (old: Value, write: (value: Value) => void): void => {
    // Each further path on which it is forgotten would add alternatives, and slow down all that reaches it.
    const isTangled = old.kind === "choice" && old.options.length > MAX_GUARDED_LOSSES;
    if (isTangled) machine.within({ path: owner.path }, () => write(replace(old)));
    else write(replace(old));
  };
  if (owner.kind !== "cell") {
    const binding = owner.bindings.get(key);
    if (binding) store(boundValue(binding), (value) => rebind(machine, owner, key, value));
    return;
  }
  const { container } = owner;
  if (key === LOSSES.escape || key === LOSSES.change) {
    forgetContainer(machine, owner, key === LOSSES.escape ? "escape" : "change");
    for (const value of written) forget(machine, value);
  } else if (container.kind === "list")
    addItems(machine, container, [unseenItems(unproven(container.at, undefined, aliasesIn(written)))]);
  else if (key === OPENS) openObject(machine, container);
  else {
    const field = container.fields.get(key);
    store(field?.value ?? absent(container.at), (value) =>
      storeField(machine, owner, key, value, field?.keyAt ?? container.at, field?.entry),
    );
  }
}

/** Forgets each slot of these writes once. */
export function forgetWrites(machine: Machine, writes: readonly Write[]): void {
  const slots = new Map<Owner, Map<string, Value[]>>();
  for (const { owner, key, value } of writes) {
    const keys = slots.get(owner) ?? new Map<string, Value[]>();
    const values = keys.get(key) ?? [];
    slots.set(owner, keys.set(key, values));
    if (value) values.push(value);
  }
  for (const [owner, keys] of slots) for (const [key, values] of keys) forgetSlot(machine, owner, key, values);
}

/** Forgets the names of one scope, which may have come to hold a part of `others`. */
export function forgetNames(machine: Machine, scope: Scope, others: readonly Value[] = []): void {
  for (const name of scope.bindings.keys()) forgetSlot(machine, scope, name, others);
}

/** For code that reaches names by their text, such as `eval`. */
export function forgetScopes(machine: Machine, innermost: Scope): void {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    for (const [name, { value, pending, isConstant }] of [...scope.bindings]) {
      if (pending || isBehaviour(machine, value) || cellOf(machine, value)?.form === "class") continue;
      forget(machine, value);
      if (!isConstant) forgetSlot(machine, scope, name);
    }
  }
}

/** Something unknown, which may be any of the objects under `target`, has this key assigned. */
export function forgetKey(machine: Machine, target: Value, key: string): void {
  for (const cell of reachableFrom(machine, target).cells)
    if (cell.container.kind === "object") forgetSlot(machine, cell, key);
}

/** Forgets the slots of `owner` that functions write at times that we cannot tell. That is no write of the running code. */
export function allowForWrites(
  machine: Machine,
  owner: Owner,
  writes: ReadonlyMap<object, Slots>,
  site: object = owner.site,
): void {
  const slots = writes.get(site);
  if (!slots) return;
  const { displaced } = owner;
  const changedAt = owner.kind === "cell" ? owner.changedAt : 0;
  owner.displaced = undefined;
  machine.within({ path: owner.path, watchers: [], activation: { start: 0, mayRunFrom: [] } }, () => {
    for (const [key, objects] of slots) forgetSlot(machine, owner, key, [], (old) => orWritten(machine, old, objects));
  });
  owner.displaced = displaced;
  if (owner.kind !== "cell") return;
  owner.changedAt = changedAt;
  // Members may be added after any of the program's own, so no position is certain.
  if (writes === machine.volatility.anyTime && slots.has(GROWS)) (owner.container as Writable<Container>).open = true;
}

/** What a slot holds that others write too. One that only ever gets a library's objects, such as a client, holds one of them. */
export function orWritten(machine: Machine, value: Value, objects: readonly Value[] | undefined): Value {
  const own = optionsOf(value).map((option) => option.value);
  if (!objects?.length || !own.every((one) => isMissing(one) || machine.volatility.libraryObjects.has(one)))
    return obscure(value);
  const all = [...own, ...objects.filter(({ at }) => own.every((one) => one.at !== at))];
  const subject = {};
  return choose(
    value.at,
    all.map((one, index) => ({ value: one, when: [condition({ subject, equals: String(index), role: "unproven" })] })),
  );
}
