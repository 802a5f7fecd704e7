/** Going through the members of a list or object. */

import type { Clause, Comprehension } from "../syntax/program";
import { ALWAYS, conjoin } from "../values/guard";
import type { Span } from "../values/source";
import { type Item, type ListValue, type Option, unknown, unproven, type Value } from "../values/value";
import { bind } from "./assignments";
import { evaluate, test } from "./expressions";
import { forgetContainer, forgetNames, forgetWrites, GROWS, LOSSES } from "./forget";
import { forgetCode } from "./forget-code";
import { current, trackedCell } from "./heap";
import { itemsOf, newList, newView, within } from "./lists";
import { repeat } from "./loops";
import type { Machine } from "./machine";
import { fromPairs } from "./methods/dictionaries";
import { newScope, outsideClass } from "./names";
import { isRelevantValue } from "./relevance";
import type { Write } from "./state";
import { aliasOf, isUnseen, unseenItems } from "./unknowns";

const MAX_UNROLLED = 300;
/** For a list that holds nothing that matters. */
const MAX_UNROLLED_ANYWAY = 16;

/** The members of anything that a loop goes through, or one unknown that stands for them all. */
export function membersToVisit(machine: Machine, source: Value): Item[] {
  const items = itemsOf(machine, source);
  const isShort =
    items.length <= MAX_UNROLLED_ANYWAY ||
    (items.length <= MAX_UNROLLED && (isRelevantValue(machine, source) || isStagedCount(machine, items)));
  if (items.length <= 1 || (isShort && machine.canFollow)) return items;
  // A loop that counts its rounds surely has a first one.
  const first = items.slice(0, 1).filter(({ value, when }) => value.kind === "number" && when.length === 0);
  return [...first, unseenItems(aliasOf(source.at, [source]))];
}

/** On a stage, a loop that counts its rounds may be the one that asks for each result. */
function isStagedCount({ stage }: Machine, items: readonly Item[]): boolean {
  return stage !== undefined && items.every(({ value }) => value.kind === "number");
}

/** One of the members that an unknown value stands for. */
export function anyMember(members: Value): Value {
  return members.kind === "unknown" && !members.isUnproven && !members.aliases
    ? unknown(members.at, members.causes)
    : Object.assign(aliasOf(members.at, [members]), { inputs: undefined });
}

/** Runs `visit` on the path where the member is there. A test of one among several is a search of a table. */
export function visitMember<Result>(
  machine: Machine,
  item: Item,
  isOneOfSeveral: boolean,
  visit: (member: Value) => Result,
): Result | undefined {
  const { speculating } = machine;
  machine.speculating ||= isOneOfSeveral;
  const result = machine.under(item.when, () =>
    visit(isUnseen(item) ? anyMember(item.value) : current(machine, item.value)),
  );
  machine.speculating = speculating;
  return result;
}

/** What `transform` makes of each member: none, one or several, each perhaps under a further guard. */
export function transformItems(
  machine: Machine,
  source: Value,
  at: Span,
  transform: (member: Value, index: Value) => readonly Option<Value>[],
): Item[] {
  const members = membersToVisit(machine, source);
  const changedAt = source.kind === "list" ? machine.cells.get(source)?.changedAt : undefined;
  const hasChanged = (): boolean => source.kind === "list" && machine.cells.get(source)?.changedAt !== changedAt;
  let isCounted = true;
  const items = members.flatMap((item, position): Item[] => {
    if (hasChanged()) return [];
    isCounted &&= item.when.length === 0;
    const index: Value = isCounted ? { kind: "number", at, value: position } : unproven(at);
    let results: readonly Option<Value>[] = [];
    const visit = (): readonly Option<Value>[] =>
      visitMember(machine, item, members.length > 1, (member) => transform(member, index)) ?? [];
    if (!isUnseen(item)) results = position === 0 ? visit() : machine.budget.spendOn(visit);
    else {
      const writes = machine.watch(() => {
        results = visit();
      });
      repeat(machine, undefined, item.when, writes, () => visit().length > 0, false);
    }
    const kept = results.flatMap(({ value, when: own }): Item[] => {
      const when = conjoin(item.when, own);
      return when ? [{ value, when, entry: value === item.value ? item.entry : undefined }] : [];
    });
    // What is made of unseen members is as many as they are.
    return isUnseen(item)
      ? [
          ...kept.filter(({ value }) => value.kind !== "unknown"),
          unseenItems(
            aliasOf(
              at,
              [item.value, ...kept.map(({ value }) => value)].filter(({ kind }) => kind === "unknown"),
            ),
          ),
        ]
      : kept;
  });
  if (!hasChanged() || source.kind !== "list") return items;
  // It may go on to members that it has added.
  repeat(machine, undefined, ALWAYS, [], () => transform(aliasOf(at, [source]), unproven(at)).length > 0, true);
  forgetContainer(machine, trackedCell(machine, source), "change");
  return [unseenItems(aliasOf(at, [source, ...items.map(({ value }) => value)]))];
}

/** A selection keeps the layout of its source, so that a fix can add to that. */
export function listFrom(machine: Machine, source: Value, at: Span, items: readonly Item[]): ListValue {
  return newList(
    machine,
    at,
    items,
    "array",
    source.kind === "list" && items.every((item) => item.entry) ? source.layout : undefined,
  );
}

/** Runs code that the language may run only in part, so that what it writes is not certain. */
export function perhapsInPart<Result>(machine: Machine, body: () => Result): Result {
  let result: Result | undefined;
  doubtWrites(
    machine,
    machine.watch(() => {
      result = body();
    }),
  );
  return result as Result;
}

/** Runs the code of an iterator, which the language runs bit by bit, whenever a member is asked for. */
export function perhapsLater<Result>(machine: Machine, body: () => Result, forgetReach: () => void): Result {
  let result: Result | undefined;
  const writes = machine.watch(() => {
    result = machine.within({ isLazy: true }, body);
  });
  // By then its names may lead to other lists and objects than now.
  if (writes.length > 0) writes.push(...machine.watch(forgetReach));
  for (const { owner, key, value } of machine.isDead ? [] : writes)
    machine.volatility.noteWrite(owner, key === GROWS ? LOSSES.change : key, value, undefined);
  doubtWrites(machine, writes);
  return result as Result;
}

/** These writes have been made here, and the program may not have made them. */
function doubtWrites(machine: Machine, writes: readonly Write[]): void {
  forgetWrites(
    machine,
    writes.map((write) => (write.key === GROWS ? { ...write, key: LOSSES.change } : write)),
  );
}

export function evaluateComprehension(machine: Machine, expression: Comprehension): Value {
  const { at, form, clauses, element } = expression;
  const sources: Value[] = [];
  const expand = ([clause, ...rest]: readonly Clause[]): readonly Item[] => {
    if (!clause) return [{ value: evaluate(machine, element), when: ALWAYS }];
    if ("test" in clause) {
      const { yes } = test(machine, clause.test);
      return yes ? within(machine, yes, machine.under(yes, () => expand(rest)) ?? []) : [];
    }
    const source = evaluate(machine, clause.iterable);
    sources.push(source);
    return transformItems(machine, source, at, (member) =>
      machine.inScope(newScope(machine, "block", clause, outsideClass(machine.scope)), () => {
        bind(machine, clause.target, member, "block");
        const { size } = machine.callables;
        const items = expand(rest);
        // All rounds share their names, so a function that is made in one sees those of the last.
        if (machine.callables.size > size) forgetNames(machine, machine.scope, [source]);
        return items;
      }),
    );
  };
  if (form === "iterator")
    return newView(
      machine,
      at,
      perhapsLater(
        machine,
        () => expand(clauses),
        () => forgetCode(machine, [expression]),
      ),
      aliasOf(at, sources),
    );
  const items = expand(clauses);
  if (form === "list") return listFrom(machine, sources[0] ?? unproven(at), at, items);
  return form === "set" ? newList(machine, at, items, "set") : fromPairs(machine, items, at);
}
