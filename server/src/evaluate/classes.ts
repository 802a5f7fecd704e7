/** Defining a class. Its own members, and those that its instances inherit, are objects like any other. */

import type { ClassExpression, Expression, NamedMember } from "../syntax/program";
import { COMPUTED_MEMBER } from "../syntax/program";
import type { Span } from "../values/source";
import { spanKey } from "../values/source";
import type { Definite, Value } from "../values/value";
import { computed, decide, type Outcomes, truthOf, unprovenTest } from "./conditions";
import { evaluate, evaluateAll, evaluateObject } from "./expressions";
import { forget } from "./forget";
import { closureOf, withAccessor } from "./functions";
import { cellOf, formOf, trackedCell } from "./heap";
import type { Machine } from "./machine";
import { boundValue, newScope, writeName } from "./names";
import { newObject, setField } from "./objects";
import type { ClassValue } from "./state";
import { runBlock } from "./statements";
import { expose } from "./tasks";
import type { Traits } from "./traits";
import { qualifiedName } from "./unknowns";

const MAX_LINEAGE = 16;

export function defineClass(machine: Machine, expression: ClassExpression): Value {
  const { at } = expression;
  const bases = evaluateAll(machine, expression.bases);
  const keywords = expression.keywords && evaluateObject(machine, expression.keywords);
  const { members, name } = expression.read();
  const statics = newObject(machine, at, "class");
  const prototype = machine.traits.hasClassScope ? statics : newObject(machine, at, "record", undefined, members);
  const scope = newScope(machine, "block", expression.read());
  const self: ClassValue = {
    expression,
    statics,
    prototype,
    bases,
    keywords,
    scope,
    lineage: [],
    declared: new Map(),
    decorators: [],
    methods: [],
    muted: machine.muted,
  };
  const parents = bases.flatMap((base) => cellOf(machine, base)?.class ?? []);
  self.lineage.push(self, ...linearize(parents));
  const kinds = bases.map((base) => cellOf(machine, base)?.class?.style ?? machine.library.standard.baseKind(base));
  self.style = kinds.find((kind) => kind !== undefined && kind !== "inert");
  trackedCell(machine, statics).class = self;
  scope.ownClass = self;
  machine.classes.push(self);
  machine.inScope(scope, () =>
    machine.traits.hasClassScope ? runClassBody(machine, self) : defineMembers(machine, self, name?.value),
  );
  noteOverrides(machine, self);
  // A base out of sight may call any of the methods, and the language itself calls some.
  const isOpen = hasUnseenBase(machine, self);
  for (const method of self.methods)
    if (isOpen || machine.traits.implicitMethod.test(method.name ?? "")) expose(machine, method, "called");
  if (isUnmodelled(machine, self)) forget(machine, statics);
  for (const base of self.lineage.slice(1)) {
    const inherited = base.methods.filter(
      (method) =>
        !method.home && method.name !== undefined && classMember(self, method.name) === classMember(base, method.name),
    );
    if (at.file === machine.entry.file) machine.waiting.push(...inherited.map((closure) => ({ closure, heir: self })));
  }
  return statics;
}

/** A class comes before its bases, and those in the order of their last mention. */
function linearize(parents: readonly ClassValue[]): ClassValue[] {
  const all = parents.flatMap((parent) => parent.lineage);
  return all.filter((one, index) => all.lastIndexOf(one) === index).slice(0, MAX_LINEAGE);
}

function evaluateMember(machine: Machine, { methods }: ClassValue, name: string, written: Expression): Value {
  const first = methods.length;
  const value = evaluate(machine, written);
  for (const method of methods.slice(first)) method.name = name;
  return value;
}

function runClassBody(machine: Machine, self: ClassValue): void {
  const { members } = self.expression.read();
  const body = newScope(machine, "class", members);
  self.body = body;
  machine.inScope(body, () => {
    for (const member of members) {
      if (member.place === "body") runBlock(machine, member.statements);
      else if (member.value)
        writeName(machine, member.name, evaluateMember(machine, self, member.name, member.value), "block");
    }
  });
  const places = new Map(
    members.flatMap((member) => (member.place === "body" ? [] : [[member.name, member.at] as const])),
  );
  for (const [name, binding] of body.bindings) {
    self.declared.set(name, boundValue(binding));
    setField(machine, self.statics, name, binding.value, places.get(name) ?? self.expression.at);
  }
}

function defineMembers(machine: Machine, self: ClassValue, name: string | undefined): void {
  const { statics, prototype, expression } = self;
  if (name) writeName(machine, name, statics, "const");
  const { members } = expression.read();
  const define = ({ name: key, value: written, at, place }: NamedMember): void => {
    const holder = place === "class" ? statics : prototype;
    const value = written ? evaluateMember(machine, self, key, written) : ({ kind: "absent", at } as const);
    const closure = closureOf(machine, value);
    if (closure && place === "class") closure.home = statics;
    self.declared.set(key, value);
    setField(machine, holder, key, withAccessor(machine, value, holder.fields.get(key)?.value), at);
  };
  for (const member of members) if (member.place !== "body" && member.isMethod) define(member);
  if (members.every((member) => member.place === "instance" || (member.place !== "body" && member.isMethod))) return;
  machine.inScope(newScope(machine, "block", members), () => {
    writeName(machine, "this", statics, "const");
    for (const member of members) {
      if (member.place === "body") runBlock(machine, member.statements);
      else if (member.place === "class" && !member.isMethod) define(member);
    }
  });
}

/** What a subclass declares is not known in the methods of its bases, when those run on their own. */
function noteOverrides(machine: Machine, self: ClassValue): void {
  const names = self.expression
    .read()
    .members.flatMap((member) =>
      member.place === "body" || member.name === machine.traits.constructorName ? [] : [member.name],
    );
  for (const base of self.lineage.slice(1))
    for (const name of names) machine.volatility.noteCallersWrite(base.expression.summary, name);
}

/** The member that instances of a class inherit, looking in `lineage`. */
export function classMember(
  self: ClassValue,
  name: string,
  lineage: readonly ClassValue[] = self.lineage,
): Value | undefined {
  for (const { prototype } of lineage) {
    const field = prototype.fields.get(name);
    if (field) return field.value;
  }
  return undefined;
}

export function unseenBaseOf(machine: Machine, self: ClassValue): Value | undefined {
  return self.lineage
    .flatMap(({ bases }) => bases)
    .find((base) => !cellOf(machine, base)?.class && machine.library.standard.baseKind(base) !== "inert");
}

export function hasUnseenBase(machine: Machine, self: ClassValue): boolean {
  const base = unseenBaseOf(machine, self);
  return base !== undefined && machine.library.standard.baseKind(base) === undefined;
}

/** It changes how attributes or instances work. */
export function isUnmodelled(machine: Machine, { lineage, scope, style }: ClassValue): boolean {
  const isPlainKind = (metaclass: Value | undefined): boolean =>
    !metaclass || machine.library.standard.baseKind(metaclass) === "inert";
  // An enum's member stands for its value, unless the enum has a say in what becomes of it or the value is false.
  const isMeta = ([name, value]: [string, Value]): boolean =>
    scope.traits.metaMembers.includes(name) ||
    (style === "enum" && (name.startsWith("_") || ("value" in value && !value.value)));
  return (
    lineage.length > MAX_LINEAGE ||
    sharesPrivateName(lineage, scope.traits) ||
    lineage.some(
      ({ declared, keywords }) => [...declared].some(isMeta) || !isPlainKind(keywords?.fields.get("metaclass")?.value),
    )
  );
}

/** Each class has its own member under such a name, where we keep only one. */
function sharesPrivateName(lineage: readonly ClassValue[], { privateName }: Traits): boolean {
  if (lineage.length < 2) return false;
  const all = lineage.flatMap(({ expression, declared }) =>
    [...new Set([...declared.keys(), ...expression.summary().keys])].filter((key) => privateName.test(key)),
  );
  return new Set(all).size < all.length;
}

const BUILTIN_TYPES: Readonly<Record<string, string>> = {
  str: "string",
  bool: "boolean",
  list: "array",
  Array: "array",
  tuple: "tuple",
  set: "set",
  Set: "set",
  dict: "dictionary",
  Map: "dictionary",
};

export function isInstanceOf(machine: Machine, value: Value, type: Value, at: Span): Outcomes {
  const types = type.kind === "list" ? type.items.map((item) => item.value) : [type];
  return decide(machine, value, (one) => {
    if (one.kind === "unknown")
      return machine.volatility.libraryObjects.has(one)
        ? unprovenTest(one)
        : truthOf(
            machine,
            // The type is no input, so a value that is none gives no free test.
            computed(machine, `instanceof ${types.map((each) => nameOfType(machine, each))}`, at, [one]),
          );
    const answers = types.map((each) => isOfType(machine, one, each));
    return answers.includes(true) || (answers.includes(undefined) && unprovenTest(one));
  });
}

function nameOfType(machine: Machine, type: Value): string {
  return qualifiedName(type) ?? spanKey(cellOf(machine, type)?.class?.expression.at ?? type.at);
}

function isOfType(machine: Machine, value: Definite, type: Value): boolean | undefined {
  const [cell, wanted] = [cellOf(machine, value), cellOf(machine, type)?.class];
  const own = cell?.form === "instance" ? cell.class : undefined;
  // An abstract base or a protocol also takes classes that do not derive from it.
  const isAbstract =
    wanted?.keywords !== undefined || wanted?.bases.some((base) => machine.library.standard.baseKind(base) === "inert");
  if (wanted && own && isAbstract && !own.lineage.includes(wanted)) return undefined;
  if (wanted)
    return wanted.style === "enum" ||
      wanted.declared.has(COMPUTED_MEMBER) ||
      isUnmodelled(machine, wanted) ||
      (!own && cell?.form === "record" && cell.container.open)
      ? undefined
      : (own?.lineage.includes(wanted) ?? false);
  const kind = BUILTIN_TYPES[qualifiedName(type) ?? ""];
  const isInstance = kind === undefined ? machine.stage?.props.get(value)?.isInstance : undefined;
  if (isInstance) return isInstance(qualifiedName(type) ?? "");
  if (kind === undefined || (own && unseenBaseOf(machine, own)))
    return value.kind === "null" && kind === undefined ? false : undefined;
  return (formOf(machine, value) ?? value.kind) === kind;
}
