/** Works out under which conditions a test passes. */

import { choose, mapOptions, optionsOf } from "../values/choice";
import {
  ALWAYS,
  type Condition,
  compatible,
  condition,
  conjoin,
  eitherOf,
  type Guard,
  negate,
  remainderOf,
} from "../values/guard";
import type { Span } from "../values/source";
import type { Definite, Item, ObjectValue, Option, UnknownValue, Value } from "../values/value";
import type { Writable } from "../values/writable";
import { classMember, hasUnseenBase } from "./classes";
import { cellOf, formOf, hasClass, isContainer } from "./heap";
import type { Machine } from "./machine";
import { entryOf } from "./members";
import { entriesOf, isNoKey, nameOfKey } from "./objects";
import { derived, isUnseen } from "./unknowns";

/** An outcome without a guard cannot happen. */
export interface Outcomes {
  readonly yes?: Guard;
  readonly no?: Guard;
}

const PASSES: Outcomes = { yes: ALWAYS, no: undefined };
const FAILS: Outcomes = { yes: undefined, no: ALWAYS };

const NULLISH = "\0nullish";
/** Under these a subject's tests are remembered, apart from its members. */
const TEST_KEYS = { free: "\0free ", speculative: "\0speculative ", unproven: "\0unproven " } as const;
/** A test against more alternatives than this is not taken apart. */
const MAX_ALTERNATIVES = 12;

export function truthOf(machine: Machine, value: Value): Outcomes {
  return decide(machine, value, (option) => {
    switch (option.kind) {
      case "absent":
      case "null":
        return false;
      case "unknown": {
        const items = machine.lengths.get(option);
        return items ? anyPresent(machine, items) : isObjectLike(machine, option) || testOf(machine, option);
      }
      case "list":
        if (!machine.traits.emptyIsFalse) return true;
        // An iterator is true even when it is empty, and a dictionary's view is not.
        return formOf(machine, option) === "view" && option.items.length === 0
          ? unprovenTest(option)
          : anyPresent(machine, option.items);
      case "object":
        return !machine.traits.emptyIsFalse || truthOfObject(machine, option);
      default:
        return Boolean(option.value);
    }
  });
}

function truthOfObject(machine: Machine, object: ObjectValue): boolean | Guard | Outcomes {
  const cell = cellOf(machine, object);
  if (cell?.form === "dictionary" || !cell)
    return anyPresent(
      machine,
      entriesOf(machine, object).map(({ key }) => key),
    );
  const owner = cell.form === "instance" ? cell.class : undefined;
  const isCustom =
    owner && (["__bool__", "__len__"].some((name) => classMember(owner, name)) || hasUnseenBase(machine, owner));
  return isCustom ? unprovenTest(object) : true;
}

/** Functions and libraries' objects are never false or missing. */
function isObjectLike(machine: Machine, value: UnknownValue): boolean {
  return machine.callables.has(value) || machine.volatility.libraryObjects.has(value);
}

export function anyPresent(machine: Machine, items: readonly Item[]): Outcomes {
  const guards = items.map((item) =>
    isUnseen(item) && item.value.kind === "unknown"
      ? conjoin(item.when.slice(0, -1), testOf(machine, item.value))
      : item.when,
  );
  return anyOf(
    machine,
    guards.filter((guard) => guard !== undefined),
  );
}

/** Passes where one of the guards holds. */
export function anyOf(machine: Machine, guards: readonly Guard[]): Outcomes {
  const possible = guards.map((guard) => remainderOf(guard, machine.path)).filter((guard) => guard !== undefined);
  if (possible.some((guard) => guard.length === 0)) return PASSES;
  const [only] = possible;
  if (!only) return FAILS;
  if (possible.length === 1) return { yes: only, no: negate(only) };
  const none =
    possible.length > MAX_ALTERNATIVES
      ? [condition({ role: "unproven" })]
      : possible.reduce<Guard | undefined>((all, guard) => all && conjoin(all, negate(guard) ?? []), ALWAYS);
  if (!none) return PASSES;
  const either = eitherOf(possible, [none]);
  return { yes: [either], no: [either.opposite] };
}

export function nullishOf(machine: Machine, value: Value): Outcomes {
  return decide(machine, value, (option) =>
    option.kind === "unknown"
      ? !isObjectLike(machine, option) && !option.partial && testOf(machine, option, NULLISH)
      : option.kind === "absent" || option.kind === "null",
  );
}

/** With `isStrict`, for identity. */
export function equalityOf(machine: Machine, left: Value, right: Value, at: Span, isStrict = false): Outcomes {
  if (
    left.kind === "choice" &&
    right.kind === "choice" &&
    left.options.length * right.options.length > MAX_ALTERNATIVES ** 2
  )
    return truthOf(machine, derived(at, [left, right]));
  return decide(machine, left, (one) => decide(machine, right, (other) => areEqual(machine, one, other, at, isStrict)));
}

function areEqual(
  machine: Machine,
  one: Definite,
  other: Definite,
  at: Span,
  isStrict: boolean,
): boolean | Guard | Outcomes {
  machine.stage?.audience?.compared?.(one, other);
  if (one === other) return true;
  if (one.kind === "unknown" || other.kind === "unknown") {
    const [subject, known] = one.kind === "unknown" ? [one, other] : [other as UnknownValue, one];
    const key = keyOf(known);
    if (key === undefined) return truthOf(machine, computed(machine, "==", at, [one, other]));
    const items = known.kind === "number" && known.value === 0 ? machine.lengths.get(subject) : undefined;
    if (items) return opposite(anyPresent(machine, items));
    return key === NULLISH
      ? nullishOf(machine, subject)
      : !machine.callables.has(subject) && testOf(machine, subject, key, known);
  }
  if (keyOf(one) === NULLISH || keyOf(other) === NULLISH)
    return keyOf(one) === keyOf(other) && (!isStrict || !machine.traits.attributesAreKeys || one.kind === other.kind);
  if (!isContainer(one) && !isContainer(other) && (isStrict || one.kind === other.kind))
    return keyOf(one) === keyOf(other);
  if (isStrict) return false;
  const { overloadsOperators } = machine.traits;
  const bothContain = isContainer(one) && isContainer(other);
  const converts = overloadsOperators
    ? [one, other].every(({ kind }) => kind === "number" || kind === "boolean") ||
      [one, other].some((side) => hasClass(cellOf(machine, side)))
    : !bothContain;
  return converts || (overloadsOperators && bothContain && !differ(one, other)) ? unprovenTest(one) : false;
}

/** Two lists or dictionaries that cannot be equal. */
function differ(one: Definite, other: Definite): boolean {
  if (one.kind !== "object" || other.kind !== "object") return one.kind !== other.kind;
  return [...one.fields].some(([key, { value }]) => {
    const theirs = other.fields.get(key)?.value;
    return value.kind === "string" && (theirs ? theirs.kind === "string" && theirs.value !== value.value : !other.open);
  });
}

export function membershipOf(machine: Machine, item: Value, collection: Value, at: Span): Outcomes {
  return decide(machine, collection, (among) =>
    decide(machine, item, (wanted) => {
      if (among.kind === "string" && wanted.kind === "string") return among.value.includes(wanted.value);
      const cell = cellOf(machine, among);
      if (among.kind === "object" && !hasClass(cell)) {
        const name = nameOfKey(machine, among, wanted);
        const held = name === undefined ? undefined : among.fields.get(name)?.value;
        if (held)
          return decide(machine, held, (value) =>
            value.kind === "unknown" && value.formerly ? unprovenTest(value) : !isNoKey(value),
          );
        if (name !== undefined) return among.open && opposite(nullishOf(machine, entryOf(machine, among, wanted, at)));
      }
      const items =
        among.kind === "list"
          ? among.items
          : among.kind === "object" && !hasClass(cell)
            ? entriesOf(machine, among).map(({ key }) => key)
            : undefined;
      if (!items || (items.length > MAX_ALTERNATIVES && keyOf(wanted) === undefined && !isContainer(wanted))) {
        const isFree = items && wanted.kind === "unknown" && !items.some(isUnseen);
        const result = computed(machine, "in", at, [wanted, among]);
        return isFree && !wanted.isUnproven
          ? [
              machine.remember(wanted, among, () =>
                condition({ inputs: wanted.inputs ?? [wanted], causes: result.causes }),
              ),
            ]
          : truthOf(machine, result);
      }
      const matches = items.flatMap((one) => {
        const { yes } = isUnseen(one)
          ? truthOf(machine, computed(machine, "in", at, [wanted, one.value]))
          : equalityOf(machine, wanted, one.value, at, !machine.traits.overloadsOperators);
        const both = yes && conjoin(isUnseen(one) ? one.when.slice(0, -1) : one.when, yes);
        return both ? [both] : [];
      });
      return anyOf(machine, matches);
    }),
  );
}

/** The unknown result of an operation. The same one on the same values comes out the same way. */
export function computed(
  machine: Machine,
  operation: unknown,
  at: Span,
  parts: readonly Value[],
): Writable<UnknownValue> {
  const value = derived(at, parts);
  const sameAs = earlierResult(machine, "computed", [operation, ...parts], value);
  if (sameAs !== value) value.sameAs = sameAs;
  return value;
}

/** The first result that was given for these parts, or else `value`. Lists and objects may have changed since. */
export function earlierResult(
  machine: Machine,
  owner: object | string,
  parts: readonly unknown[],
  value: UnknownValue,
): UnknownValue {
  let node = owner;
  for (const [index, part] of parts.entries()) {
    const isValue = typeof part === "object" && part !== null && "kind" in part;
    const one = isValue ? (part as Value) : undefined;
    if (one && isContainer(one)) return value;
    const key = one ? (keyOf(one) ?? (one.kind === "unknown" ? one.sameAs : undefined) ?? one) : part;
    if (index === parts.length - 1) return machine.remember(node, key, () => value);
    node = machine.stepFrom(node, key);
  }
  return value;
}

export function opposite({ yes, no }: Outcomes): Outcomes {
  return { yes: no, no: yes };
}

export function booleanOf(at: Span, { yes, no }: Outcomes): Value {
  const arms: Option[] = [];
  if (yes) arms.push({ value: { kind: "boolean", at, value: true }, when: yes });
  if (no) arms.push({ value: { kind: "boolean", at, value: false }, when: no });
  return choose(at, arms);
}

/** `value`, or `fallback` where it is left out. Of a free input, the fallback is only the default. */
export function withDefault(
  machine: Machine,
  value: Value,
  fallback: Value,
  replaces: (option: Definite) => boolean = ({ kind }) => kind === "absent",
): Value {
  return mapOptions(value, (option) => {
    if (option.kind !== "unknown") return replaces(option) ? fallback : option;
    if (isObjectLike(machine, option)) return option;
    // What is missing from a defensive fallback proves nothing.
    if (fallback.kind === "object" && fallback.fields.size === 0) (fallback as Writable<ObjectValue>).open = true;
    const role = option.isUnproven ? "unproven" : "default";
    const unset = condition({
      subject: option.sameAs ?? option,
      equals: NULLISH,
      isTruthy: false,
      role,
      causes: option,
    });
    return choose(value.at, [
      { value: option, when: [unset.opposite] },
      { value: fallback, when: [unset] },
    ]);
  });
}

/** The condition that an unknown key picks one row of a table. */
export function rowCondition(key: Definite, row: Value | undefined): Condition {
  const subject = (key.kind === "unknown" && key.sameAs) || key;
  const role = key.kind === "unknown" && !key.isUnproven ? "speculative" : "unproven";
  return condition({ subject, equals: (row && keyOf(row)) ?? "\0none", role, causes: key });
}

export function unprovenTest(about: Value): Guard {
  return [condition({ role: "unproven", causes: about })];
}

function keyOf(value: Value): string | undefined {
  if (value.kind === "absent" || value.kind === "null") return NULLISH;
  return value.kind === "string" || value.kind === "number" || value.kind === "boolean"
    ? `${value.kind} ${value.value}`
    : undefined;
}

function testOf(machine: Machine, value: UnknownValue, equals?: string, other?: Definite): Guard {
  const subject = value.sameAs ?? value;
  const role = value.isUnproven ? "unproven" : machine.speculating ? "speculative" : undefined;
  const test = machine.remember(subject, TEST_KEYS[role ?? "free"] + (equals ?? ""), () =>
    condition({
      subject,
      equals,
      causes: other ? [value, other] : value,
      role,
      oppositeRole: role,
      isTruthy: equals === undefined ? undefined : other !== undefined && "value" in other && Boolean(other.value),
      inputs: value.isUnproven ? undefined : (value.inputs ?? [subject]),
    }),
  );
  return [test];
}

function outcomesOf(result: boolean | Guard | Outcomes): Outcomes {
  if (typeof result === "boolean") return result ? PASSES : FAILS;
  return "length" in result ? { yes: result, no: negate(result) } : result;
}

/** `test` answers for one alternative: yes or no, the guard under which it passes, or both outcomes. */
export function decide(
  machine: Machine,
  value: Value,
  test: (option: Definite) => boolean | Guard | Outcomes,
): Outcomes {
  const passing: Guard[] = [];
  const failing: Guard[] = [];
  for (const { value: option, when } of optionsOf(value)) {
    const result = when.length === 0 ? test(option) : machine.under(when, () => test(option));
    if (result === undefined) continue;
    const { yes, no } = outcomesOf(result);
    const passes = yes && conjoin(when, yes);
    const fails = no && conjoin(when, no);
    if (passes && compatible(passes, machine.path)) passing.push(passes);
    if (fails && compatible(fails, machine.path)) failing.push(fails);
  }
  if (failing.length === 0) return PASSES;
  if (passing.length === 0) return FAILS;
  const yes = passing.length === 1 ? passing[0] : undefined;
  const no = failing.length === 1 ? failing[0] : undefined;
  if (yes || no) return { yes: yes ?? (no && negate(no)), no: no ?? (yes && negate(yes)) };
  const either = eitherOf(passing, failing);
  return { yes: [either], no: [either.opposite] };
}
