/** Copies values out of the running program, and back in. */
import { mapOptions, narrow } from "../values/choice";
import { areEntangled, beyond, compatible, condition, type Guard, isDefault } from "../values/guard";
import { walk } from "../values/read";
import type { Span } from "../values/source";
import {
  type Container,
  type Definite,
  type Field,
  type Item,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import { reachableFrom } from "./forget";
import { allocate, current, hasClass, isContainer } from "./heap";
import type { Machine } from "./machine";
import type { Cell } from "./state";
import { expose } from "./tasks";
import { traitsOf } from "./traits";

/** Constants can nest without end, and past this depth no rule has anything to say. */
const MAX_DEPTH = 120;

const ENTANGLED = condition({ role: "unproven" });

/** A value as it is now, which later changes leave alone. With `isHandedOver`, whoever gets it may call its functions. */
export function snapshot(machine: Machine, value: Value, isHandedOver = false): Value {
  return copy(machine, value, machine.path, (container) => current(machine, container), isHandedOver);
}

/** A container as it last was, whatever may have happened to it out of our sight. */
export function lastSeen(machine: Machine, container: Container): Value {
  return copy(machine, container, machine.cells.get(container)?.path ?? [], (same) => same, false);
}

/** Lets the program change a copy like a value of its own. `at` is the code that makes it. */
export function adopt(machine: Machine, root: Value, at?: Span): Value {
  const original = machine.originals.get(root);
  if (original) return original;
  walk(root, (value) => {
    if (!isContainer(value)) return true;
    if (machine.cells.has(value)) return false;
    allocate(machine, value, at ?? value.at);
    return true;
  });
  return root;
}

/** The unknown value that stands for an instance or class outside the program. */
export function handleOf(machine: Machine, cell: Cell): UnknownValue {
  cell.ghost ??= unproven(cell.container.at, undefined, [cell.container]);
  machine.originals.set(cell.ghost, cell.container);
  return cell.ghost;
}

function copy(
  machine: Machine,
  root: Value,
  path: Guard,
  resolve: (container: Container) => Value,
  isHandedOver: boolean,
): Value {
  const copies = new Map<Container, Value>();
  const beside = (when: Guard): Guard => (areEntangled(when, path) ? [...when, ENTANGLED] : when);
  function visit(live: Value, depth: number): Value {
    if (live.kind === "choice") {
      const value = mapOptions(narrow(live, path), (option, when) =>
        isDefault(when) && isEmpty(option) ? unknown(option.at) : visit(option, depth),
      );
      return value.kind === "choice"
        ? { ...value, options: value.options.map((one) => ({ ...one, when: beside(one.when) })) }
        : value;
    }
    if (isHandedOver && machine.callables.has(live))
      for (const closure of reachableFrom(machine, live).closures.keys()) expose(machine, closure, "called");
    const standIn = machine.stage?.standInFor(live);
    if (standIn) return visit(standIn, depth);
    if (!isContainer(live)) return live;
    const done = copies.get(live);
    if (done) return done;
    // What contains itself is unknown there.
    copies.set(live, unproven(live.at));
    const cell = machine.cells.get(live);
    const resolved = resolve(live);
    const { serializerName = "", attributesAreKeys } = traitsOf(live.at.file);
    const isOpaque =
      depth > MAX_DEPTH ||
      (live.kind === "object" &&
        live.fields.has(serializerName) &&
        machine.callables.has(live.fields.get(serializerName)?.value ?? live));
    const result =
      cell && hasClass(cell)
        ? (cell.sentAs ?? handleOf(machine, cell))
        : resolved !== live
          ? resolved
          : isOpaque
            ? unproven(live.at)
            : clone(live, depth + 1, attributesAreKeys);
    copies.set(live, result);
    return result;
  }
  function clone(live: Container, depth: number, leavesOutFunctions: boolean): Value {
    if (live.kind === "list") {
      const items: Item[] = [];
      for (const item of live.items)
        if (compatible(item.when, path))
          items.push({ value: visit(item.value, depth), when: beside(beyond(item.when, path)), entry: item.entry });
      return { kind: "list", at: live.at, items, open: live.open, layout: live.layout };
    }
    const fields = new Map<string, Field>();
    for (const [key, field] of live.fields) {
      const value = visit(field.value, depth);
      const callable = machine.callables.get(value);
      if (callable && callable.kind !== "accessor" && leavesOutFunctions)
        fields.set(key, { ...field, value: { kind: "absent", at: value.at } });
      else if (value.kind !== "absent" || live.open)
        fields.set(key, value === field.value ? field : { keyAt: field.keyAt, value, entry: field.entry });
    }
    const { at, open, layout, rewrite } = live;
    return rewrite ? { ...live, fields } : { kind: "object", at, fields, open, layout };
  }
  return visit(root, 0);
}

/** As a default, in `name or ""`, it only keeps the code from failing, and nothing shows that it is ever sent. */
function isEmpty(value: Definite): boolean {
  if (value.kind === "list") return value.items.length === 0;
  if (value.kind === "object") return value.fields.size === 0;
  return (value.kind === "string" || value.kind === "number") && !value.value;
}
