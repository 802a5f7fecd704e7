/** What `typing` means by an annotation. */
import type { Annotation } from "../../evaluate/reflection";
import { unknown, type Value } from "../../values/value";
import { importedName } from "./names";

const QUALIFIERS: ReadonlySet<string> = new Set([
  "typing.Required",
  "typing.NotRequired",
  "typing.ReadOnly",
  "typing.ClassVar",
  "typing.Final",
]);

export interface Unwrapped {
  readonly type: Annotation;
  /** What `Annotated` adds, the innermost first. */
  readonly metadata: readonly Value[];
  readonly qualifiers: readonly string[];
}

/** Takes `Annotated` and qualifiers such as `NotRequired` off a type. */
export function unwrap(written: Annotation): Unwrapped {
  const annotation = resolved(written);
  const name = typeName(annotation) ?? "";
  const [inner, ...extras] = typeArguments(annotation);
  const isQualifier = QUALIFIERS.has(name);
  if (!inner || (name !== "typing.Annotated" && !isQualifier))
    return { type: annotation, metadata: [], qualifiers: isQualifier ? [name] : [] };
  const { type, metadata, qualifiers } = unwrap(inner);
  return {
    type,
    metadata: [...metadata, ...extras.map(valueOfAnnotation)],
    qualifiers: isQualifier ? [...qualifiers, name] : qualifiers,
  };
}

/** The imported or built-in name of a type: `builtins.list` for both `list` and `list[int]`. */
export function typeName(annotation: Annotation): string | undefined {
  return annotation.kind === "union" ? undefined : importedName(originOf(annotation));
}

/** The class of `Page` and of `Page[int]`. */
export function originOf(annotation: Annotation): Value {
  return valueOfAnnotation(resolved(annotation.kind === "applied" ? annotation.of : annotation));
}

export function typeArguments(annotation: Annotation): readonly Annotation[] {
  return annotation.kind === "applied" ? annotation.args : [];
}

export function valueOfAnnotation(annotation: Annotation): Value {
  return annotation.kind === "value" || annotation.kind === "text" ? annotation.value : unknown(annotation.at);
}

/** The alternatives of a union in any spelling, or else the type alone. */
export function alternativesOf(written: Annotation): Annotation[] {
  const annotation = resolved(written);
  if (annotation.kind === "union") return annotation.members.flatMap(alternativesOf);
  const name = annotation.kind === "applied" ? typeName(annotation) : undefined;
  if (name !== "typing.Union" && name !== "typing.Optional") return [annotation];
  const members = typeArguments(annotation).flatMap(alternativesOf);
  const { at } = annotation;
  return name === "typing.Union" ? members : [...members, { kind: "value", at, value: { kind: "null", at } }];
}

/** Where a type is expected, a string is a forward reference. */
function resolved(annotation: Annotation): Annotation {
  if (annotation.kind !== "text") return annotation;
  const { at } = annotation;
  return annotation.resolved ? { ...resolved(annotation.resolved), at } : { kind: "value", at, value: unknown(at) };
}

export function isNone(annotation: Annotation): boolean {
  return valueOfAnnotation(annotation).kind === "null";
}

export function isEllipsis(value: Value): boolean {
  return importedName(value) === "builtins.Ellipsis";
}

/** It is one of these imported classes, on its own or in a union. */
export function mentionsClass(annotation: Annotation | undefined, names: readonly string[]): boolean {
  if (!annotation) return false;
  return alternativesOf(unwrap(annotation).type).some((member) => names.includes(typeName(member) ?? ""));
}
