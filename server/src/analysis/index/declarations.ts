/** What following a value needs to know of the project's functions and classes. */

import { traitsOf } from "../../evaluate/traits";
import type { CallExpression, Expression, FunctionExpression, Pattern } from "../../syntax/program";
import { namedMembersOf } from "../../syntax/walk";
import type { Span } from "../../values/source";
import type { Expressions } from "./expressions";
import { type Occurrence, stringOf, variableNamed } from "./outline";

export interface Taker {
  readonly target: Pattern;
  readonly fallback?: Expression;
  readonly rest?: string;
  /** A place inside the function, from which the parameter's name is seen. */
  readonly place: Occurrence;
}

interface Member {
  readonly name: string;
  readonly at: Span;
  readonly value?: Expression;
}

/** Empty for a function that does nothing with them. */
export function parametersOf(expressions: Expressions, fn: FunctionExpression): Taker[] {
  const place = expressions.occurrencesIn(fn.at.file.path).find(({ parent }) => parent?.node === fn);
  if (!place) return [];
  return fn.read().parameters.map(({ target, fallback, rest }) => ({ target, fallback, rest, place }));
}

/** That of the function or method, as it is written. */
export function calledName({ callee }: CallExpression): string | undefined {
  return callee.kind === "member" ? stringOf(callee.key) : callee.kind === "name" ? callee.name : undefined;
}

/** The parameters of each function or constructor of the project that a call may run. */
export function functionsCalled(expressions: Expressions, call: Occurrence, { callee }: CallExpression): Taker[][] {
  const values = expressions.names.variableOf({ ...call, node: callee })?.values.map(({ node }) => node) ?? [];
  const constructors = values.flatMap(membersOf).filter(({ name, at }) => name === traitsOf(at.file).constructorName);
  return [
    ...values.flatMap((node) => (node.kind === "function" ? [parametersOf(expressions, node)] : [])),
    ...parametersOfMethods(expressions, constructors),
  ];
}

/** The same for the methods of this file that have the name of the one that is called. */
export function methodsCalled(expressions: Expressions, { scope }: Occurrence, { callee }: CallExpression): Taker[][] {
  const name = callee.kind === "member" ? stringOf(callee.key) : undefined;
  return name === undefined
    ? []
    : parametersOfMethods(expressions, membersNamed(expressions.occurrencesIn(scope.source.path), name));
}

function parametersOfMethods(expressions: Expressions, methods: readonly Member[]): Taker[][] {
  return methods.flatMap(({ value, at }) =>
    value?.kind === "function"
      ? [parametersOf(expressions, value).slice(traitsOf(at.file).passesReceiver ? 1 : 0)]
      : [],
  );
}

/** Undefined for a function that has no name to look for. */
export function usesOfFunction(expressions: Expressions, fn: Occurrence): readonly Occurrence[] | undefined {
  const name = memberNameOf(fn);
  if (name !== undefined) return expressions.readsOfAttribute(name, fn.scope.source.path);
  const outer = fn.parent?.node;
  const variable =
    outer?.kind === "assign" && outer.target.kind === "name" && variableNamed(outer.target.name, fn.scope);
  return variable ? expressions.readsOf(variable) : undefined;
}

/** The name of the class's member that has this value. */
export function memberNameOf({ node, parent }: Occurrence): string | undefined {
  return parent && membersOf(parent.node).find(({ value }) => value === node)?.name;
}

export function declarationsOfMember(occurrences: readonly Occurrence[], name: string): Span[] {
  return membersNamed(occurrences, name).map(({ at }) => at);
}

/** The patterns that take a member of this name out of an object, as in `const { tools } = this`. */
export function takersOfMember(occurrences: readonly Occurrence[], name: string): Taker[] {
  return occurrences.flatMap((place) =>
    place.node.kind === "assign" && place.node.target.kind === "parts"
      ? place.node.target.parts.filter(({ key }) => stringOf(key) === name).map(({ target }) => ({ target, place }))
      : [],
  );
}

function membersNamed(occurrences: readonly Occurrence[], name: string): Member[] {
  return occurrences.flatMap(({ node }) => membersOf(node)).filter((member) => member.name === name);
}

function membersOf(node: Expression): readonly Member[] {
  return node.kind === "class" ? namedMembersOf(node) : [];
}
