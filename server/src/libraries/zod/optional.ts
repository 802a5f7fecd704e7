/** Whether a property is left out of `required`. */
import { stringsOf, textOf } from "../../values/read";
import type { Value } from "../../values/value";
import type { Target, ZodType } from "./types";

/** Undefined where it cannot be told. */
export function isOptional(type: ZodType, target: Target): boolean | undefined {
  const { major, io } = target;
  // Zod 3 finds out by parsing `undefined`, which runs the user's refinements and transforms.
  if (major === 3 && type.refinement)
    return isOptional({ ...type, refinement: undefined }, target) === false ? false : undefined;
  switch (type.kind) {
    case "optional":
      return true;
    case "default":
      return major === 4 ? io === "input" : acceptsDefault(type.inner, type.link.args[0]) || undefined;
    case "nullable":
      return isOptional(type.inner, target);
    case "transform":
      return (major === 3 || io === "input") && isOptional(type.inner, target) === false ? false : undefined;
    case "any":
      return major === 3;
    case "union":
    case "intersection":
      return type.members.every((member) => !("members" in member) && isOptional(member, target) === false)
        ? false
        : undefined;
    case "unread":
    case "unrepresentable":
      return undefined;
    default:
      return false;
  }
}

/** Zod 3 validates a default, and calls the property required if it fails. */
function acceptsDefault(type: ZodType, value: Value | undefined): boolean {
  if (type.refinement) return false;
  if (type.kind === "optional") return acceptsDefault(type.inner, value);
  if (type.kind === "enum") return stringsOf(type.value)?.includes(textOf(value) ?? "") ?? false;
  return type.kind === value?.kind && (type.kind === "boolean" || ("checks" in type && type.checks.length === 0));
}
