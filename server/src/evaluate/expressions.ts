import type { Expression, ListExpression, ObjectExpression } from "../syntax/program";
import { ANY_CAUSES } from "../values/causes";
import { choose } from "../values/choice";
import { ALWAYS, condition, type Guard } from "../values/guard";
import { type Span, spanKey } from "../values/source";
import { type Item, type ObjectValue, type Option, unproven, type Value } from "../values/value";
import { evaluateAssignment, evaluateDelete } from "./assignments";
import { evaluateCall } from "./calls";
import { defineClass } from "./classes";
import { booleanOf, computed, type Outcomes, opposite, truthOf } from "./conditions";
import { forget, forgetContainer, forgetSlot, GROWS } from "./forget";
import { forgetCode } from "./forget-code";
import { closureOf, defineFunction, withAccessor } from "./functions";
import { cellOf, current, hasClass, isContainer } from "./heap";
import { evaluateComprehension } from "./iteration";
import { itemsOf, newList } from "./lists";
import type { Machine } from "./machine";
import { readMember } from "./members";
import { importValue } from "./modules";
import { readName } from "./names";
import { mergeInto, nameOfKey, newObject, openObject, setField, shareParts } from "./objects";
import { operate } from "./operators";
import { adopt, snapshot } from "./snapshot";
import { joinText } from "./strings";
import { aliasOf, obscure } from "./unknowns";

export function evaluate(machine: Machine, expression: Expression): Value {
  machine.budget.step();
  const { at } = expression;
  switch (expression.kind) {
    case "constant":
      return isContainer(expression.value)
        ? adopt(machine, snapshot(machine, expression.value))
        : asChanged(machine, at, expression.value);
    case "name":
      return readName(machine, expression.name, at);
    case "member": {
      const object = evaluate(machine, expression.object);
      const key = evaluate(machine, expression.key);
      const value = readMember(machine, object, key, at, expression.isIndex);
      machine.stage?.noteRead(object, key, value, at);
      return expression.isIndex && object.kind === "unknown" && object.origin
        ? asPossibleType(machine, value, expression)
        : value;
    }
    case "list":
      return asChanged(
        machine,
        at,
        newList(machine, at, evaluateItems(machine, expression), expression.form, expression.layout),
      );
    case "object":
      return asChanged(machine, at, withoutMetaMembers(machine, evaluateObject(machine, expression)));
    case "call":
      return evaluateCall(machine, expression);
    case "function":
      return defineFunction(machine, expression);
    case "class":
      return defineClass(machine, expression);
    case "template":
      return joinText(at, evaluateAll(machine, expression.parts));
    case "conditional": {
      const { yes, no } = test(machine, expression.test);
      return choose(at, [
        ...arm(machine, yes, expression.yes, () => evaluate(machine, expression.yes)),
        ...arm(machine, no, expression.no, () => evaluate(machine, expression.no)),
      ]);
    }
    case "not":
      return booleanOf(at, opposite(test(machine, expression.operand)));
    case "operation": {
      const [first, ...rest] = expression.operands;
      const value = rest.reduce(
        (left, right) => operate(machine, expression.operator, left, right, at),
        first ? evaluate(machine, first) : unproven(at),
      );
      return expression.operator === "|" ? asPossibleType(machine, value, expression) : value;
    }
    case "assign":
      return evaluateAssignment(machine, expression);
    case "delete":
      return evaluateDelete(machine, expression.target);
    case "import":
      return importValue(machine, expression.module, expression.name, at);
    case "comprehension":
      return evaluateComprehension(machine, expression);
    case "opaque": {
      const parts = evaluateAll(machine, expression.parts);
      // A class may give an operator any meaning.
      for (const part of parts)
        if (machine.traits.overloadsOperators && hasClass(cellOf(machine, part))) forget(machine, part);
      const result = computed(machine, expression, at, parts);
      if (result.isUnproven) machine.counts.unprovenFailures++;
      return parts.some(isContainer) ? aliasOf(at, parts) : result;
    }
    case "unread": {
      const parts = evaluateAll(machine, expression.parts);
      for (const part of parts) forget(machine, part);
      if (expression.rebinds) forgetCode(machine, [expression]);
      machine.counts.unprovenFailures++;
      return Object.assign(aliasOf(at, parts), { isUnproven: true });
    }
  }
}

/** A literal, with what files that are not run may do to it. */
function asChanged(machine: Machine, at: Span, value: Value): Value {
  const { changedLiterals } = machine.modulesAround;
  const change = changedLiterals.size > 0 ? changedLiterals.get(spanKey(at)) : undefined;
  if (!change) return value;
  const cell = cellOf(machine, value);
  if (!cell) return obscure(value);
  if (change.isWhole) forgetContainer(machine, cell, "change");
  for (const key of value.kind === "list" ? [GROWS] : change.keys) forgetSlot(machine, cell, key);
  return current(machine, value);
}

/** An object such as a thenable decides by itself what it comes to. */
function withoutMetaMembers(machine: Machine, object: ObjectValue): Value {
  if (
    !machine.traits.attributesAreKeys ||
    !machine.traits.metaMembers.some((name) => machine.callables.has(object.fields.get(name)?.value ?? object))
  )
    return object;
  forget(machine, object);
  return current(machine, object);
}

function asPossibleType(machine: Machine, value: Value, expression: Expression): Value {
  if (value.kind === "unknown" && machine.traits.overloadsOperators)
    machine.typeExpressions.set(value, { expression, scope: machine.scope });
  return value;
}

export function evaluateAll(machine: Machine, expressions: readonly Expression[]): Value[] {
  return expressions.map((expression) => evaluate(machine, expression));
}

export function test(machine: Machine, expression: Expression): Outcomes {
  return expression.kind === "not"
    ? opposite(test(machine, expression.operand))
    : truthOf(machine, evaluate(machine, expression));
}

/** Runs one arm of a branch. One that cannot run is still looked at once, for the tools declared in it. */
export function arm<Result>(
  machine: Machine,
  when: Guard | undefined,
  code: object,
  body: () => Result,
): Option<Result>[] {
  const result = when && machine.under(when, () => ({ value: body(), when }));
  if (result) return [result];
  const isOwn = machine.scope.file === machine.entry.file && !machine.frame.caller && !machine.speculating;
  if (machine.visited.has(code) || !(isOwn || machine.isCautious)) return [];
  machine.visited.add(code);
  // Code is often switched off by a constant, so nothing may be assumed of what goes with it.
  const never = [condition({ causes: ANY_CAUSES })];
  const counts = { ...machine.counts };
  machine.within({ muted: true, isDead: true, frame: { ...machine.frame, exits: [] } }, () =>
    machine.tentatively(() => machine.under(never, body)),
  );
  Object.assign(machine.counts, counts, { libraryCalls: machine.counts.libraryCalls });
  return [];
}

export function evaluateItems(machine: Machine, list: ListExpression): Item[] {
  const items: Item[] = [];
  for (const { value, spread, entry } of list.items) {
    if (spread) for (const item of itemsOf(machine, evaluate(machine, value))) items.push(item);
    else items.push({ value: evaluate(machine, value), when: ALWAYS, entry });
  }
  return items;
}

export function evaluateObject(machine: Machine, expression: ObjectExpression): ObjectValue {
  const { at, layout } = expression;
  const object = newObject(machine, at, undefined, layout, expression);
  for (const field of expression.fields) {
    const key = field.key && evaluate(machine, field.key);
    const value = evaluate(machine, field.value);
    const name = key && nameOfKey(machine, object, key, true);
    const closure = field.value.kind === "function" && field.value.takesThis ? closureOf(machine, value) : undefined;
    if (closure) closure.home = object;
    if (!key) mergeInto(machine, object, value, true);
    else if (name === undefined || (name === "__proto__" && machine.traits.attributesAreKeys)) {
      openObject(machine, object);
      shareParts(machine, object, value);
    } else
      setField(
        machine,
        object,
        name,
        withAccessor(machine, value, object.fields.get(name)?.value),
        field.key?.at ?? at,
        field.entry,
      );
  }

  return object;
}
