/** Lets a library look at functions and classes as the program's own libraries do: at signatures, annotations and fields. */
import type { Expression } from "../syntax/program";
import { getOrCompute } from "../values/memo";
import type { Span } from "../values/source";
import {
  impliedList,
  impliedObject,
  type ObjectValue,
  type StringValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import { invoke } from "./calls";
import { classMember } from "./classes";
import { evaluate } from "./expressions";
import { cellOf } from "./heap";
import { specimenOf } from "./instances";
import type { Machine } from "./machine";
import { readAttribute } from "./members";
import { detached } from "./modules";
import { readName, scopeOf } from "./names";
import { defaultOf } from "./parameters";
import { snapshot } from "./snapshot";
import type { ClassValue, Closure, Scope } from "./state";
import { qualifiedName } from "./unknowns";

/** All values that it gives are snapshots. */
export interface Reflection {
  /** Of a bound method, the receiver's parameter is left out. */
  functionOf(value: Value): FunctionView | undefined;
  /** A class in sight always gives the same view. */
  classOf(value: Value): ClassView | undefined;
  instanceOf(value: Value): { readonly class: ClassView; readonly fields: ObjectValue } | undefined;
  /** A type that the program has used as a value. */
  annotationOf(value: Value): Annotation;
  /** What a function gives, once it has been waited for. Whatever it writes is taken back. */
  resultOf(callback: Value, args?: readonly Value[]): Value;
}

export interface FunctionView {
  readonly at: Span;
  readonly name?: StringValue;
  readonly doc?: Value;
  readonly parameters: readonly ParameterView[];
}

export interface ParameterView {
  readonly name: string;
  readonly at: Span;
  readonly rest?: "positional" | "keywords";
  readonly only?: "position" | "keyword";
  readonly annotation?: Annotation;
  readonly fallback?: Value;
}

export interface ClassView {
  readonly at: Span;
  readonly name?: StringValue;
  readonly doc?: Value;
  readonly bases: readonly Value[];
  readonly keywords?: ObjectValue;
  readonly decorators: readonly Value[];
  readonly isDataclass: boolean;
  /** Its body has nothing but these members. */
  readonly isComplete: boolean;
  /** Its own assignments, declarations and nested classes, in order. */
  readonly fields: readonly {
    readonly name: string;
    readonly at: Span;
    readonly annotation?: Annotation;
    readonly value?: Value;
  }[];
  /** As its decorators leave them. */
  readonly methods: readonly { readonly name: string; readonly value: Value }[];
}

export type Annotation = { readonly at: Span } & (
  | { readonly kind: "value"; readonly value: Value }
  | { readonly kind: "applied"; readonly of: Annotation; readonly args: readonly Annotation[] }
  | { readonly kind: "union"; readonly members: readonly Annotation[] }
  /** A string, and what it refers to where it is read as the name of a type. */
  | { readonly kind: "text"; readonly value: StringValue; readonly resolved?: Annotation }
);

const MAX_ALIAS_DEPTH = 20;
const TYPE_NAME = /^[\p{L}_][\p{L}\d_]*$/u;

const reflections = new WeakMap<Machine, Reflection>();

export function reflectionOf(machine: Machine): Reflection {
  return getOrCompute(reflections, machine, () => {
    const views = new WeakMap<ClassValue, ClassView>();
    const viewOf = (self: ClassValue): ClassView => getOrCompute(views, self, () => classView(machine, self));
    const cellBehind = (value: Value): ReturnType<typeof cellOf> =>
      cellOf(machine, machine.originals.get(value.kind === "unknown" ? (value.sameAs ?? value) : value) ?? value);
    return {
      functionOf: (value) => functionView(machine, value, 0),
      classOf(value) {
        const cell = cellBehind(value);
        return cell?.form === "class" && cell.class ? viewOf(cell.class) : undefined;
      },
      instanceOf(value) {
        const cell = cellBehind(value);
        if (cell?.form !== "instance" || !cell.class || cell.container.kind !== "object") return undefined;
        const fields = snapshot(machine, { ...cell.container, open: cell.container.open || cell.losses.length > 0 });
        return {
          class: viewOf(cell.class),
          fields: fields.kind === "object" ? fields : impliedObject(value.at, {}, true),
        };
      },
      annotationOf: (value) => ofValue(machine, value, value.at, 0),
      resultOf: (callback, args = []) =>
        quietly(machine, machine.scope, () => {
          const { at } = callback;
          machine.budget.topUp();
          return snapshot(
            machine,
            invoke(machine, { at, callee: callback, args: impliedList(at, args), isAwaited: true }),
          );
        }),
    };
  });
}

/** Undefined for a class with none of `required`. A member that no class of its lineage declares or sets is left out. */
export function membersOfSpecimen(
  machine: Machine,
  self: ClassValue,
  required: readonly string[],
  keys: readonly string[],
): ObjectValue | undefined {
  const mentions = (key: string): boolean =>
    self.lineage.some(({ expression }) => expression.summary().keys.has(key) || expression.summary().names.has(key));
  if (!required.some(mentions)) return undefined;
  const { at } = self.expression;
  return quietly(machine, machine.scope, () => {
    machine.budget.topUp();
    const specimen = specimenOf(machine, self);
    const held = keys.filter((key) => specimen.fields.has(key) || classMember(self, key));
    return impliedObject(
      at,
      Object.fromEntries(held.map((key) => [key, snapshot(machine, readAttribute(machine, specimen, key, at))])),
    );
  });
}

/** Evaluates code that the program itself does not run here. */
function quietly<Result>(machine: Machine, scope: Scope, body: () => Result): Result {
  let result: Result | undefined;
  const context = { path: machine.path, muted: true, isDead: true };
  detached(
    machine,
    scope,
    machine.clock,
    () =>
      machine.tentatively(() => {
        result = body();
      }),
    context,
  );
  return result as Result;
}

function functionView(machine: Machine, value: Value, skipped: number): FunctionView | undefined {
  const callable = machine.callables.get(value);
  if (callable?.kind === "bound")
    return functionView(machine, callable.target, skipped + Number(callable.target.at.file.language === "python"));
  if (callable?.kind === "unbound") return functionView(machine, callable.target, skipped);
  const wrapped = callable?.kind === "native" ? callable.wraps : undefined;
  if (wrapped) return functionView(machine, wrapped, skipped);
  if (callable?.kind !== "closure") return undefined;
  const { closure } = callable;
  const { name, doc, parameters } = closure.expression.read();
  return {
    at: closure.expression.at,
    name,
    doc: doc && quietly(machine, closure.scope, () => evaluate(machine, doc)),
    parameters: parameters.slice(skipped).map(({ target, rest, only, annotation, fallback }) => ({
      name: target.kind === "name" ? target.name : "",
      at: target.at,
      rest,
      only,
      annotation: annotation && annotationOf(machine, annotation(), closure.scope),
      fallback: fallback && fallbackOf(machine, closure, fallback),
    })),
  };
}

function fallbackOf(machine: Machine, closure: Closure, fallback: Expression): Value {
  return quietly(machine, closure.scope, () =>
    snapshot(
      machine,
      closure.scope.traits.evaluatesDefaultsOnce ? defaultOf(machine, closure, fallback) : evaluate(machine, fallback),
    ),
  );
}

function classView(machine: Machine, self: ClassValue): ClassView {
  const { expression, declared } = self;
  const { name, doc, members } = expression.read();
  const scope = self.body ?? self.scope;
  const named = members.flatMap((member) => (member.place === "body" ? [] : [member]));
  const copied = (value: Value | undefined): Value | undefined => value && snapshot(machine, value);
  const keywords = copied(self.keywords);
  let fields: ClassView["fields"] | undefined;
  return {
    at: expression.at,
    name,
    doc: doc && quietly(machine, scope, () => evaluate(machine, doc)),
    bases: self.bases.map((base) => snapshot(machine, base)),
    keywords: keywords?.kind === "object" ? keywords : undefined,
    decorators: self.decorators,
    isDataclass: self.decorators.length > 0 && self.style === "record",
    isComplete: members.every(
      (member) =>
        member.place !== "body" || member.statements.every(({ kind }) => kind === "constant" || kind === "template"),
    ),
    get fields() {
      fields ??= named
        .filter(({ isMethod }) => !isMethod)
        .map(({ name: key, at, annotation, value, place }) => ({
          name: key,
          at,
          // A field with the name of its type does not hide that type.
          annotation: annotation && annotationOf(machine, annotation(), scope, key),
          value:
            place === "instance"
              ? value && quietly(machine, scope, () => copied(evaluate(machine, value)))
              : value && copied(declared.get(key)),
        }));
      return fields;
    },
    methods: named.flatMap(({ name: key, at, isMethod }) =>
      isMethod ? [{ name: key, value: declared.get(key) ?? unproven(at) }] : [],
    ),
  };
}

export function annotationOf(
  machine: Machine,
  expression: Expression,
  scope: Scope,
  hidden?: string,
  depth = 0,
): Annotation {
  const { at } = expression;
  const inner = (part: Expression): Annotation => annotationOf(machine, part, scope, hidden, depth);
  if (expression.kind === "operation" && expression.operator === "|")
    return { kind: "union", at, members: expression.operands.map(inner) };
  if (expression.kind === "member" && expression.isIndex) {
    const { key } = expression;
    return {
      kind: "applied",
      at,
      of: inner(expression.object),
      args: key.kind === "list" && key.form === "tuple" ? key.items.map(({ value }) => inner(value)) : [inner(key)],
    };
  }
  const where = expression.kind === "name" && expression.name === hidden && scope.parent ? scope.parent : scope;
  const value = quietly(machine, where, () => snapshot(machine, evaluate(machine, expression)));
  if (value.kind !== "string") return ofValue(machine, value, at, depth);
  return {
    kind: "text",
    at,
    value,
    get resolved() {
      if (!TYPE_NAME.test(value.value)) return undefined;
      const from =
        scopeOf(value.value, scope)?.kind === "class" && value.value === hidden && scope.parent ? scope.parent : scope;
      return ofValue(
        machine,
        quietly(machine, from, () => snapshot(machine, readName(machine, value.value, at))),
        at,
        depth,
      );
    },
  };
}

/** An alias of a type is read where it is written. */
function ofValue(machine: Machine, value: Value, at: Span, depth: number): Annotation {
  const written = machine.typeExpressions.get(value);
  if (!written) return { kind: "value", at, value };
  return depth < MAX_ALIAS_DEPTH
    ? annotationOf(machine, written.expression, written.scope, undefined, depth + 1)
    : { kind: "value", at, value: unknown(at) };
}

/** The types that a value so annotated may have, nothing aside. */
export function typesIn(annotation: Annotation): Value[] {
  if (annotation.kind === "value") return annotation.value.kind === "null" ? [] : [annotation.value];
  if (annotation.kind === "text") return annotation.resolved ? typesIn(annotation.resolved) : [unknown(annotation.at)];
  if (annotation.kind === "union") return annotation.members.flatMap(typesIn);
  const [generic] = typesIn(annotation.of);
  const name = generic && qualifiedName(generic)?.split(".").at(-1);
  const [first] = annotation.args;
  return name === "Union"
    ? annotation.args.flatMap(typesIn)
    : (name === "Optional" || name === "Annotated") && first
      ? typesIn(first)
      : typesIn(annotation.of);
}
