/** Lists and objects that the program can change. */
import { mapOptions, narrow } from "../values/choice";
import { compatible } from "../values/guard";
import { getOrAdd } from "../values/memo";
import { type Container, unproven, type Value } from "../values/value";
import { allowForWrites, forgetContainer } from "./forget";
import type { Machine } from "./machine";
import type { Cell, Form, Owner } from "./state";
import { aliasesIn, obscure } from "./unknowns";

export function isContainer(value: Value): value is Container {
  return value.kind === "list" || value.kind === "object";
}

export function cellOf(machine: Machine, value: Value): Cell | undefined {
  return isContainer(value) ? machine.cells.get(value) : undefined;
}

/** For a container that the evaluator has made itself. */
export function trackedCell(machine: Machine, container: Container | undefined): Cell {
  const cell = container && machine.cells.get(container);
  if (!cell) throw new Error("a container is not tracked");
  return cell;
}

export function formOf(machine: Machine, value: Value): Form | undefined {
  return cellOf(machine, value)?.form ?? (isContainer(value) ? plainForm(machine, value) : undefined);
}

/** An instance or a class. Once forgotten it keeps its methods, and only its fields are unknown. */
export function hasClass(cell: Cell | undefined): boolean {
  return cell?.form === "instance" || cell?.form === "class";
}

function plainForm(machine: Machine, { kind }: Container): Form {
  return kind === "list" ? "array" : machine.traits.attributesAreKeys ? "record" : "dictionary";
}

/** Starts to track a new list or object. */
export function allocate<Kind extends Container>(
  machine: Machine,
  container: Kind,
  site: object,
  form: Form = plainForm(machine, container),
): Kind {
  const { path, frame } = machine;
  const cell: Cell = {
    kind: "cell",
    container,
    form,
    site,
    born: ++machine.clock,
    path,
    frame,
    losses: [],
    changedAt: 0,
    displaced: undefined,
    allowsForCalls: false,
    goneIn: undefined,
    ghost: undefined,
    label: undefined,
    annotation: undefined,
    source: undefined,
    keys: undefined,
    class: undefined,
    base: undefined,
    sentAs: undefined,
    isRetyped: false,
  };
  machine.cells.set(container, cell);
  machine.owners.push(cell);
  allowForWrites(machine, cell, machine.volatility.anyTime);
  return container;
}

/** A value as it is on the current path. */
export function current(machine: Machine, value: Value): Value {
  if (value.kind === "choice") {
    const narrowed = narrow(value, machine.path);
    if (narrowed.kind !== "choice") return current(machine, narrowed);
    const hasLost = narrowed.options.some((option) => current(machine, option.value) !== option.value);
    return hasLost ? mapOptions(narrowed, (option) => current(machine, option)) : narrowed;
  }
  const cell = cellOf(machine, value);
  if (!cell) return orStandIn(machine, value);
  noteRead(machine, cell);
  if (hasClass(cell) || !isForgotten(machine, cell)) return value;
  cell.ghost ??= obscure(value, [value]);
  return orStandIn(machine, cell.ghost);
}

function orStandIn(machine: Machine, value: Value): Value {
  const standIn = machine.stage?.standInFor(value);
  return standIn ? current(machine, standIn) : value;
}

export function noteRead(machine: Machine, owner: Owner, name?: string): void {
  if (!machine.isScouting) machine.volatility.noteRead(owner.site, owner.born < machine.activation.start, name);
}

function isForgotten(machine: Machine, cell: Cell): boolean {
  return isStale(machine, cell.born, cell.changedAt) || cell.losses.some((loss) => compatible(loss.when, machine.path));
}

/** The running function may have run before this change, as well as after it. */
export function isStale({ activation: { mayRunFrom, start } }: Machine, born: number, changedAt: number): boolean {
  return changedAt <= start && mayRunFrom.some((time) => born < time && time < changedAt);
}

/** Call it when a slot loses the value `old`. It gives the way to take that back. */
export function noteDisplaced(machine: Machine, owner: Owner, key: string, old: Value | undefined): () => void {
  owner.displaced ??= new Map();
  const record = getOrAdd(owner.displaced, key, () => ({ at: 0, values: [] }));
  const [at, count] = [record.at, record.values.length];
  record.at = ++machine.clock;
  if (old && aliasesIn([old])) record.values.push(old);
  return () => {
    record.at = at;
    record.values.length = count;
  };
}

/** What a slot holds, unless the running function may have run while it held something else. */
export function unlessDisplaced(machine: Machine, owner: Owner, key: string, value: Value): Value {
  const record = owner.displaced?.get(key);
  return record && isStale(machine, owner.born, record.at) ? obscure(value, record.values) : value;
}

/** Call it for a value that is put under a name or key. */
export function noteStored(machine: Machine, value: Value, name?: string): void {
  if (value.kind === "choice") for (const option of value.options) noteStored(machine, option.value, name);
  const cell = cellOf(machine, value);
  if (cell) cell.label ??= name;
  if (cell?.form === "view") {
    cell.ghost ??= unproven(value.at, undefined, [cell.container, ...(cell.source ? [cell.source] : [])]);
    forgetContainer(machine, cell, "change");
  }
}

export function markCopied(machine: Machine, container: Container): void {
  const cell = machine.cells.get(container);
  if (cell) machine.copied.add(cell.site);
}
