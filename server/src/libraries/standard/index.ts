/** The standard libraries, and the everyday packages that only pass values on. Each is known by its resolved name. */

import type { Intrinsic, StandardLibrary } from "../../evaluate/library";
import type { Machine } from "../../evaluate/machine";
import { qualifiedName } from "../../evaluate/unknowns";
import { getOrCompute } from "../../values/memo";
import type { UnknownValue } from "../../values/value";
import { COLLECTIONS } from "./collections";
import { displayFor } from "./displays";
import { constantFor, INPUTS, optionParserFor } from "./inputs";
import { computationFor, LANGUAGE } from "./language";
import { baseKind, fieldRule, RECORDS } from "./records";
import { SERIALIZATION } from "./serialization";
import { setterFor, WRAPPERS } from "./wrappers";

const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map(
  [COLLECTIONS, INPUTS, LANGUAGE, RECORDS, SERIALIZATION, WRAPPERS].flatMap((table) =>
    Object.entries(table).flatMap(([names, intrinsic]) => names.split(" ").map((name) => [name, intrinsic] as const)),
  ),
);

const SUPPRESSING = /^(?:contextlib\.(?:suppress|ExitStack|AsyncExitStack)|pytest\.raises)\.\(\)$/;

const byCallee = new WeakMap<UnknownValue, Intrinsic | undefined>();

function intrinsicOf(callee: UnknownValue): Intrinsic | undefined {
  const name = qualifiedName(callee);
  if (name === undefined) return displayFor("", callee);
  return INTRINSICS.get(name) ?? optionParserFor(name) ?? displayFor(name, callee) ?? computationFor(name);
}

export const STANDARD: StandardLibrary = {
  intrinsicFor(machine: Machine, callee: UnknownValue): Intrinsic | undefined {
    return setterFor(machine, callee) ?? getOrCompute(byCallee, callee, () => intrinsicOf(callee));
  },
  constantFor,
  baseKind,
  fieldRule,
  // `eval` could too, but what calls it is a calculator, and sets no request's parameters.
  reachesScopes: ({ names }) => names.has("globals"),
  suppresses: (manager) => SUPPRESSING.test(qualifiedName(manager) ?? ""),
};
