import { getOrCompute } from "../values/memo";
import { listOf } from "../wording/words";
import type { NameConstraint } from "./constraints";

/** Why a name is refused, as the end of a sentence about it. */
export function nameProblem(name: string, constraint: NameConstraint): string | undefined {
  if (name === "") return "is empty";
  const [character] = refusedCharacters(constraint).exec(name)?.[0] ?? "";
  if (character) return /[\s\p{C}`]/u.test(character) ? "has a space or a special character" : `has \`${character}\``;
  return name.length > constraint.maxLength ? `has ${name.length} characters` : undefined;
}

/** The closest name that is accepted, unless nothing of the name would be left. */
export function repairName(name: string, constraint: NameConstraint): string | undefined {
  const words = name.normalize("NFD").replace(/\p{M}/gu, "").split(refusedCharacters(constraint));
  return words.filter(Boolean).join("_").slice(0, constraint.maxLength) || undefined;
}

/** Completes "Use …". */
export function allowedNames({ maxLength, punctuation }: NameConstraint): string {
  return `1 to ${maxLength} ASCII letters, digits, ${listOf([...punctuation])}`;
}

const patterns = new WeakMap<NameConstraint, RegExp>();

function refusedCharacters(constraint: NameConstraint): RegExp {
  return getOrCompute(patterns, constraint, () => new RegExp(`[^a-zA-Z0-9${constraint.punctuation}]+`, "u"));
}
