/**
 * Branches are never enumerated. Each alternative carries the conditions under which it holds, and two things are
 * checked against each other only when one's conditions imply the other's.
 */

import { type Causes, mergeCauses, NO_CAUSES } from "./causes";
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
  const causes = mergeCauses([...passing, ...failing].map(causesOfGuard));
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
  if (right.length === 0) return left;
  const added = beyond(right, left);
  if (added.length === 0) return left;
  for (const one of added) for (const other of left) if (contradicts(one, other)) return undefined;
  const both = left.concat(added);
  for (let index = 0; index < both.length; index++) {
    const excludes = both[index]?.excludes;
    // What `left` allowed before, it still allows unless one of the added conditions bears on it.
    if (!excludes || (index < left.length && !bearsOn(added, excludes))) continue;
    if (excludes.guards.some((guard) => implies(both, guard))) return undefined;
  }
  return both;
}

function bearsOn(conditions: Guard, { subjects }: Exclusion): boolean {
  for (const { subject } of conditions) if (subjects.has(subject)) return true;
  return false;
}

function exclusionOf(guards: readonly Guard[] | undefined): Exclusion | undefined {
  return guards && { guards, subjects: new Set(guards.flat().map((one) => one.subject)) };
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
  return conjoin(left, right) !== undefined;
}

/** The conditions of `guard` that `given` leaves open. */
export function beyond(guard: Guard, given: Guard): Guard {
  if (given.length === 0 || guard.length === 0) return guard;
  // Paths grow at their end, so two of them mostly begin alike.
  let shared = 0;
  while (shared < guard.length && guard[shared] === given[shared]) shared++;
  const rest = guard.slice(shared);
  return rest.length === 0 ? ALWAYS : rest.filter((one) => !follows(one, given));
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

export function causesOfGuard(guard: Guard): Causes {
  return mergeCauses(guard.map((one) => one.causes));
}

function contradicts(one: Condition, other: Condition): boolean {
  if (one.subject !== other.subject) return false;
  if (one.equals === other.equals) return one.holds !== other.holds;
  if (one.equals !== undefined && other.equals !== undefined) return one.holds && other.holds;
  const [truth, comparison] = one.equals === undefined ? [one, other] : [other, one];
  return comparison.holds && comparison.isTruthy === !truth.holds;
}

function follows({ opposite }: Condition, given: Guard): boolean {
  for (const known of given) if (contradicts(known, opposite)) return true;
  return false;
}
