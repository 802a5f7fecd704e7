/**
 * Most code matters to no library. This decides, from each function's summary, which functions are run and which calls
 * are followed. What a call that is not followed could write is forgotten, so a wrong "no" never adds a finding.
 */
import type { FunctionExpression } from "../syntax/program";
import type { Summary } from "../syntax/summary";
import { namesUsedIn } from "../syntax/walk";
import { getOrAdd, getOrCompute } from "../values/memo";
import type { Value } from "../values/value";
import { cellOf } from "./heap";
import type { Machine } from "./machine";
import { scopeOf } from "./names";
import type { Binding, ClassValue, Closure, Scope, Task } from "./state";
import { qualifiedName } from "./unknowns";

/** In names and literals. Following a function this short costs little more than forgetting what it could write. */
const SHORT_FUNCTION = 60;
/** The same where all that it is given is unknown. */
const TINY_FUNCTION = 20;
const MAX_SEARCHED = 600;

export function isWorthFollowing(machine: Machine, closure: Closure, inputs: readonly Value[]): boolean {
  const { expression } = closure;
  const showsNothing = inputs.length > 0 && inputs.every((input) => input.kind === "unknown" && !input.aliases);
  if (expression.summary().size <= (showsNothing ? TINY_FUNCTION : SHORT_FUNCTION)) return true;
  const isRelevant = getOrAdd(
    machine.relevance,
    expression,
    () => search(machine, [closure], relevance(machine)) === true,
  );
  return isRelevant || search(machine, inputs, relevance(machine)) === true;
}

export function isRelevantValue(machine: Machine, value: Value): boolean {
  return search(machine, [value], relevance(machine)) === true;
}

/** It is code of the file being checked, and it or something that it names matters to a library. */
export function isRelevantTask(machine: Machine, { closure, heir }: Task): boolean {
  if ((heir ?? closure).expression.at.file !== machine.entry.file) return false;
  return search(machine, [closure], relevance(machine)) === true;
}

/** It can get at something that the code run so far has read, and that can change. */
export function mayChangeWhatWasRead(machine: Machine, { closure, heir }: Task): boolean {
  const { volatility } = machine;
  const tests: Tests = {
    ofCode: () => false,
    ofBinding: (binding, name, code) =>
      !binding.isConstant && binding.wasRead === true && code.kind === "function" && rebinds(code, name),
    ofValue: (value) => {
      const cell = cellOf(machine, value);
      return cell ? volatility.wasRead(cell.site) : volatility.libraryObjects.has(value);
    },
    ofImport: (specifier, scope, name) =>
      name !== undefined && machine.modules.has(machine.modulesAround.mentions(specifier, scope.file, [name]) ?? ""),
    ofClass: ({ expression }) => volatility.wasRead(expression) || volatility.wasRead(expression.at),
  };
  return !heir && search(machine, [closure], tests) !== false;
}

const writesBySummary = new WeakMap<Summary, ReadonlySet<string>>();

function rebinds(expression: FunctionExpression, name: string): boolean {
  return getOrCompute(writesBySummary, expression.summary(), () =>
    structuredClone(namesUsedIn([expression]).writes),
  ).has(name);
}

interface Tests {
  ofCode(summary: Summary): boolean;
  ofBinding(binding: Binding, name: string, code: Closure["expression"] | ClassValue["expression"]): boolean;
  ofValue(value: Value): boolean;
  ofImport(specifier: string, importer: Scope, name: string | undefined): boolean;
  ofClass(self: ClassValue): boolean;
}

function relevance(machine: Machine): Tests {
  const { relevance: library } = machine.library;
  return {
    ofCode: (summary) => library.ofSummary(summary),
    ofBinding: () => false,
    ofValue: (value) => {
      const name = value.kind === "unknown" && value.origin ? qualifiedName(value) : undefined;
      return (
        library.ofValue(value) ||
        machine.volatility.libraryObjects.has(value) ||
        (name !== undefined && library.ofModule(name))
      );
    },
    ofImport: (specifier, scope, name) =>
      library.ofModule(specifier) ||
      machine.modulesAround.isRelevant(specifier, scope.file) ||
      (name !== undefined &&
        scope.traits.importsSubmodules &&
        machine.modulesAround.isRelevant(`${specifier}${specifier.endsWith(".") ? "" : "."}${name}`, scope.file)),
    ofClass: () => false,
  };
}

type Reached = Value | Closure | ClassValue;

/** Whether something that can be reached from the roots passes its test. Undefined where there is too much to search. */
function search(machine: Machine, roots: readonly Reached[], tests: Tests): boolean | undefined {
  const found = new Set<Reached>(roots);
  const add = (part: Reached | undefined): void => {
    if (part && found.size <= MAX_SEARCHED) found.add(part);
  };
  for (const next of found) {
    if (!("kind" in next)) {
      const { expression, scope } = next;
      const summary = expression.summary();
      if (tests.ofCode(summary)) return true;
      if ("lineage" in next) {
        if (tests.ofClass(next)) return true;
        next.bases.forEach(add);
      } else {
        add(next.owner);
        if (next.home !== "none") add(next.home);
      }
      for (const name of summary.names) {
        const owner = scopeOf(name, scope);
        const binding = owner?.bindings.get(name);
        const imported = binding?.pending?.imported;
        if (!owner || !binding) continue;
        if (
          imported ? tests.ofImport(imported.module, owner, imported.name) : tests.ofBinding(binding, name, expression)
        )
          return true;
        add(binding.value);
      }
    } else if (tests.ofValue(next)) return true;
    else if (next.kind === "object") {
      add(cellOf(machine, next)?.class);
      for (const field of next.fields.values()) add(field.value);
    } else if (next.kind === "list") for (const item of next.items.slice(0, MAX_SEARCHED)) add(item.value);
    else if (next.kind === "choice") for (const option of next.options) add(option.value);
    else if (next.kind === "unknown") {
      const [callable, importer] = [machine.callables.get(next), machine.importers.get(next)];
      if (importer && next.origin?.kind === "module" && tests.ofImport(next.origin.name, importer, "")) return true;
      if (callable?.kind === "closure") add(callable.closure);
      else if (callable?.kind === "native") callable.holds.forEach(add);
      else if (callable?.kind === "accessor") add(callable.get);
      else if (callable) add(callable.target);
      add(next.formerly);
      next.aliases?.forEach(add);
    }
  }
  return found.size > MAX_SEARCHED ? undefined : false;
}
