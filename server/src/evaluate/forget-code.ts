/** Code that is not run may write through all that it names, in its own module and in those that it imports. */
import type { Import } from "../syntax/program";
import { type Access, usesIn } from "../syntax/uses";
import type { ProgramNode } from "../syntax/walk";
import { narrow } from "../values/choice";
import { groupBy } from "../values/group";
import { unproven, type Value } from "../values/value";
import { forget, forgetKey, forgetScopes, forgetSlot } from "./forget";
import type { Machine } from "./machine";
import { exportOf, implicitName, moduleOf, submoduleOf, whenRun } from "./modules";
import { boundValue, enclosing, scopeOf } from "./names";
import type { Scope } from "./state";
import { aliasesIn } from "./unknowns";

const WHOLE: Access = { keys: [], isAssigned: false };

export function forgetCode(machine: Machine, code: readonly ProgramNode[], scope: Scope = machine.scope): void {
  const { accesses, imports, assigned } = usesIn(code);
  forgetAccesses(machine, accesses, scope);
  for (const [imported, name] of imports)
    forgetImport(machine, imported, scope, name === undefined ? [WHOLE] : (accesses.get(name) ?? []));
  for (const name of assigned) {
    const owner = scopeOf(name, scope);
    const binding = owner?.bindings.get(name);
    if (owner && binding && !binding.isConstant) forgetSlot(machine, owner, name);
  }
}

/** Nothing rests on what these names hold, so this is no read that a later write would outdate. */
export function forgetAccesses(machine: Machine, byName: ReadonlyMap<string, readonly Access[]>, scope: Scope): void {
  for (const [name, accesses] of byName) {
    const owner = scopeOf(name, scope);
    const binding = owner?.bindings.get(name);
    const implicit = binding ? undefined : implicitName(machine, enclosing(scope, "module"), name);
    if (implicit) forget(machine, implicit);
    if (!owner || !binding) continue;
    const { imported } = binding.pending ?? {};
    if (imported) forgetImport(machine, imported, owner, accesses);
    else forgetThrough(machine, boundValue(binding), accesses);
  }
}

function forgetImport(machine: Machine, { module, name }: Import, importer: Scope, accesses: readonly Access[]): void {
  const fromModule = name === undefined ? accesses : accesses.map((one) => ({ ...one, keys: [name, ...one.keys] }));
  forgetInModule(machine, module, importer, fromModule);
}

function forgetThrough(machine: Machine, value: Value, accesses: readonly Access[]): void {
  const module = moduleOf(machine, value);
  if (module) forgetInModule(machine, module.specifier, module.importer, accesses);
  const present = narrow(value, machine.path);
  // By way of an alias, since the code also gets what a function returns.
  const aliases = aliasesIn([machine.stage?.standInFor(present) ?? present]);
  if (aliases) forget(machine, unproven(value.at, undefined, aliases));
}

/** A module is not run for this. If it runs later, it begins with these members forgotten. */
function forgetInModule(machine: Machine, specifier: string, importer: Scope, accesses: readonly Access[]): void {
  if (machine.modulesAround.pathOf(specifier, importer.file) === undefined) return;
  for (const [key, group] of groupBy(accesses, ({ keys }) => keys[0])) {
    const further = group.map(({ keys, isAssigned }) => ({ keys: keys.slice(1), isAssigned }));
    const inner = key === undefined ? undefined : submoduleOf(machine, specifier, importer, key);
    if (inner !== undefined) forgetInModule(machine, inner, importer, further);
    whenRun(machine, specifier, importer, (scope) => {
      if (key === undefined && scope.commonJs) forget(machine, scope.commonJs);
      if (key === undefined || scope.file.language === "json") return forgetScopes(machine, scope);
      const value = exportOf(machine, specifier, importer, key);
      if (value) forgetThrough(machine, value, further);
      if (!further.some(({ keys, isAssigned }) => isAssigned && keys.length === 0)) return;
      forgetSlot(machine, scope, key);
      if (scope.commonJs) forgetKey(machine, scope.commonJs, key);
    });
  }
}
