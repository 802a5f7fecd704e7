/** What following a value needs to know of the project's functions and classes. */

import { traitsOf } from "../../evaluate/traits";
import type { CallExpression, Expression, FunctionExpression, Pattern } from "../../syntax/program";
import { namedMembersOf } from "../../syntax/walk";
import type { Span } from "../../values/source";
import { type Occurrence, stringOf, variableNamed } from "../index/outline";
import type { Places } from "./places";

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
export function parametersOf(places: Places, fn: FunctionExpression): Taker[] {
  const place = places.occurrencesIn(fn.at.file.path).find(({ parent }) => parent?.node === fn);
  if (!place) return [];
  return fn.read().parameters.map(({ target, fallback, rest }) => ({ target, fallback, rest, place }));
}

/** The parameters of each function of the project that a call may run. A method is found by its name, in this file. */
export function receiversOf(places: Places, call: Occurrence, { callee }: CallExpression): Taker[][] {
  const values = places.names.variableOf({ ...call, node: callee })?.values.map(({ node }) => node) ?? [];
  const methodName = values.length === 0 && callee.kind === "member" ? stringOf(callee.key) : undefined;
  const methods =
    methodName === undefined
      ? values.flatMap(membersOf).filter(({ name, at }) => name === traitsOf(at.file).constructorName)
      : membersNamed(places.occurrencesIn(call.scope.source.path), methodName);
  const takersOf = (node: Expression | undefined, isMethod: boolean): Taker[][] =>
    node?.kind === "function"
      ? [parametersOf(places, node).slice(isMethod && traitsOf(node.at.file).passesReceiver ? 1 : 0)]
      : [];
  return [...values.flatMap((node) => takersOf(node, false)), ...methods.flatMap(({ value }) => takersOf(value, true))];
}

/** Undefined for a function that has no name to look for. */
export function usesOfFunction(places: Places, fn: Occurrence): readonly Occurrence[] | undefined {
  const name = memberNameOf(fn);
  if (name !== undefined) return places.readsOfAttribute(name, fn.scope.source.path);
  const outer = fn.parent?.node;
  const variable =
    outer?.kind === "assign" && outer.target.kind === "name" && variableNamed(outer.target.name, fn.scope);
  return variable ? places.readsOf(variable) : undefined;
}

/** The name of the class's member that has this value. */
export function memberNameOf({ node, parent }: Occurrence): string | undefined {
  return parent && membersOf(parent.node).find(({ value }) => value === node)?.name;
}

export function declarationsOfMember(occurrences: readonly Occurrence[], name: string): Span[] {
  return membersNamed(occurrences, name).map(({ at }) => at);
}

function membersNamed(occurrences: readonly Occurrence[], name: string): Member[] {
  return occurrences.flatMap(({ node }) => membersOf(node)).filter((member) => member.name === name);
}

function membersOf(node: Expression): readonly Member[] {
  return node.kind === "class" ? namedMembersOf(node) : [];
}
