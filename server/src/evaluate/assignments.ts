/** Assignments, and the patterns that take a value apart. */

import type { Assignment, Expression, Pattern } from "../syntax/program";
import { mapOptions, optionsOf } from "../values/choice";
import type { Span } from "../values/source";
import { unproven, type Value } from "../values/value";
import { nullishOf, opposite, withDefault } from "./conditions";
import { arm, evaluate, evaluateAll } from "./expressions";
import { forget } from "./forget";
import { cellOf, current, formOf } from "./heap";
import { addItems, itemsOf, newList } from "./lists";
import type { Machine } from "./machine";
import { readMember, writeMember } from "./members";
import { sliceOf } from "./methods/lists";
import { bindImport } from "./modules";
import { scopeOf, writeName } from "./names";
import { copyObject, mergeInto } from "./objects";
import { combine, operate } from "./operators";
import { aliasOf } from "./unknowns";

export function evaluateAssignment(machine: Machine, assignment: Assignment): Value {
  const { target, operator, scope, annotation, at } = assignment;
  if (target.kind === "name" && assignment.value.kind === "import" && !operator) {
    bindImport(machine, target.name, assignment.value, scope);
    return unproven(at);
  }
  const isFirst =
    target.kind === "name" &&
    assignment.value.kind === "constant" &&
    operator === "??" &&
    !scopeOf(target.name, machine.scope);
  if (!operator || isFirst || target.kind === "parts" || target.kind === "defaulted") {
    const isTargetFirst = target.kind === "member" && machine.traits.evaluatesTargetFirst;
    const [owner, key] = isTargetFirst ? evaluateAll(machine, [target.object, target.key]) : [];
    const value = evaluate(machine, assignment.value);
    const [cell, where] = [annotation && cellOf(machine, value), machine.scope];
    if (cell && annotation) cell.annotation ??= { read: annotation, scope: where };
    if (isTargetFirst && owner && key) writeMember(machine, current(machine, owner), key, value, target.isIndex);
    else bind(machine, target, value, scope);
    return value;
  }
  // The owner of a member is worked out once.
  const [owner, key] = target.kind === "member" ? evaluateAll(machine, [target.object, target.key]) : [];
  const isIndex = target.kind === "member" && target.isIndex;
  const previous = owner && key ? readMember(machine, owner, key, at, isIndex) : evaluate(machine, target);
  const isInPlace =
    machine.traits.operatesOnCollections && operator !== "or" && operator !== "and" && operator !== "??";
  const value = isInPlace
    ? updateInPlace(machine, assignment, previous, evaluate(machine, assignment.value))
    : operate(machine, operator, previous, assignment.value, at);
  if (value === previous) return value;
  if (owner && key) writeMember(machine, owner, key, value, isIndex);
  else bind(machine, target, value, scope);
  return value;
}

function updateInPlace(machine: Machine, { operator = "+", at }: Assignment, previous: Value, added: Value): Value {
  return mapOptions(previous, (one, when) => {
    const form = formOf(machine, one);
    const update = (): Value => {
      if (one.kind === "list" && operator === (form === "set" ? "|" : "+") && form !== "tuple")
        addItems(machine, one, itemsOf(machine, added));
      else if (one.kind === "object" && form === "dictionary" && operator === "|") mergeInto(machine, one, added);
      else {
        const isText = optionsOf(added).every(
          ({ value }) =>
            value.kind === "string" || value.kind === "number" || (value.kind === "unknown" && value.partial),
        );
        if (form !== "tuple" && (form || !isText)) forget(machine, one, "change");
        return combine(machine, operator, one, added, at);
      }
      return one;
    };
    return machine.under(when, update) ?? unproven(at);
  });
}

export function evaluateDelete(machine: Machine, target: Expression): Value {
  if (target.kind === "member")
    writeMember(machine, evaluate(machine, target.object), evaluate(machine, target.key), undefined, target.isIndex);
  else bind(machine, target, unproven(target.at), "function");
  return unproven(target.at);
}

export function bind(machine: Machine, pattern: Pattern, value: Value, scope: Assignment["scope"]): void {
  if (pattern.kind === "name") writeName(machine, pattern.name, value, scope);
  else if (pattern.kind === "member")
    writeMember(machine, evaluate(machine, pattern.object), evaluate(machine, pattern.key), value, pattern.isIndex);
  else if (pattern.kind === "defaulted")
    bind(machine, pattern.target, orFallback(machine, value, pattern.fallback), scope);
  else if (pattern.kind === "parts") {
    const keys = evaluateAll(
      machine,
      pattern.parts.map((part) => part.key),
    );
    const isByPosition = keys[0]?.kind === "number";
    const source =
      isByPosition && value.kind !== "choice" && value.kind !== "unknown" && formOf(machine, value) !== "array"
        ? newList(machine, pattern.at, itemsOf(machine, value))
        : value;
    const parts = keys.map((key) => readMember(machine, source, key, pattern.at, true));
    for (const [index, part] of pattern.parts.entries()) bind(machine, part.target, parts[index] ?? value, scope);
    if (pattern.rest) bind(machine, pattern.rest, remainder(machine, source, keys, pattern.at), scope);
  } else forget(machine, value);
}

/** The fallback is worked out only where it is needed. */
export function orFallback(machine: Machine, value: Value, fallback: Expression): Value {
  if (!optionsOf(value).some((option) => option.value.kind === "absent" || option.value.kind === "unknown"))
    return value;
  const { no: whenMissing } = opposite(nullishOf(machine, value));
  const [needed] = arm(machine, whenMissing, fallback, () => evaluate(machine, fallback));
  return needed ? withDefault(machine, value, needed.value) : value;
}

function remainder(machine: Machine, source: Value, taken: readonly Value[], at: Span): Value {
  if (source.kind === "list") {
    const last = taken.at(-1);
    return sliceOf(machine, source, last?.kind === "number" ? last.value + 1 : 0, undefined, at);
  }
  if (!optionsOf(source).every(({ value }) => value.kind === "object") || taken.some((key) => key.kind !== "string"))
    return aliasOf(at, [source]);
  const rest = copyObject(machine, at, [source]);
  for (const key of taken) writeMember(machine, rest, key, undefined, true);
  return rest;
}
