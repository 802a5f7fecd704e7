/** A long statement that touches nothing of interest is not run. Like a call that is not followed, it is forgotten. */
import { type Effects, effectsOf } from "../syntax/effects";
import type { Statement } from "../syntax/program";
import { condition } from "../values/guard";
import { unproven } from "../values/value";
import { evaluate } from "./expressions";
import { forget } from "./forget";
import { forgetAccesses } from "./forget-code";
import type { Machine } from "./machine";
import { writeName } from "./names";
import { isRelevantCode } from "./relevance";

/** In nodes. Running a shorter statement costs little more than finding out whether it matters. */
const LONG_STATEMENT = { loop: 30, other: 60 };

/** False, with nothing done, where the statement is worth running. */
export function skip(machine: Machine, statement: Statement): boolean {
  const { kind } = statement;
  if (kind !== "loop" && kind !== "if" && kind !== "try" && kind !== "with" && kind !== "block") return false;
  // A module's own code runs only once.
  if (!machine.frame.closure) return false;
  const effects = effectsOf(statement);
  const { summary, functions, exits, isIncomplete } = effects;
  // The test before an early exit says what holds in the code after it.
  if (isIncomplete || (kind !== "loop" && exits.size > 0)) return false;
  if (summary.size < LONG_STATEMENT[kind === "loop" ? "loop" : "other"]) return false;
  if (isRelevantCode(machine, [summary, ...functions.map((one) => one.summary())])) return false;
  forgetEffects(machine, effects);
  return true;
}

function forgetEffects(machine: Machine, { summary, accesses, binds, functions, exits }: Effects): void {
  const at = { file: machine.scope.file, start: 0, end: 0 };
  forgetAccesses(machine, accesses(), machine.scope);
  for (const [name, scope] of binds) writeName(machine, name, unproven(at), scope);
  for (const expression of functions) forget(machine, evaluate(machine, expression));
  machine.counts.unprovenFailures++;
  for (const key of summary.keys) machine.keysRead.add(key);
  for (const how of exits) {
    const path = [...machine.path, condition({ role: "unproven" })];
    machine.frame.exits.push({ how, path, value: unproven(at) });
  }
}
