import type { Value } from "../values/value";
import { LOSSES, reachableFrom } from "./forget";
import { cellOf, hasClass } from "./heap";
import type { Machine } from "./machine";
import { hasRun, specifiersOf } from "./modules";
import { isRelevantValue } from "./relevance";
import type { Scope } from "./state";

/** Finds the imports that have not run, though their modules name something that was read and can be changed. */
export function noteImportsThatMayWrite(machine: Machine): void {
  const { volatility, modulesAround } = machine;
  const shared = [...machine.modules.values()].flatMap((scope) =>
    [...scope.bindings].flatMap(([name, { value, pending }]) =>
      scope.file !== machine.entry.file &&
      !pending &&
      volatility.wasRead(scope.site, name) &&
      mayBeSetUp(machine, value)
        ? [{ scope, name, value }]
        : [],
    ),
  );
  const { environment } = machine;
  const variables = environment
    ? [...machine.variablesRead].map((name) => ({ scope: machine.scope, name, value: environment }))
    : [];
  for (const [imported, scope] of shared.length + variables.length > 0 ? machine.lazyImports : []) {
    if (machine.library.relevance.ofModule(imported.module)) continue;
    const specifiers = specifiersOf(machine, imported, scope).filter((specifier) => !hasRun(machine, specifier, scope));
    if (specifiers.length === 0) continue;
    // A module that is imported for its effect alone may well set the environment.
    const isUnused = scope.file === machine.entry.file && imported.name === undefined;
    const named = [...shared, ...(isUnused ? variables : [])].filter(({ name }) =>
      specifiers.some((one) => modulesAround.mentions(one, scope.file, name)),
    );
    if (named.length > 0 && !volatility.isSlowToSettle && !machine.attemptedImports.has(imported))
      volatility.importEagerly(imported);
    // Each module that runs may bring in further ones, so at some point they are all taken to write what they name.
    else for (const { scope: owner, name, value } of named) noteMayChange(machine, owner, name, value);
  }
}

/** It holds something that matters, or waits to be filled. Code counts for nothing here. */
function mayBeSetUp(machine: Machine, value: Value): boolean {
  const parts =
    value.kind === "list" ? value.items : value.kind === "object" ? [...value.fields.values()] : [{ value }];
  const data = parts
    .map((part) => part.value)
    .filter((part) => part.kind !== "unknown" && !hasClass(cellOf(machine, part)));
  if (parts.length === 0 || value.kind === "boolean" || value.kind === "null") return true;
  return data.some((part) => part.kind === "boolean" || isEmpty(part) || isRelevantValue(machine, part));
}

function isEmpty(value: Value): boolean {
  return value.kind === "list" ? value.items.length === 0 : value.kind === "object" && value.fields.size === 0;
}

function noteMayChange(machine: Machine, scope: Scope, name: string, value: Value): void {
  machine.volatility.noteWrite(scope, name, undefined, undefined);
  for (const cell of reachableFrom(machine, value).cells)
    machine.volatility.noteWrite(cell, LOSSES.escape, undefined, undefined);
}
