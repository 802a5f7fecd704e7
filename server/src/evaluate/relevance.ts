/**
 * Most code matters to no library. This decides, from each function's summary, which functions are run and which calls
 * are followed. What a call that is not followed could write is forgotten, so a wrong "no" never adds a finding.
 */

import type { Import } from "../syntax/program";
import type { Summary } from "../syntax/summary";
import { getOrAdd } from "../values/memo";
import type { SourceFile } from "../values/source";
import type { Value } from "../values/value";
import { valuesOf } from "./calls";
import { trackedCell } from "./heap";
import { specimenOf } from "./instances";
import type { Machine } from "./machine";
import { specifiersOf } from "./modules";
import { boundValue } from "./names";
import { Fruitless, type Piece, search, type Tests } from "./search";
import type { Closure, Scope, Task } from "./state";
import { qualifiedName } from "./unknowns";

/** In names and literals. Following a function this short costs little more than forgetting what it could write. */
const SHORT_FUNCTION = 60;
/** The same where all that it is given is unknown. */
export const TINY_FUNCTION = 20;
/** A longer function is run for its own sake only on better evidence than the names of its keys. */
const LONG_FUNCTION = 150;

export function isWorthFollowing(machine: Machine, closure: Closure, inputs: readonly Value[]): boolean {
  const { expression } = closure;
  const showsNothing = inputs.length > 0 && inputs.every((input) => input.kind === "unknown" && !input.aliases);
  const { size, ownSize } = expression.summary();
  if (machine.budget.isTight) return size <= TINY_FUNCTION || isPlainlyWorthFollowing(machine, closure, inputs);
  // A decorator does little but define its wrapper.
  if (size <= TINY_FUNCTION || (!showsNothing && (size <= SHORT_FUNCTION || ownSize <= TINY_FUNCTION))) return true;
  const isRelevant = getOrAdd(
    machine.relevance,
    expression,
    () =>
      machine.library.relevance.mayBuildInput(expression.summary()) ||
      search(
        machine,
        [closure],
        relevance(machine, closure.scope.file, closure.name === machine.traits.constructorName),
      ) === true,
  );
  return isRelevant || inputs.some((input) => isRelevantValue(machine, input));
}

/** It is given something that matters and names a part of a request, or it is short and does either. */
function isPlainlyWorthFollowing(machine: Machine, { expression }: Closure, inputs: readonly Value[]): boolean {
  const { relevance: library } = machine.library;
  const summary = expression.summary();
  const isShort = summary.ownSize <= SHORT_FUNCTION;
  const names = library.ofSummary(summary) || library.mayBuildInput(summary);
  if (isShort === names) return isShort;
  const tests = relevance(machine, machine.scope.file, false);
  return (
    search(machine, inputs, { ...tests, verdicts: undefined, follows: () => false, ofValue: library.ofValue }) === true
  );
}

/** A library's object says nothing by itself: code that uses one also names its members. */
export function isRelevantValue(machine: Machine, value: Value): boolean {
  const tests = relevance(machine, machine.scope.file, false);
  return (
    search(machine, [value], {
      ...tests,
      verdicts: machine.verdicts.asValue,
      ofValue: (one) => machine.library.relevance.ofValue(one) || machine.stage?.props.has(one) === true,
    }) === true
  );
}

export function relevanceOfTasks(machine: Machine): (task: Task) => boolean {
  const tests = taskRelevance(machine);
  return (task) => isRelevantTask(machine, task, tests);
}

/** It is code of the file being checked, and it or something that it names may be or send a request or a tool. */
function isRelevantTask(machine: Machine, { closure, heir, call }: Task, tests: Tests): boolean {
  const { entry, library, stage } = machine;
  if (!call && (heir ?? closure).expression.at.file !== entry.file) return false;
  const summary = closure.expression.summary();
  if (!heir && !stage && summary.size <= LONG_FUNCTION && library.relevance.mayBuildInput(summary)) return true;
  const roots = call ? [closure, ...valuesOf(call)] : [closure];
  if (search(machine, roots, tests) !== true) return false;
  const owner = heir ?? closure.owner;
  if (!owner || call || closure.home || closure.name === closure.scope.traits.constructorName) return true;
  // Its class matters. An instance shows whether this method gets to the part that does.
  const receiver = trackedCell(machine, specimenOf(machine, owner));
  return (
    search(machine, roots, {
      ...tests,
      takesWholeClass: false,
      verdicts: undefined,
      fruitless: undefined,
      receiver,
    }) !== false
  );
}

/** On a stage only calls count. So they do in other files, where what is merely built shows when those are checked. */
function taskRelevance(machine: Machine): Tests {
  const { entry, library, stage } = machine;
  const { ofSummary, mayCall, ofModule, ofValue, isPlain } = library.relevance;
  const tests = relevance(machine, entry.file, true);
  return {
    ...tests,
    verdicts: machine.verdicts.asTask,
    fruitless: new Fruitless(),
    ofCode: (summary, { file }) => (file === entry.file && !stage ? ofSummary(summary) : mayCall(summary)),
    ofValue(value) {
      if (value.kind === "unknown") return tests.ofValue(value) && ofModule(qualifiedName(value) ?? "");
      return !stage && (value.at.file === entry.file ? ofValue(value) : isPlain(value));
    },
  };
}

/** Code in the current scope with these summaries, or something that it names, matters to a library. */
export function isRelevantCode(machine: Machine, summaries: readonly Summary[]): boolean {
  const tests = relevance(machine, machine.scope.file, false);
  const ofValue = (value: Value): boolean => tests.ofValue(value) || machine.stage?.props.has(value) === true;
  const pieces = summaries.map((summary): Piece => ({ summary, scope: machine.scope }));
  return search(machine, pieces, { ...tests, ofValue }) !== false;
}

/** Only the imports of `near` are opened. In a large project, everything leads to everything. */
function relevance(machine: Machine, near: SourceFile, takesWholeClass: boolean): Tests {
  const { library, modulesAround } = machine;
  const opensModule: Tests["opensModule"] = (specifier, { file }, name) =>
    file === near && modulesAround.isRelevant(specifier, file, name);
  const opensImport = (imported: Import, scope: Scope): boolean =>
    library.relevance.ofModule(imported.module) ||
    specifiersOf(machine, imported, scope).some((one) =>
      opensModule(one, scope, one === imported.module ? imported.name : undefined),
    );
  return {
    takesWholeClass,
    verdicts: machine.verdicts[takesWholeClass ? "withClass" : "alone"],
    opensModule,
    ofCode: (summary) => library.relevance.ofSummary(summary),
    ofBinding(scope, _name, binding) {
      const { imported } = binding.pending ?? {};
      if (imported && opensImport(imported, scope)) boundValue(binding);
      return false;
    },
    ofValue: (value) =>
      library.relevance.ofValue(value) ||
      machine.volatility.libraryObjects.has(value) ||
      (value.kind === "unknown" && value.origin !== undefined && library.handlerFor(value) !== undefined),
    ofClass: () => false,
  };
}
