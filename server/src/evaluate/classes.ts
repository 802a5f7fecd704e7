/** Classes. Methods are checked with one specimen instance, built with unknown arguments. */
import {
  type Assignment,
  type ClassExpression,
  CONSTRUCTOR,
  type Expression,
  type FunctionExpression,
} from "../syntax/program";
import { causesOfName, mapOptions } from "../values/choice";
import { getOrCompute } from "../values/memo";
import { contains, type Span } from "../values/source";
import { type Field, impliedList, impliedObject, type ObjectValue, unknown, type Value } from "../values/value";
import { withDefault } from "./conditions";
import { evaluate } from "./expressions";
import { defineFunction, enter, follow } from "./functions";
import { allocate } from "./heap";
import { blurInstance, lose } from "./losses";
import type { Arguments, ClassValue, Closure, Machine } from "./machine";
import { asIfAtStart } from "./modules";
import { newScope, writeName } from "./names";
import { setField } from "./objects";
import { mayBuildRequest, showsSigns } from "./relevance";
import { obscure } from "./unknowns";

const MAX_LINEAGE = 16;

/**
 * Leaves a class at the top of a file unread until its name is used, unless it shows a sign of Claude or may override
 * something in a class that does. It waits like a function, in case it names something that turns out to matter.
 */
export function deferClass(machine: Machine, { target, value: expression, scope: how }: Assignment): boolean {
  const { scope } = machine;
  const isAtTop = scope.kind === "module" && machine.path.length === 0 && !machine.frame.closure;
  if (expression.kind !== "class" || target.kind !== "name" || !isAtTop || scope.bindings.has(target.name))
    return false;
  const isOwn = scope.file === machine.entry.file;
  const mayOverride = (base: Expression): boolean => base.kind !== "name" || scope.bindings.has(base.name);
  if (isOwn && (showsSigns(expression.at) || expression.bases.some(mayOverride))) return false;
  const define = (): Value => asIfAtStart(machine, scope, () => defineClass(machine, expression));
  writeName(machine, target.name, unknown(expression.at), how, define);
  defineFunction(machine, waker(expression, target));
  return true;
}

const wakers = new WeakMap<ClassExpression, FunctionExpression>();

/** A function with the class's text, which does nothing but use its name. */
function waker(expression: ClassExpression, name: Expression): FunctionExpression {
  return getOrCompute(wakers, expression, () => ({
    kind: "function",
    at: expression.at,
    read: () => ({ parameters: [], body: [name] }),
  }));
}

export function defineClass(machine: Machine, expression: ClassExpression): Value {
  const value = unknown(expression.at);
  const { members } = expression.read();
  const self: ClassValue = {
    expression,
    bases: expression.bases.map((base) => evaluate(machine, base)),
    methods: new Map(),
    fields: new Map(),
  };
  machine.classes.set(value, self);
  // A field's initialiser sees the fields before it: by name in Python, through `this` elsewhere.
  const soFar = allocate(machine, impliedObject(expression.at, {}, true), members);
  const bodyScope = newScope(machine, "block", members);
  for (const { name, at, value: written } of members) {
    if (written?.kind === "function") {
      const closure = machine.closures.get(
        defineFunction(machine, written.role || machine.isPython ? written : asMethod(written), self),
      );
      if (closure) self.methods.set(name, closure);
      continue;
    }
    const initial =
      written &&
      machine.inScope(bodyScope, () => {
        writeName(machine, "this", soFar, "const");
        const result = evaluate(machine, written);
        if (machine.isPython && name) writeName(machine, name, result, "block");
        return result;
      });
    if (!name) continue;
    self.fields.set(name, { at, value: initial });
    if (initial) setField(machine, soFar, name, initial, at);
  }
  self.specimen = instantiate(machine, self, undefined, expression.at);
  markOverrides(machine, self);
  return value;
}

const asMethods = new WeakMap<object, Closure["expression"]>();

/** An arrow function in a field keeps the instance as `this`, as a method does. */
function asMethod(arrow: Closure["expression"]): Closure["expression"] {
  return getOrCompute(asMethods, arrow, () => ({ ...arrow, role: "method" }));
}

/** Without `call`, builds the specimen. */
export function instantiate(machine: Machine, self: ClassValue, call: Arguments | undefined, at: Span): ObjectValue {
  const lineage = lineageOf(machine, self);
  const instance = allocate(
    machine,
    { kind: "object", at, fields: new Map<string, Field>(), open: true },
    self.expression,
  );
  const cell = machine.cells.get(instance);
  const foreignBase = lineage.flatMap((one) => one.bases).find((base) => !machine.classes.has(base));
  if (cell)
    Object.assign(cell, {
      instanceOf: self,
      sentAs: call && foreignBase?.kind === "unknown" ? machine.library.instanceOf(foreignBase, at) : undefined,
    });

  const isRecord = lineage.some((one) => one.expression.read().isRecord);
  const takesDefaults =
    call !== undefined &&
    !call.keywords?.open &&
    call.args.items.every((item) => item.when.length === 0) &&
    !lineage.some((one) => one.expression.read().isSettings);
  const fields = new Map(lineage.toReversed().flatMap((one) => [...one.fields]));
  for (const [position, [name, field]] of [...fields].entries()) {
    const given = isRecord ? (call?.keywords?.fields.get(name)?.value ?? call?.args.items[position]?.value) : undefined;
    const initial =
      field.value && isRecord && !takesDefaults
        ? withDefault(unknown(field.at, causesOfName(name)), field.value, () => false)
        : field.value;
    const value =
      given && initial ? mapOptions(given, (one) => (one.kind === "absent" ? initial : one)) : (given ?? initial);
    if (value) setField(machine, instance, name, value, field.at);
  }

  if (lineage.some((one) => one.expression.read().validates)) blurInstance(machine, instance);
  const initialiser = findMethod(machine, self, CONSTRUCTOR);
  const isOwn = initialiser && self.expression.at.file === machine.entry.file;
  if (isOwn && !call && (showsSigns(self.expression.at) || mayBuildRequest(machine, initialiser))) {
    initialiser.settled = true;
    const { path, frame } = machine;
    enter(
      machine,
      { closure: initialiser, depth: frame.depth, caller: frame.caller, exits: [] },
      initialiser,
      undefined,
      instance,
    );
    Object.assign(machine, { path, frame });
  } else if (!isRecord && !(call && initialiser && follow(machine, initialiser, call, at, instance))) {
    for (const input of [call?.args, call?.keywords]) if (input) lose(machine, input, "escape");
    for (const [name, field] of initialiser ? [...instance.fields] : [])
      setField(machine, instance, name, obscure(field.value), field.keyAt);
  }
  // Only the specimen must allow for subclasses.
  const overridden = call ? [] : (machine.volatile.get(self.expression.at) ?? []);
  for (const name of [
    ...overridden,
    ...[...instance.fields.keys()].filter((key) => isChangedElsewhere(machine, lineage, key)),
  ]) {
    const field = instance.fields.get(name);
    setField(machine, instance, name, obscure(field?.value ?? unknown(at)), field?.keyAt ?? at);
  }
  return instance;
}

function isChangedElsewhere(machine: Machine, lineage: readonly ClassValue[], name: string): boolean {
  return lineage.some(({ expression }) => machine.volatile.get(expression)?.has(name));
}

/** What a subclass sets or overrides is not known in the methods of its bases. */
function markOverrides(machine: Machine, self: ClassValue): void {
  const { at } = self.expression;
  const assigned = [...(self.specimen?.fields ?? [])]
    .filter(([, field]) => contains(at, field.keyAt.file, field.keyAt.start))
    .map(([name]) => name);
  for (const base of lineageOf(machine, self).slice(1)) {
    for (const name of [...assigned, ...self.methods.keys()]) {
      const isKnown = base.specimen?.fields.has(name) || findMethod(machine, base, name);
      if (isKnown && name !== CONSTRUCTOR) machine.markVolatile(base.expression.at, name);
    }
  }
}

/** A method or getter of an instance. */
export function instanceMember(machine: Machine, instance: ObjectValue, name: string, at: Span): Value | undefined {
  const owner = machine.cells.get(instance)?.instanceOf;
  const method = owner && findMethod(machine, owner, name);
  if (!method) return undefined;
  return method.expression.role === "getter"
    ? follow(machine, method, { args: impliedList(at, []) }, at, instance)
    : bound(machine, method, instance);
}

/** A field or method read from the class itself. */
export function classMember(machine: Machine, value: Value, name: string): Value | undefined {
  const self = machine.classes.get(value);
  if (!self) return undefined;
  const method = findMethod(machine, self, name);
  if (method)
    return method.expression.role === "static" || !machine.isPython ? bound(machine, method, self.specimen) : undefined;
  const lineage = lineageOf(machine, self);
  const field = lineage.map((one) => one.fields.get(name)?.value).find((found) => found !== undefined);
  return isChangedElsewhere(machine, lineage, name) ? undefined : field;
}

/** The method that `super` reaches from the running one. */
export function inheritedMethod(machine: Machine, name: string): Closure | undefined {
  const owner = machine.frame.closure?.owner;
  return (
    owner &&
    lineageOf(machine, owner)
      .slice(1)
      .map((base) => base.methods.get(name))
      .find((method) => method !== undefined)
  );
}

function bound(machine: Machine, method: Closure, self: Value | undefined): Value {
  const value = unknown(method.expression.at);
  machine.closures.set(value, { ...method, self });
  return value;
}

function findMethod(machine: Machine, self: ClassValue, name: string): Closure | undefined {
  return lineageOf(machine, self)
    .map((one) => one.methods.get(name))
    .find((method) => method !== undefined);
}

/** The class, then those of its bases that we can see. */
function lineageOf(machine: Machine, self: ClassValue): ClassValue[] {
  const lineage = new Set([self]);
  for (const one of lineage)
    for (const base of lineage.size < MAX_LINEAGE ? one.bases : []) lineage.add(machine.classes.get(base) ?? self);
  return [...lineage];
}
