/** Imports. A module of the same project is run when one of its names is first used. */

import type { Assignment, Import } from "../syntax/program";
import { addTo } from "../values/group";
import { ALWAYS } from "../values/guard";
import { textOf } from "../values/read";
import type { Span } from "../values/source";
import {
  impliedObject,
  impliedString,
  type ObjectValue,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import { evaluate } from "./expressions";
import { forgetScopes, forgetSlot } from "./forget";
import { allocate, cellOf, current } from "./heap";
import type { ModuleSource } from "./library";
import type { Context, Machine } from "./machine";
import { readAttribute, unknownMember } from "./members";
import { readBinding, writeName } from "./names";
import { newObject, setField } from "./objects";
import type { Scope } from "./state";
import { runStatement } from "./statements";
import { allowForOtherCalls } from "./tasks";
import { obscure } from "./unknowns";

const MAX_MODULES = 4000;

export function bindImport(machine: Machine, name: string, imported: Import, how: Assignment["scope"]): void {
  const { scope } = machine;
  importForEffect(machine, imported);
  const resolve = (): Value => {
    const value = machine.inScope(scope, () => importValue(machine, imported.module, imported.name, imported.at));
    // It is read only now, and the import may have taken an earlier value.
    const earlier = imported.name && ranScope(machine, imported.module, scope)?.displaced?.get(imported.name);
    return earlier && !scope.traits.hasCommonJs ? obscure(value, earlier.values) : value;
  };
  writeName(machine, name, unknown(imported.at), how, { resolve, imported });
}

/** Most modules only define names. One that turns out to change another's runs here, in the next pass. */
export function importForEffect(machine: Machine, imported: Import): void {
  const { scope } = machine;
  if (machine.watchers.length > 0) machine.attemptedImports.add(imported);
  if (!machine.volatility.eagerImports.has(imported)) machine.lazyImports.set(imported, scope);
  else for (const specifier of specifiersOf(machine, imported, scope)) loadScope(machine, specifier, scope, undefined);
}

/** A module that has not run holds nothing that was read. */
export function isLoaded(machine: Machine, imported: Import, scope: Scope): boolean {
  return specifiersOf(machine, imported, scope).some((specifier) => hasRun(machine, specifier, scope));
}

export function hasRun(machine: Machine, specifier: string, importer: Scope): boolean {
  return ranScope(machine, specifier, importer) !== undefined;
}

/** Calls `act` at once if the module has run, and else as the last of its own code. */
export function whenRun(machine: Machine, specifier: string, importer: Scope, act: (module: Scope) => void): void {
  const path = machine.modulesAround.pathOf(specifier, importer.file) ?? "";
  const scope = machine.modules.get(path);
  if (scope) act(scope);
  else if (!machine.isDead || machine.isCautious) addTo(machine.afterModules, path, act);
}

function ranScope(machine: Machine, specifier: string, importer: Scope): Scope | undefined {
  return machine.modules.get(machine.modulesAround.pathOf(specifier, importer.file) ?? "");
}

/** How a value that stands for a whole module was imported. Undefined for any other, and for a library that we model. */
export function moduleOf(machine: Machine, value: Value): { specifier: string; importer: Scope } | undefined {
  const importer = machine.importers.get(value);
  const origin = value.kind === "unknown" ? value.origin : undefined;
  return importer && origin?.kind === "module" ? { specifier: origin.name, importer } : undefined;
}

export function isOwnModule(machine: Machine, value: UnknownValue): boolean {
  const module = moduleOf(machine, value);
  return module !== undefined && machine.modulesAround.pathOf(module.specifier, module.importer.file) !== undefined;
}

/** Code out of sight has a whole module of the project in hand. */
export function forgetModule(machine: Machine, value: Value): void {
  const module = moduleOf(machine, value);
  const scope = module && loadScope(machine, module.specifier, module.importer, undefined);
  if (scope) forgetScopes(machine, scope);
}

export function specifiersOf(machine: Machine, { module, name }: Import, scope: Scope): string[] {
  const inner = name && submoduleOf(machine, module, scope, name);
  return inner ? [module, inner] : [module];
}

export function submoduleOf(
  machine: Machine,
  specifier: string,
  { traits, file }: Scope,
  name: string,
): string | undefined {
  return traits.importsSubmodules ? machine.modulesAround.submodule(specifier, file, name) : undefined;
}

export function importValue(machine: Machine, specifier: string, name: string | undefined, at: Span): Value {
  const importer = machine.scope;
  const isLibrary = machine.library.relevance.ofModule(specifier);
  const module = machine.remember(isLibrary ? "modules" : importer.file, specifier, () =>
    unknown(at, undefined, { kind: "module", name: specifier }),
  );
  if (!isLibrary) machine.importers.set(module, importer);
  if (name === undefined)
    return (
      (importer.traits.hasCommonJs && !isLibrary ? wholeExport(machine, specifier, importer) : undefined) ?? module
    );
  return moduleMember(machine, module, name, at) ?? unknownMember(machine, module, name, at);
}

/** Undefined unless it is a module of the same project that has this name. */
export function moduleMember(machine: Machine, module: UnknownValue, name: string, at: Span): Value | undefined {
  const imported = moduleOf(machine, module);
  if (!imported) return undefined;
  const { specifier, importer } = imported;
  const own = exportOf(machine, specifier, importer, name);
  const inner = own ? undefined : submoduleOf(machine, specifier, importer, name);
  if (inner === undefined) return own;
  return (
    machine.modulesAround.load(inner, importer.file, undefined) &&
    machine.inScope(importer, () => importValue(machine, inner, undefined, at))
  );
}

/** The importer assigns one of a module's names. */
export function writeModuleName(machine: Machine, module: UnknownValue, name: string, value: Value | undefined): void {
  const imported = moduleOf(machine, module);
  const scope = imported && loadScope(machine, imported.specifier, imported.importer, name);
  if (scope) machine.inScope(scope, () => writeName(machine, name, value ?? unproven(module.at), "block"));
}

/** Python's `import *` and the shell's `source` may also replace any name that is there already. */
export function importAll(machine: Machine, specifier: string): void {
  const { scope } = machine;
  scope.wildcards = [specifier, ...(scope.wildcards ?? [])];
  if (!scope.traits.wildcardBindsNames || machine.library.relevance.ofModule(specifier)) return;
  const source = scope.bindings.size > 0 ? loadScope(machine, specifier, scope, undefined) : undefined;
  for (const [name, { value, pending }] of scope.bindings) {
    if (!pending && value.kind !== "unknown" && (!source || source.bindings.has(name) || source.wildcards))
      forgetSlot(machine, scope, name);
  }
}

/** A name that a module has without binding it. */
export function implicitName(machine: Machine, scope: Scope, name: string): Value | undefined {
  if (scope.commonJs && (name === "module" || name === "exports"))
    return name === "module" ? scope.commonJs : scope.commonJs.fields.get(name)?.value;
  // Only the file that is run is the main one.
  if (name === "__name__" && scope.file !== machine.entry.file)
    return impliedString(scope.file.path.replace(/^.*\/|\.\w+$/g, ""), { file: scope.file, start: 0, end: 0 });
  return scope.traits.wildcardBindsNames ? throughWildcards(machine, scope, name, new Set()) : undefined;
}

export function runModule(machine: Machine, { file, program }: ModuleSource, scope: Scope): void {
  machine.modules.set(file.path, scope);
  machine.inScope(scope, () => {
    if (scope.traits.hasCommonJs) {
      const at = { file, start: 0, end: 0 };
      const [module, exports] = [
        newObject(machine, at, "record", undefined, file),
        newObject(machine, at, "record", undefined, program[0] ?? at),
      ];
      setField(machine, module, "exports", exports, at);
      scope.commonJs = module;
    }
    // A notebook goes on after a cell that fails.
    for (const statement of program) runStatement(machine, statement);
  });
}

export function exportOf(
  machine: Machine,
  specifier: string,
  importer: Scope,
  name: string,
  seen: Set<Scope> = new Set(),
): Value | undefined {
  const scope = loadScope(machine, specifier, importer, name);
  if (!scope || seen.has(scope)) return undefined;
  const exported = scope.exports?.get(name);
  // Taken out while it is read, which ends a cycle of re-exports.
  scope.exports?.delete(name);
  const value = exported && asOfImport(machine, scope, name, exported());
  if (exported) scope.exports?.set(name, exported);
  const binding = scope.bindings.get(name);
  const whole = commonJsExports(machine, scope);
  const assigned = whole && (name === "default" ? whole : readAttribute(machine, whole, name, whole.at));
  return (
    value ??
    assigned ??
    (binding && asOfImport(machine, scope, name, readBinding(machine, scope, name, binding))) ??
    (name === "default" ? undefined : throughWildcards(machine, scope, name, seen.add(scope)))
  );
}

/** A module that another imports runs here later than it really does, so it may have seen an earlier value of the other's. */
function asOfImport(machine: Machine, source: Scope, name: string, value: Value): Value {
  const reader = machine.scope.file.path;
  const isHoisted =
    source.traits.hasCommonJs && source.bindings.get(name)?.isConstant === false && value.kind === "string";
  const isRebound = isHoisted || source.displaced?.has(name) || source.rebound?.has(name);
  const isCycle =
    isRebound &&
    [...machine.lazyImports].some(
      ([{ module }, importer]) => importer === source && machine.modulesAround.pathOf(module, source.file) === reader,
    );
  return isCycle ? obscure(value) : value;
}

function throughWildcards(machine: Machine, scope: Scope, name: string, seen: Set<Scope>): Value | undefined {
  for (const specifier of scope.wildcards ? machine.modulesAround.offering(scope.wildcards, scope.file, name) : []) {
    const value = machine.library.relevance.ofModule(specifier)
      ? undefined
      : exportOf(machine, specifier, scope, name, seen);
    const isOffered = value && offersToAll(ranScope(machine, specifier, scope), name);
    if (value && isOffered !== false) return isOffered ? value : obscure(value);
  }
  return undefined;
}

/** Python's `import *` takes the names in `__all__`, or else those without an underscore. Undefined where that is not certain. */
function offersToAll(module: Scope | undefined, name: string): boolean | undefined {
  if (!module?.traits.importsSubmodules) return true;
  const listed = module.bindings.get("__all__")?.value;
  if (!listed) return !name.startsWith("_");
  const names = listed.kind === "list" ? listed.items.map(({ value }) => textOf(value)) : [undefined];
  return names.includes(name) || (names.includes(undefined) ? undefined : false);
}

/** What `require` gives for a data file, or for a module that assigns `module.exports`. */
function wholeExport(machine: Machine, specifier: string, importer: Scope): Value | undefined {
  const scope = loadScope(machine, specifier, importer, undefined);
  return scope?.file.language === "json"
    ? scope.bindings.get("default")?.value
    : scope && commonJsExports(machine, scope);
}

function commonJsExports(machine: Machine, { commonJs }: Scope): Value | undefined {
  const value = commonJs?.fields.get("exports")?.value;
  const isUnused = value?.kind === "object" && value.fields.size === 0 && cellOf(machine, value)?.form === "record";
  return value && !isUnused ? current(machine, value) : undefined;
}

const ENVIRONMENT = {};

/** The variables of the process, which all modules share. */
export function environmentOf(machine: Machine, at: Span): ObjectValue {
  const create = (): ObjectValue => allocate(machine, impliedObject(at, {}, true), ENVIRONMENT);
  machine.environment ??= detached(machine, machine.scope, 0, create);
  if (machine.activation.start > 0) allowForOtherCalls(machine, machine.owners.length - 1);
  return machine.environment;
}

/** The contents of a data file that the code names by its path. */
export function loadData(machine: Machine, path: string): Value | undefined {
  const [statement] = machine.modulesAround.load(path, machine.scope.file, undefined)?.program ?? [];
  return statement?.kind === "assign" ? evaluate(machine, statement.value) : undefined;
}

function loadScope(machine: Machine, specifier: string, importer: Scope, name: string | undefined): Scope | undefined {
  const source = machine.modulesAround.load(specifier, importer.file, name);
  const loaded = source && machine.modules.get(source.file.path);
  if (!source || loaded || machine.modules.size >= MAX_MODULES) return loaded;
  const first = machine.owners.length;
  const scope = machine.moduleScope(source);
  // What it changes in other modules, it would have changed before they were first read.
  const activation = {
    start: machine.activation.start > 0 ? ++machine.clock : 0,
    mayRunFrom: [],
  };
  scope.born = activation.start;
  detached(
    machine,
    scope,
    0,
    () => {
      machine.budget.forModule(() => runModule(machine, source, scope));
      for (const act of machine.afterModules.get(source.file.path) ?? []) act(scope);
      scope.rebound = new Set(scope.displaced?.keys());
    },
    {
      activation,
      muted: true,
      frame: scope.frame,
    },
  );
  scope.born = 0;
  scope.displaced = undefined;
  if (machine.activation.start > 0) allowForOtherCalls(machine, first);
  return scope;
}

/** Runs code out of turn that really ran at the time `born`, whatever path and function first asks for it. */
export function detached<Result>(
  machine: Machine,
  scope: Scope,
  born: number,
  body: () => Result,
  changes: Partial<Context> = {},
): Result {
  const [first, counts] = [machine.owners.length, { ...machine.counts }];
  const context: Partial<Context> = {
    path: ALWAYS,
    scope,
    frame: { depth: 0, exits: [] },
    watchers: [],
    isDead: false,
    isRepeating: false,
    speculating: false,
    isLazy: false,
    ...changes,
  };
  const result = machine.within(context, body);
  for (const owner of machine.owners.slice(first)) {
    owner.born = Math.min(owner.born, born);
    if (owner.kind === "cell") owner.changedAt = 0;
    owner.displaced = undefined;
  }
  Object.assign(machine.counts, counts);
  return result;
}
