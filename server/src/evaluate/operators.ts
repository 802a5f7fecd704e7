/** Logic, comparison, arithmetic, and the sum or union of two values. */

import type { Expression, Operator } from "../syntax/program";
import { choose, mapOptions, optionsOf } from "../values/choice";
import type { Span } from "../values/source";
import type { Definite, Item, Value } from "../values/value";
import { isInstanceOf } from "./classes";
import {
  anyPresent,
  booleanOf,
  computed,
  equalityOf,
  membershipOf,
  nullishOf,
  opposite,
  truthOf,
  withDefault,
} from "./conditions";
import { arm, evaluate } from "./expressions";
import { forget } from "./forget";
import { cellOf, formOf, hasClass } from "./heap";
import { itemsOf, newList } from "./lists";
import type { Machine } from "./machine";
import { copyObject } from "./objects";
import { joinText } from "./strings";
import { aliasOf } from "./unknowns";

const MAX_COMBINATIONS = 16;

export function operate(machine: Machine, operator: Operator, left: Value, right: Expression, at: Span): Value {
  if (operator === "and") {
    const { yes, no } = truthOf(machine, left);
    return choose(at, [
      ...arm(machine, yes, right, () => evaluate(machine, right)),
      ...(no ? [{ value: left, when: no }] : []),
    ]);
  }
  if (operator === "or" || operator === "??") return fallBack(machine, operator, left, right, at);
  const value = evaluate(machine, right);
  if (operator === "==" && (right.kind === "object" || right.kind === "list")) machine.displays.push(right.at);
  if (operator === "==" || operator === "same")
    return booleanOf(at, equalityOf(machine, left, value, at, operator === "same"));
  if (operator === "in") return booleanOf(at, membershipOf(machine, left, value, at));
  if (operator === "instanceof") return booleanOf(at, isInstanceOf(machine, left, value, at));
  return combine(machine, operator, left, value, at);
}

function fallBack(machine: Machine, operator: "or" | "??", left: Value, right: Expression, at: Span): Value {
  const isKept = (value: Value): ReturnType<typeof truthOf> =>
    operator === "or" ? truthOf(machine, value) : opposite(nullishOf(machine, value));
  const { yes, no } = isKept(left);
  const [fallback] = arm(machine, no, right, () => evaluate(machine, right));
  if (!fallback) return left;
  const isDefault = optionsOf(fallback.value).some(({ value }) => value.kind !== "unknown" && value.kind !== "boolean");
  const isPlain = optionsOf(left).every(
    ({ value }) => value.kind === "unknown" || !(isKept(value).yes && isKept(value).no),
  );
  return isDefault && isPlain
    ? withDefault(machine, left, fallback.value, (one) => isKept(one).yes === undefined)
    : choose(at, [...(yes ? [{ value: left, when: yes }] : []), fallback]);
}

export function combine(machine: Machine, operator: Operator, left: Value, right: Value, at: Span): Value {
  const sides = [left, right];
  const has = (test: (value: Definite) => boolean): boolean =>
    sides.some((side) => optionsOf(side).some(({ value }) => test(value)));
  if (machine.traits.overloadsOperators && has((one) => cellOf(machine, one)?.form === "instance")) {
    for (const side of sides) forget(machine, side);
    return aliasOf(at, sides);
  }
  if (machine.traits.operatesOnCollections) {
    const list = [right, left].flatMap(optionsOf).find(({ value }) => value.kind === "list")?.value;
    const form = list && formOf(machine, list);
    if (operator === "|" && has((one) => one.kind === "object" && !hasClass(cellOf(machine, one))))
      return copyObject(machine, at, sides);
    if (list?.kind === "list" && operator === (form === "set" ? "|" : "+"))
      return newList(machine, at, [...itemsOf(machine, left), ...itemsOf(machine, right)], form, list.layout);
  }
  if (has((one) => one.kind === "list" || one.kind === "object")) return aliasOf(at, sides);
  const isText = has((one) => one.kind === "string" || (one.kind === "unknown" && one.partial !== undefined));
  if (operator === "+" && isText) return joinText(at, sides);
  if (optionsOf(left).length * optionsOf(right).length > MAX_COMBINATIONS) return aliasOf(at, sides);
  return mapOptions(left, (one) => mapOptions(right, (other) => calculate(machine, operator, one, other, at)));
}

function calculate(machine: Machine, operator: Operator, left: Definite, right: Definite, at: Span): Value {
  if (operator === "<") {
    machine.stage?.noteOrder(left, right);
    if ((left.kind === "number" || left.kind === "string") && right.kind === left.kind)
      return { kind: "boolean", at, value: left.value < right.value };
    const [counted, counter] = [machine.lengths.get(left), machine.lengths.get(right)];
    // However many of its members are there, the list is no longer than all of them.
    const most = (items?: readonly Item[]): number =>
      !items || items.some(({ when }) => when.some(({ role }) => role === "repeated")) ? Infinity : items.length;
    if (left.kind === "number" && most(counter) <= left.value) return { kind: "boolean", at, value: false };
    if (right.kind === "number" && most(counted) < right.value) return { kind: "boolean", at, value: true };
    if (counter && left.kind === "number" && left.value === 0) return booleanOf(at, anyPresent(machine, counter));
    if (counted && right.kind === "number" && right.value === 1)
      return booleanOf(at, opposite(anyPresent(machine, counted)));
  } else if (left.kind === "number" && right.kind === "number" && operator !== "|") {
    return {
      kind: "number",
      at,
      value:
        operator === "+"
          ? left.value + right.value
          : operator === "-"
            ? left.value - right.value
            : left.value * right.value,
    };
  }
  const { aliases } = aliasOf(at, [left, right]);
  return aliases && operator !== "<" ? aliasOf(at, [left, right]) : computed(machine, operator, at, [left, right]);
}
