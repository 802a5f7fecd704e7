/** Control flow. Each function answers whether the code after it can be reached. */

import type { Expression, Statement } from "../syntax/program";
import { optionsOf } from "../values/choice";
import {
  beyond,
  type Condition,
  compatible,
  condition,
  conjoin,
  type Guard,
  markUnproven,
  negate,
} from "../values/guard";
import { unproven } from "../values/value";
import { evaluateCall } from "./calls";
import { runTry, runWith } from "./exceptions";
import { arm, evaluate, test } from "./expressions";
import { forgetNames } from "./forget";
import { forgetCode } from "./forget-code";
import { runLoop } from "./loops";
import type { Machine } from "./machine";
import { importAll, importForEffect } from "./modules";
import { enclosing, newScope } from "./names";
import { skip } from "./skipping";
import type { Exit } from "./state";

/** Past this many, the conditions of early exits are no longer added up. */
const MAX_PATH = 64;
const TOO_MANY_EXITS: Condition = condition({ role: "unproven" });

type If = Extract<Statement, { kind: "if" }>;

export function runBlock(machine: Machine, statements: readonly Statement[]): boolean {
  for (const [index, statement] of statements.entries()) {
    if (machine.budget.isOverdrawn) return branching(machine, () => abandon(machine, statements.slice(index)));
    if (!runStatement(machine, statement)) return false;
  }
  return true;
}

/** Code that there is no fuel for may write whatever it names, and may return. */
function abandon(machine: Machine, statements: readonly Statement[]): boolean {
  forgetCode(machine, statements);
  machine.counts.unprovenFailures++;
  const path = conjoin(machine.path, [condition({ role: "unproven" })]) ?? machine.path;
  machine.frame.exits.push({
    how: "return",
    path,
    value: unproven(machine.frame.calledAt ?? { file: machine.scope.file, start: 0, end: 0 }),
  });
  return true;
}

export function runStatement(machine: Machine, statement: Statement): boolean {
  // Each step under a long path is slow.
  machine.budget.charge(machine.path.length >> 1);
  return branching(machine, () => skip(machine, statement) || step(machine, statement));
}

function step(machine: Machine, statement: Statement): boolean {
  switch (statement.kind) {
    case "if":
      return runIf(machine, statement);
    case "loop":
      return runLoop(machine, statement);
    case "try":
      return runTry(machine, statement);
    case "with":
      return runWith(machine, statement);
    case "block": {
      const { breakable, label } = statement;
      const body = (): boolean =>
        machine.inScope(newScope(machine, "block", statement), () => {
          const { size } = machine.callables;
          const goesOn = runBlock(machine, statement.body);
          if (statement.isPerRound && machine.callables.size > size) forgetNames(machine, machine.scope);
          return goesOn;
        });
      return breakable || label
        ? branching(machine, body, (exit) => exit.how === "break" && exit.label === label)
        : body();
    }
    case "exit": {
      const { how, label, value: written } = statement;
      // Whoever waits for this function also waits for a call whose result it passes on.
      const passesOn =
        how === "return" && written?.kind === "call" && machine.frame.isAwaited && machine.traits.adoptsPromises;
      const value = passesOn
        ? evaluateCall(machine, { ...written, isAwaited: true })
        : written && evaluate(machine, written);
      machine.frame.exits.push({ how, path: machine.path, value, label });
      return false;
    }
    case "nonlocal": {
      const scope = enclosing(machine.scope, "function");
      if (scope.kind !== "module")
        for (const name of statement.names)
          scope.nonlocals = (scope.nonlocals ?? new Map()).set(name, statement.inModule);
      return true;
    }
    case "export": {
      const { scope } = machine;
      scope.exports ??= new Map();
      scope.exports.set(statement.name, () => machine.inScope(scope, () => evaluate(machine, statement.value)));
      return true;
    }
    case "import-all":
      importAll(machine, statement.module);
      return true;
    case "import":
      importForEffect(machine, statement);
      return true;
    default:
      evaluate(machine, statement);
      return true;
  }
}

function runIf(machine: Machine, statement: If): boolean {
  const defaulting = asDefaulting(machine, statement);
  if (defaulting) return step(machine, defaulting);
  const { yes, no } = test(machine, statement.test);
  const passes = runArm(machine, yes, statement.yes);
  return runArm(machine, no, statement.no) || passes;
}

function runArm(machine: Machine, when: Guard | undefined, body: readonly Statement[]): boolean {
  if (body.length === 0) return when !== undefined;
  const [result] = arm(machine, when, body, () => {
    const { writes } = machine.counts;
    const goesOn = runBlock(machine, body);
    // An arm that does nothing but call code out of sight may well be there to end the path.
    const mayEnd = goesOn && machine.counts.writes === writes && lastCallOf(body)?.at === machine.lastUnseenCall;
    const outcome = mayEnd && !machine.isDead ? when?.at(-1) : undefined;
    if (outcome && machine.lastUnseenCall) markUnproven(outcome);
    return goesOn;
  });
  return result?.value === true;
}

function lastCallOf(statements: readonly Statement[]): Expression | undefined {
  const last = statements.at(-1);
  return last?.kind === "block" ? lastCallOf(last.body) : last?.kind === "call" ? last : undefined;
}

/** `if (!model) model = "…"` gives a default, just as `model ||= "…"` does. */
function asDefaulting(machine: Machine, { test: written, yes, no }: If): Statement | undefined {
  const [only, ...more] = yes.length === 1 && yes[0]?.kind === "block" ? yes[0].body : yes;
  if (
    only?.kind !== "assign" ||
    only.operator ||
    only.target.kind !== "name" ||
    only.scope === "const" ||
    only.scope === "block" ||
    no.length + more.length > 0
  )
    return undefined;
  const isComparison = written.kind === "operation" && (written.operator === "==" || written.operator === "same");
  const [subject, other]: readonly Expression[] =
    written.kind === "not" ? [written.operand] : isComparison ? written.operands : [];
  const isNullTest = other?.kind === "constant" && (other.value.kind === "null" || other.value.kind === "absent");
  if (subject?.kind !== "name" || subject.name !== only.target.name || (other && !isNullTest)) return undefined;
  // Only a free input has a default. For a known value the test decides, and it may tell `null` from `undefined`.
  const isFree = optionsOf(evaluate(machine, subject)).some(({ value }) => value.kind === "unknown");
  return isFree ? { ...only, operator: other ? "??" : "or" } : undefined;
}

/** Runs `body`, after which the exits that it took, but for those that it `absorbs`, are conditions on all that follows. */
export function branching(machine: Machine, body: () => boolean, absorbs?: (exit: Exit) => boolean): boolean {
  const { frame, path } = machine;
  const first = frame.exits.length;
  const fallsThrough = body();
  machine.path = path;
  if (frame.exits.length === first) return fallsThrough;
  const exits = frame.exits.splice(first);
  const onward = absorbs ? exits.filter((exit) => !absorbs(exit)) : exits;
  frame.exits.push(...onward);
  return leaveBy(machine, onward) && (fallsThrough || onward.length < exits.length);
}

/** Narrows the path to where none of these exits was taken. False if there is no such path. */
export function leaveBy(machine: Machine, exits: readonly Exit[]): boolean {
  for (const exit of exits) {
    if (!compatible(machine.path, exit.path)) continue;
    const avoided = negate(beyond(exit.path, machine.path));
    const path = avoided && conjoin(machine.path, machine.path.length < MAX_PATH ? avoided : [TOO_MANY_EXITS]);
    if (!path) return false;
    if (exit.how === "throw") for (const one of avoided) machine.guardsAgainstErrors.add(one);
    machine.path = path;
  }
  return true;
}
