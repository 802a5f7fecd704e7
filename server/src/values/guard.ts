/**
 * Branches are never enumerated. Each alternative carries the conditions under which it holds, and two things are
 * checked against each other only when one's conditions imply the other's.
 */

import { type Causes, NO_CAUSES } from "./causes";
import { getOrCompute } from "./memo";
import type { Writable } from "./writable";

/** One outcome of one test in the program. */
export interface Condition {
  /** What was tested. Tests of one subject for different values exclude each other. */
  readonly subject: object;
  readonly equals: string | undefined;
  readonly holds: boolean;
  readonly opposite: Condition;
  /**
   * `default`: holds unless the environment or a caller says otherwise.
   * `speculative`: nothing shows that it ever holds, as for one row of a table.
   * `repeated`: as speculative, and it stands for any number of members or rounds.
   * `unproven`: it may have one outcome in every run, and we cannot tell which.
   */
  readonly role?: "default" | "speculative" | "repeated" | "unproven";
  /** Whether the subject is truthy when it equals what it is compared with. */
  readonly isTruthy?: boolean;
  /** The free inputs that the subject is computed from. */
  readonly inputs?: readonly object[];
  readonly excludes?: Exclusion;
  /** The values that the test was computed from. */
  readonly causes: Causes;
}

/** Combinations that cannot hold together with a condition, and all that they test. */
interface Exclusion {
  readonly guards: readonly Guard[];
  readonly subjects: ReadonlySet<object>;
}

/** Conditions that all hold. */
export type Guard = readonly Condition[];

export const ALWAYS: Guard = [];

export interface Test {
  readonly subject?: object;
  readonly equals?: string;
  readonly causes?: Causes;
  readonly role?: Condition["role"];
  readonly oppositeRole?: Condition["role"];
  readonly isTruthy?: boolean;
  readonly inputs?: readonly object[];
  readonly excludes?: readonly Guard[];
  readonly oppositeExcludes?: readonly Guard[];
}

/** The outcome in which a test passes. */
export function condition({
  subject = {},
  equals,
  causes = NO_CAUSES,
  role,
  oppositeRole = role === "unproven" ? role : undefined,
  isTruthy,
  inputs,
  excludes,
  oppositeExcludes,
}: Test = {}): Condition {
  // Both outcomes have the same keys in the same order, which keeps the code that compares them fast.
  const outcome = (
    holds: boolean,
    guards: readonly Guard[] | undefined,
    opposite?: Condition,
  ): Writable<Condition> => ({
    subject,
    equals,
    causes,
    holds,
    role: holds ? role : oppositeRole,
    isTruthy,
    inputs,
    excludes: exclusionOf(guards),
    opposite: opposite as Condition,
  });
  const yes = outcome(true, excludes);
  yes.opposite = outcome(false, oppositeExcludes, yes);
  return yes;
}

/** By the conditions of a guard in turn. Two tests of the same thing must fail under the same condition. */
interface Negations {
  own?: Guard;
  readonly longer: WeakMap<Condition, Negations>;
}

const negations: Negations = { longer: new WeakMap() };

/** The guard that holds exactly when `guard` does not. Undefined for one that always holds. */
export function negate(guard: Guard): Guard | undefined {
  if (guard.length <= 1) return guard[0] && [guard[0].opposite];
  let node = negations;
  for (const one of guard) node = getOrCompute(node.longer, one, (): Negations => ({ longer: new WeakMap() }));
  const opposites = guard.map((one) => [one.opposite]);
  node.own ??= [eitherOf(opposites, [guard])];
  return node.own;
}

/** Holds where one of `passing` does. `failing` covers all other paths. */
export function eitherOf(passing: readonly Guard[], failing: readonly Guard[], test: Test = {}): Condition {
  const roleOf = (guards: readonly Guard[]): Condition["role"] =>
    guards.every(isSpeculative) ? "unproven" : undefined;
  const causes = [passing, failing];
  const either = condition({ ...test, causes, excludes: failing, oppositeExcludes: passing });
  (either as Writable<Condition>).role = roleOf(passing);
  (either.opposite as Writable<Condition>).role = roleOf(failing);
  return either;
}

/** From now on nothing that depends on this outcome counts as proved. */
export function markUnproven(outcome: Condition): void {
  (outcome as Writable<Condition>).role = "unproven";
}

/** Undefined where the two cannot hold together. */
export function conjoin(left: Guard, right: Guard): Guard | undefined {
  if (left.length === 0) return right;
  const added = remainderOf(right, left);
  return added && (added.length === 0 ? left : left.concat(added));
}

/** The conditions of `guard` that `given` leaves open. Undefined where the two cannot hold together. */
export function remainderOf(guard: Guard, given: Guard): Guard | undefined {
  if (given.length === 0 || guard.length === 0) return guard;
  const added = beyond(guard, given);
  if (added.length === 0) return added;
  for (const one of added) if (follows(one.opposite, given)) return undefined;
  for (const { excludes } of added) if (excludes && isExcluded(excludes, given, added)) return undefined;
  // What `given` allowed before, it still allows unless one of the added conditions bears on it.
  for (const { excludes } of given)
    if (excludes && bearsOn(added, excludes) && isExcluded(excludes, given, added)) return undefined;
  return added;
}

function isExcluded({ guards }: Exclusion, given: Guard, added: Guard): boolean {
  for (const guard of guards) {
    // The last condition is the likeliest to differ.
    let index = guard.length - 1;
    while (index >= 0 && (follows(guard[index] as Condition, added) || follows(guard[index] as Condition, given)))
      index--;
    if (index < 0) return true;
  }
  return false;
}

function bearsOn(conditions: Guard, { subjects }: Exclusion): boolean {
  for (const { subject } of conditions) if (subjects.has(subject)) return true;
  return false;
}

function exclusionOf(guards: readonly Guard[] | undefined): Exclusion | undefined {
  if (!guards) return undefined;
  const subjects = new Set<object>();
  for (const guard of guards) for (const { subject } of guard) subjects.add(subject);
  return { guards, subjects };
}

/** The guard that holds where either does. Undefined unless they differ in the outcome of one test alone. */
export function disjoin(left: Guard, right: Guard): Guard | undefined {
  const onlyLeft = beyond(left, right);
  const onlyRight = beyond(right, left);
  const [one] = onlyLeft;
  const [other] = onlyRight;
  if (!one || !other || onlyLeft.length > 1 || onlyRight.length > 1 || one.role || other.role) return undefined;
  const isOpposite = one.subject === other.subject && one.equals === other.equals;
  return isOpposite ? left.filter((kept) => kept !== one) : undefined;
}

export function compatible(left: Guard, right: Guard): boolean {
  return remainderOf(right, left) !== undefined;
}

/** The conditions of `guard` that `given` leaves open. */
export function beyond(guard: Guard, given: Guard): Guard {
  if (given.length === 0 || guard.length === 0) return guard;
  // Paths grow at their end, so two of them mostly begin alike.
  let shared = 0;
  while (shared < guard.length && guard[shared] === given[shared]) shared++;
  if (shared === guard.length) return ALWAYS;
  // Most often nothing is left out, and then nothing is copied.
  let open = shared > 0 ? ([] as Condition[]) : undefined;
  for (let index = shared; index < guard.length; index++) {
    const one = guard[index] as Condition;
    if (!follows(one, given)) open?.push(one);
    else open ??= guard.slice(0, index);
  }
  return open ?? guard;
}

export function implies(given: Guard, guard: Guard): boolean {
  // The last condition is the likeliest to differ.
  for (let index = guard.length - 1; index >= 0; index--) if (!follows(guard[index] as Condition, given)) return false;
  return true;
}

/**
 * The guard under which two things occur together, or undefined where the source does not show that they ever do.
 * Two independent conditions may be linked in a way that we cannot see, so one guard must imply the other.
 */
export function together(left: Guard, right: Guard): Guard | undefined {
  const both = conjoin(left, right);
  if (!both || both.length === 0) return both;
  const onlyLeft = beyond(left, right).filter((one) => one.role !== "default");
  const onlyRight = beyond(right, left).filter((one) => one.role !== "default");
  if (onlyLeft.length > 0 && onlyRight.length > 0) return undefined;
  const added = onlyLeft.length > 0 ? onlyLeft : onlyRight;
  return isSpeculative(added) || areEntangled(added, both) ? undefined : both;
}

export function isDefault(guard: Guard): boolean {
  return guard.some((one) => one.role === "default");
}

export function isSpeculative(guard: Guard): boolean {
  return guard.some((one) => one.role && one.role !== "default") || areEntangled(guard, guard);
}

export function isUnproven(guard: Guard): boolean {
  return guard.some((one) => one.role === "unproven") || areEntangled(guard, guard);
}

/** They hold different tests of one input, such as `n > 9` and `n < 5`, which may exclude each other. */
export function areEntangled(left: Guard, right: Guard): boolean {
  return left.some(
    ({ subject, inputs }) =>
      inputs &&
      right.some((other) => other.subject !== subject && other.inputs?.some((input) => inputs.includes(input))),
  );
}

/** It holds for each member of lists that are known only at run time, and depends on nothing else. */
export function isForEachMember(guard: Guard): boolean {
  return guard.every((one) => one.role === "repeated");
}

/** Of two conditions on one subject. */
function contradicts(one: Condition, other: Condition): boolean {
  if (one.equals === other.equals) return one.holds !== other.holds;
  if (one.equals !== undefined && other.equals !== undefined) return one.holds && other.holds;
  const [truth, comparison] = one.equals === undefined ? [one, other] : [other, one];
  return comparison.holds && comparison.isTruthy === !truth.holds;
}

function follows({ opposite }: Condition, given: Guard): boolean {
  const { subject } = opposite;
  for (let index = given.length - 1; index >= 0; index--) {
    const known = given[index] as Condition;
    if (known.subject === subject && contradicts(known, opposite)) return true;
  }
  return false;
}
