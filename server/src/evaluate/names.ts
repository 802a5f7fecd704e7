/** Scopes, and the names in them. */

import type { Assignment } from "../syntax/program";
import { namedMembersOf } from "../syntax/walk";
import { overwrite } from "../values/choice";
import type { Span } from "../values/source";
import { unknown, type Value } from "../values/value";
import { orWritten } from "./forget";
import { current, noteDisplaced, noteRead, noteStored, unlessDisplaced } from "./heap";
import type { Machine } from "./machine";
import { implicitName } from "./modules";
import type { Binding, Owner, Pending, Scope } from "./state";

/** The name of a method's receiver. Where `this` is no keyword, no name of the program's clashes with it either. */
export function receiverName(machine: Machine): string {
  return machine.traits.passesReceiver ? "\0receiver" : "this";
}

export function newScope(machine: Machine, kind: Scope["kind"], site: object, parent: Scope = machine.scope): Scope {
  const { path, frame } = machine;
  const scope: Scope = {
    site,
    born: ++machine.clock,
    path,
    frame,
    kind,
    parent,
    file: parent.file,
    traits: parent.traits,
    bindings: new Map(),
  };
  machine.owners.push(scope);
  return scope;
}

/** The names of a class's body are not in sight of the functions and comprehensions in it. */
export function outsideClass(scope: Scope): Scope {
  return (scope.kind === "class" && scope.parent) || scope;
}

export function scopeOf(name: string, from: Scope | undefined): Scope | undefined {
  let scope = from;
  while (scope && !scope.bindings.has(name))
    scope = scope.nonlocals?.get(name) ? enclosing(scope, "module") : scope.parent;
  return scope;
}

export function readName(machine: Machine, name: string, at: Span): Value {
  const own =
    machine.scope.kind === "class" && !machine.scope.bindings.has(name) ? machine.scope.parent?.ownClass : undefined;
  // Until a class's body has bound one of its names, that is the module's.
  const isUnbound = own && namedMembersOf(own.expression).some((member) => member.name === name && member.value);
  const scope = scopeOf(name, isUnbound ? enclosing(machine.scope, "module") : machine.scope);
  const binding = scope?.bindings.get(name);
  if (!scope || !binding) {
    return (
      implicitName(machine, enclosing(machine.scope, "module"), name) ??
      machine.remember("globals", name, () => {
        const global = unknown(at, undefined, { kind: "global", name });
        // Any module may have put something there.
        global.isUnproven = machine.traits.globalObjects.includes(name);
        return global;
      })
    );
  }
  return readBinding(machine, scope, name, binding);
}

export function readBinding(machine: Machine, scope: Scope, name: string, binding: Binding): Value {
  noteRead(machine, scope, name);
  return current(machine, unlessDisplaced(machine, scope, name, boundValue(binding)));
}

export function boundValue(binding: Binding): Value {
  const { pending } = binding;
  if (pending) {
    binding.pending = undefined;
    binding.value = pending.resolve();
  }
  return binding.value;
}

export function writeName(
  machine: Machine,
  name: string,
  value: Value,
  how: Assignment["scope"],
  pending?: Pending,
): void {
  const scope = targetScope(machine, name, how);
  const existing = scope.bindings.get(name);
  noteStored(machine, value, name);
  if (existing && existing.value === value) return;
  if (existing) {
    // An import under a condition or a `try` is there to cope with a missing package, not to choose a value.
    if (existing.pending?.imported && value.kind === "null" && machine.since(scope).length > 0) return;
    noteSharing(machine, scope, value);
    rebind(machine, scope, name, asStored(machine, scope, name, pending ? pending.resolve() : value));
    return;
  }
  // Where a name gets no first value at all, the code cannot go on to use it, so the first one needs no guard.
  machine.willWrite(scope, name, value, () => scope.bindings.delete(name));
  scope.bindings.set(name, {
    value: asStored(machine, scope, name, value),
    pending,
    isConstant: how === "const",
  });
}

/** Gives a name that exists a new value on the current path. */
export function rebind(machine: Machine, scope: Scope, name: string, value: Value): void {
  const binding = scope.bindings.get(name);
  if (!binding) return;
  const old = boundValue(binding);
  const restore = noteDisplaced(machine, scope, name, old);
  machine.willWrite(scope, name, value, () => {
    binding.value = old;
    restore();
  });
  binding.value = overwrite(old, value, machine.since(scope));
}

/** What a slot holds once `value` is put there. The only function that changes it at any time still sees what it writes itself. */
export function asStored(machine: Machine, owner: Owner, key: string, value: Value): Value {
  const slots = machine.volatility.anyTime.get(owner.site);
  const writer = owner.born < machine.activation.start ? machine.activation.task?.closure : undefined;
  return slots?.has(key) && !machine.volatility.isOnlyWriter(owner.site, key, writer)
    ? orWritten(machine, value, slots.get(key))
    : value;
}

/** Other functions get at what a function leaves in an older slot, though they will not know what it is. */
export function noteSharing(machine: Machine, owner: Owner, value: Value): void {
  if (owner.born < machine.activation.start && !machine.isDead) machine.activation.shared?.push(value);
}

function targetScope({ scope }: Machine, name: string, how: Assignment["scope"]): Scope {
  if (how === "const" || how === "block") return scope;
  const own = enclosing(scope, "function");
  const isModules = own.nonlocals?.get(name);
  if (how === "function" && isModules === undefined) return own;
  return (isModules ? undefined : scopeOf(name, how === "function" ? own.parent : scope)) ?? enclosing(scope, "module");
}

/** A class's body binds names as a function does. */
export function enclosing(scope: Scope, kind: "function" | "module"): Scope {
  let found = scope;
  while (found.parent && (kind === "module" || found.kind === "block")) found = found.parent;
  return found;
}
