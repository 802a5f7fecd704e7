import type { Import } from "../syntax/program";
import { addTo } from "../values/group";
import type { Value } from "../values/value";
import { LOSSES, reachableFrom } from "./forget";
import { cellOf, hasClass } from "./heap";
import type { Machine } from "./machine";
import { hasRun, specifiersOf } from "./modules";
import { isRelevantValue } from "./relevance";
import type { Scope } from "./state";

/** A name that more imports than this mention is shared so widely that they are taken to change it, and not run. */
const MAX_IMPORTS_TO_RUN = 8;

interface Shared {
  readonly scope: Scope;
  readonly name: string;
  readonly value: Value;
}

/** Finds the imports that have not run, though their modules name something that was read and can be changed. */
export function noteImportsThatMayWrite(machine: Machine): void {
  const { volatility, modulesAround, environment, entry } = machine;
  const shared = sharedNames(machine);
  const variables = environment
    ? [...machine.variablesRead].map((name) => ({ scope: machine.scope, name, value: environment }))
    : [];
  const mentioning = new Map<Shared, Import[]>();
  for (const [imported, scope] of shared.length + variables.length > 0 ? machine.lazyImports : []) {
    if (machine.library.relevance.ofModule(imported.module)) continue;
    const specifiers = specifiersOf(machine, imported, scope).filter((specifier) => !hasRun(machine, specifier, scope));
    if (specifiers.length === 0) continue;
    // A module that is imported for its effect alone may well set the environment.
    const isUnused = scope.file === entry.file && imported.name === undefined;
    for (const one of isUnused ? [...shared, ...variables] : shared)
      if (specifiers.some((specifier) => modulesAround.mentions(specifier, scope.file, one.name)))
        addTo(mentioning, one, imported);
  }
  for (const [one, imports] of mentioning) {
    // Each module that runs may bring in further ones, so at some point they are all taken to write what they name.
    const areRun =
      !volatility.isSlowToSettle && new Set(imports.map(({ module }) => module)).size <= MAX_IMPORTS_TO_RUN;
    for (const imported of imports)
      if (areRun && !machine.attemptedImports.has(imported)) volatility.importEagerly(imported);
    if (!areRun || imports.some((imported) => machine.attemptedImports.has(imported))) noteMayChange(machine, one);
  }
}

function sharedNames(machine: Machine): Shared[] {
  return [...machine.modules.values()].flatMap((scope) =>
    [...scope.bindings].flatMap(([name, { value, pending }]) =>
      scope.file !== machine.entry.file &&
      !pending &&
      machine.volatility.wasRead(scope.site, name) &&
      mayBeSetUp(machine, value)
        ? [{ scope, name, value }]
        : [],
    ),
  );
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

function noteMayChange(machine: Machine, { scope, name, value }: Shared): void {
  machine.volatility.noteWrite(scope, name, undefined, undefined);
  for (const cell of reachableFrom(machine, value).cells)
    machine.volatility.noteWrite(cell, LOSSES.escape, undefined, undefined);
}
