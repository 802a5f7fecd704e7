/** A zod schema as the source builds it, before any library turns it into JSON Schema. */
import type { Span } from "../../values/source";
import type { Field, Value } from "../../values/value";

export type Major = 3 | 4;

/** One call of a chain such as `z.number().int()`. */
export interface Link {
  readonly name: string;
  readonly args: readonly Value[];
  /** From its name to its closing bracket. */
  readonly at: Span;
  /** It is a method, and `at` begins right after its dot. */
  readonly isMethod: boolean;
}

export type ZodType = Common & Specific;

interface Common {
  /** The call that gave it its kind. */
  readonly link: Link;
  /** Set where the import, or a function that only zod 4 has, shows it. */
  readonly major?: Major;
  readonly description?: Value;
  /** A refinement adds nothing to the schema, but in zod 3 it hides what kind of schema it is. */
  readonly refinement?: Link;
}

export type Specific =
  | { readonly kind: "string" | "number"; readonly checks: readonly Link[] }
  | { readonly kind: "array"; readonly element: ZodType; readonly checks: readonly Link[] }
  | { readonly kind: "boolean" | "null" | "any" }
  | { readonly kind: "enum" | "literal"; readonly value: Value }
  | { readonly kind: "object"; readonly shape: Shape; readonly otherKeys?: OtherKeys }
  | { readonly kind: "record"; readonly key: ZodType; readonly value: ZodType }
  | { readonly kind: "union" | "intersection"; readonly members: readonly ZodType[] }
  | { readonly kind: "tuple"; readonly members: readonly ZodType[] }
  | { readonly kind: "optional" | "nullable" | "default" | "transform"; readonly inner: ZodType }
  /** `unrepresentable` has no JSON Schema in zod 4. `unread` is anything that we do not model. */
  | { readonly kind: "unrepresentable" | "unread" };

export type OfKind<Kind extends ZodType["kind"]> = ZodType & { readonly kind: Kind };

export interface Shape {
  readonly at: Span;
  readonly properties: ReadonlyMap<string, Property>;
  readonly open: boolean;
}

export interface Property {
  readonly field: Field;
  readonly type: ZodType;
}

/** What an object does with keys that it does not list. Without this it strips them. */
export interface OtherKeys {
  readonly link: Link;
  readonly accepts: boolean | ZodType;
}

/** The options that a library converts zod 4 with. Every library converts zod 3 in the same way. */
export interface Style {
  readonly draft: "draft-07" | "draft-2020-12";
  readonly io: "input" | "output";
  /** The library then closes plain objects, or rebuilds the schema so that some loose objects and transforms go. */
  readonly afterwards?: "closes-objects" | "rebuilds";
}

export interface Target extends Style {
  readonly major: Major;
  /** Whether a discriminated union is a `oneOf`, as it is since zod 4.1.13. */
  readonly hasOneOf: boolean | undefined;
}

export function innerTypes(type: ZodType): readonly ZodType[] {
  if ("inner" in type) return [type.inner];
  if ("members" in type) return type.members;
  if (type.kind === "array") return [type.element];
  if (type.kind === "record") return [type.key, type.value];
  return type.kind === "object" ? [...type.shape.properties.values()].map((property) => property.type) : [];
}

/** The call as a message names it. */
export function spelling({ name, isMethod }: Link): string {
  return `\`${isMethod ? "" : "z"}.${name}()\``;
}
