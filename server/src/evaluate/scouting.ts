/** Decides which of the functions that matter to no library are run for what they write. A wrong "no" here adds a finding. */
import type { FunctionExpression } from "../syntax/program";
import type { Summary } from "../syntax/summary";
import { usesIn } from "../syntax/uses";
import { getOrCompute } from "../values/memo";
import type { Value } from "../values/value";
import { cellOf } from "./heap";
import type { Machine } from "./machine";
import { hasRun, importValue, isLoaded, moduleOf } from "./modules";
import { boundValue, enclosing } from "./names";
import { TINY_FUNCTION } from "./relevance";
import { Fruitless, search, summaryOf, type Tests } from "./search";
import type { Cell, Closure, Task } from "./state";

/** Picks, once for all passes, each task that can get at something that has been read and that can change. */
export function pickScouts(machine: Machine): (task: Task) => boolean {
  const ofOwnCode: Tests = { ...writerTests(machine, undefined), fruitless: new Fruitless() };
  return ({ closure, heir }) => {
    if (heir || machine.volatility.wasScouted(closure)) return false;
    const isOwn = closure.expression.at.file === machine.entry.file;
    if (search(machine, [closure], isOwn ? ofOwnCode : writerTests(machine, closure)) === false) return false;
    machine.volatility.noteScout(closure);
    return true;
  };
}

/** For a function of another file, or without one for those of the entry. */
function writerTests(machine: Machine, closure: Closure | undefined): Tests {
  const { volatility } = machine;
  const isOwn = closure === undefined;
  return {
    ofCode: (summary) => machine.library.standard.reachesScopes(summary),
    beyondNames: (code, add) => reachesModules(machine, code, add),
    takesWholeClass: true,
    // Each function that it calls is asked about too, so a long way round only matters for when the change comes.
    follows: (code) =>
      isOwn ||
      code === closure ||
      code === closure.owner ||
      summaryOf(code).size <= TINY_FUNCTION ||
      (closure.exposure !== undefined && code.scope.file === machine.entry.file),
    ofBinding(scope, name, binding, code) {
      const { imported } = binding.pending ?? {};
      if (imported && isLoaded(machine, imported, scope)) boundValue(binding);
      if (!("born" in code)) return false;
      if (isRunModule(machine, binding.value) && usesOf(code.expression).wholes.has(name)) return true;
      return !binding.isConstant && volatility.wasRead(scope.site, name) && usesOf(code.expression).assigned.has(name);
    },
    ofValue: (value) => {
      const cell = cellOf(machine, value);
      if (!cell) return isOwn && volatility.libraryObjects.has(value);
      return volatility.wasRead(cell.site) && (isOwn || cell.form !== "class" || holdsData(machine, cell));
    },
    opensModule: (specifier, scope) => hasRun(machine, specifier, scope),
    ofClass: ({ expression }) => volatility.wasRead(expression) || volatility.wasRead(expression.at),
  };
}

function holdsData(machine: Machine, { container }: Cell): boolean {
  return (
    container.kind === "object" &&
    [...container.fields.values()].some(({ value }) => value.kind !== "unknown" && !machine.callables.has(value))
  );
}

/** Through CommonJS's own objects, or an import of its own. */
function reachesModules(
  machine: Machine,
  { expression, scope }: Closure,
  add: (value: Value | undefined) => void,
): boolean {
  const { names, imports } = expression.summary();
  if (names.has("exports") || names.has("module")) add(enclosing(scope, "module").commonJs);
  for (const imported of imports ? usesIn([expression]).imports.keys() : []) {
    if (!isLoaded(machine, imported, scope)) continue;
    const value = machine.inScope(scope, () => importValue(machine, imported.module, imported.name, imported.at));
    if (isRunModule(machine, value)) return true;
    add(value);
  }
  return false;
}

function isRunModule(machine: Machine, value: Value): boolean {
  const module = moduleOf(machine, value);
  return module !== undefined && hasRun(machine, module.specifier, module.importer);
}

interface Uses {
  readonly assigned: ReadonlySet<string>;
  /** The names that it uses other than to read a member that it spells out. */
  readonly wholes: ReadonlySet<string>;
}

const usesBySummary = new WeakMap<Summary, Uses>();

function usesOf(expression: FunctionExpression): Uses {
  return getOrCompute(usesBySummary, expression.summary(), () => {
    const { accesses, assigned } = usesIn([expression]);
    const wholes = [...accesses].flatMap(([name, own]) =>
      own.some(({ keys, isAssigned }) => keys.length === 0 || isAssigned) ? [name] : [],
    );
    // The summary outlives the file's text, which a name that is a slice of it would keep alive.
    return structuredClone({ assigned, wholes: new Set(wholes) });
  });
}
