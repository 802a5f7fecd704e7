/** Writes the JSON Schema of a zod type for one major version and one style. References are written out in place. */
import { type Derivation, derivedAt } from "../../values/derivation";
import { getOrCompute } from "../../values/memo";
import { get, stringsOf, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import {
  type Change,
  type Field,
  impliedList,
  impliedString,
  type ObjectValue,
  unknown,
  type Value,
} from "../../values/value";
import { keywordsOfChecks } from "./checks";
import { renameFunction, replaceMethod } from "./edits";
import { isOptional } from "./optional";
import { innerTypes, type OfKind, spelling, type Target, type ZodType } from "./types";

type Keywords = [string, Field][];

export const ROOT_ADVICE = "Use one `z.object()` at the top, and put this into a property of it.";

export function emitSchema(type: ZodType, target: Target): ObjectValue {
  const root = new Emitter(target, unwrapped(type)).schemaOf(type);
  if (root.open) return root;
  const draft =
    target.major === 4 && target.draft === "draft-2020-12"
      ? "https://json-schema.org/draft/2020-12/schema"
      : "http://json-schema.org/draft-07/schema#";
  return { ...root, fields: new Map([...root.fields, keyword("$schema", draft, root.at)]) };
}

/** The type whose keywords stand at the top of this one's schema. */
export function unwrapped(type: ZodType): ZodType {
  return "inner" in type && type.kind !== "nullable" ? unwrapped(type.inner) : type;
}

class Emitter {
  /** A type that is used twice has one schema, so that shared types cannot double at every step. */
  private readonly schemas = { property: new Map<ZodType, ObjectValue>(), member: new Map<ZodType, ObjectValue>() };

  constructor(
    private readonly target: Target,
    private readonly root: ZodType,
  ) {}

  schemaOf(type: ZodType, position: "property" | "member" = "member"): ObjectValue {
    return getOrCompute(this.schemas[position], type, () => {
      const inner = this.passesThrough(type, position) ? this.schemaOf(type.inner, position) : undefined;
      const own = inner ? [] : this.keywordsOf(type);
      const fields = new Map([...(inner?.fields ?? []), ...(own ?? [])]);
      const { at, args } = type.link;
      if (inner && type.kind === "default")
        fields.set(...keyword("default", defaultOf(type.inner, args[0] ?? unknown(at)), at));
      if (type.description) fields.set("description", { keyAt: type.description.at, value: type.description });
      const open = inner ? inner.open : !own;
      return { kind: "object", at: inner?.at ?? this.placeOf(type), fields, open, rewrite: () => undefined };
    });
  }

  /** A root without `type` is reported at the schema itself. */
  private placeOf(type: ZodType): Span {
    const { link } = type;
    if (type !== this.root || type.kind === "object") return link.at;
    return derivedAt(link.at, { says: `${spelling(link)} gives no object schema.`, advice: ROOT_ADVICE });
  }

  private passesThrough(type: ZodType, position: "property" | "member"): type is ZodType & { inner: ZodType } {
    const { major, io } = this.target;
    if (type.kind === "optional") return major === 4 || position === "property";
    return type.kind === "default" || (type.kind === "transform" && (major === 3 || io === "input"));
  }

  /** Undefined where we do not know them. */
  private keywordsOf(type: ZodType): Keywords | undefined {
    const { major } = this.target;
    switch (type.kind) {
      case "string":
        return [this.typeKeyword(type, "string"), ...keywordsOfChecks(type, major)];
      case "number": {
        const isInteger = type.checks.some(({ name }) => name === "int");
        return [this.typeKeyword(type, isInteger ? "integer" : "number"), ...keywordsOfChecks(type, major)];
      }
      case "boolean":
      case "null":
        return [this.typeKeyword(type, type.kind)];
      case "any":
        return [];
      case "enum":
        return stringsOf(type.value)?.length
          ? [this.typeKeyword(type, "string"), keyword("enum", type.value, type.link.at)]
          : undefined;
      case "literal":
        return ["string", "number", "boolean"].includes(type.value.kind)
          ? [this.typeKeyword(type, type.value.kind), keyword("const", type.value, type.link.at)]
          : undefined;
      case "array": {
        const hasItems = major === 4 || type.element.kind !== "any";
        const items = hasItems ? this.schemaOf(type.element) : unknown(type.link.at);
        return [this.typeKeyword(type, "array"), keyword("items", items, items.at), ...keywordsOfChecks(type, major)];
      }
      case "object":
        return this.objectKeywords(type);
      case "record":
        return this.recordKeywords(type);
      case "tuple":
        return this.tupleKeywords(type);
      case "union":
        return this.unionKeywords(type, type.members);
      case "nullable":
        return this.nullableKeywords(type);
      case "intersection":
        // Zod 4 merges the two into one object where it can.
        return major === 3 ? [this.combinator(type, "allOf", impliedList(type.link.at, [], true))] : undefined;
      default:
        return undefined;
    }
  }

  private typeKeyword(type: ZodType, name: string): Keywords[number] {
    return keyword("type", name, name === "object" ? type.link.at : this.placeOf(type));
  }

  private objectKeywords(type: OfKind<"object">): Keywords {
    const { at, properties, open } = type.shape;
    const fields = new Map<string, Field>();
    const required: Value[] = [];
    let isUncertain = open;
    for (const [key, { field, type: inner }] of properties) {
      fields.set(key, { ...field, value: this.schemaOf(inner, "property") });
      const mayBeLeftOut = isOptional(inner, this.target);
      isUncertain ||= mayBeLeftOut === undefined;
      if (mayBeLeftOut === false) required.push(impliedString(key, field.keyAt));
    }
    const keywords = [keyword("properties", { kind: "object", at, fields, open }, at)];
    if (required.length > 0) keywords.push(keyword("required", impliedList(at, required, isUncertain), at));
    else if (isUncertain) keywords.push(keyword("required", unknown(at), at));
    const others = this.otherKeysOf(type);
    if (others) return [this.typeKeyword(type, "object"), ...keywords, keyword("additionalProperties", others, at)];
    const says = `This library leaves ${spelling(type.link)} open.`;
    return [
      keyword(
        "type",
        "object",
        derivedAt(type.link.at, {
          says,
          advice: "Use `z.strictObject()`.",
          fixes: fixOf("Use `z.strictObject()`", renameFunction(type.link, "strictObject")),
        }),
      ),
      ...keywords,
    ];
  }

  private otherKeysOf({ otherKeys, link }: OfKind<"object">): Value | undefined {
    const { major, io, afterwards } = this.target;
    const isClosedByDefault = major === 3 || io === "output" || afterwards === "closes-objects";
    if (!otherKeys && !isClosedByDefault) return undefined;
    if (!otherKeys?.accepts) return flag(false, derivedAt(link.at, { says: `${spelling(link)} is closed.` }));
    if (major === 4 && afterwards === "rebuilds") return unknown(link.at);
    const at = derivedAt(otherKeys.link.at, {
      says: `${spelling(otherKeys.link)} lets in keys that the object does not list.`,
      advice: "Use a plain `z.object()`.",
      fixes: otherKeys.link.isMethod
        ? fixOf(`Remove ${spelling(otherKeys.link)}`, replaceMethod(otherKeys.link, ""))
        : fixOf("Use `z.object()`", renameFunction(otherKeys.link, "object")),
    });
    if (otherKeys.accepts !== true) return { ...this.schemaOf(otherKeys.accepts), at };
    return major === 3 ? flag(true, at) : { kind: "object", at, fields: new Map(), open: false };
  }

  private recordKeywords(type: OfKind<"record">): Keywords | undefined {
    const { link, key, value } = type;
    if (key.kind !== "string" || key.checks.length > 0) return undefined;
    const at = derivedAt(link.at, {
      says: `${spelling(link)} is an object with free keys.`,
      advice: "Use a list of `{ key, value }` objects.",
    });
    const values = keyword("additionalProperties", { ...this.schemaOf(value), at }, at);
    const names = this.target.major === 4 ? [keyword("propertyNames", this.schemaOf(key), at)] : [];
    return [this.typeKeyword(type, "object"), ...names, values];
  }

  private tupleKeywords(type: OfKind<"tuple">): Keywords {
    const { link, members } = type;
    const { major, draft } = this.target;
    const isOld = major === 3 || draft === "draft-07";
    const at = derivedAt(link.at, {
      says: isOld
        ? `This library writes ${spelling(link)} in the form of draft 7.`
        : `${spelling(link)} limits the length of the list.`,
      advice: "Use `z.object()` with a name for each position, or `z.array()`.",
    });
    const schemas = members.map((member) => this.schemaOf(member));
    // How zod 4 limits the length has changed between releases.
    const length: Value = major === 3 ? { kind: "number", at, value: members.length } : unknown(at);
    return [
      this.typeKeyword(type, "array"),
      keyword(isOld ? "items" : "prefixItems", impliedList(at, schemas), at),
      keyword("minItems", length, at),
      keyword("maxItems", length, at),
      ...(major === 4 ? [keyword(isOld ? "additionalItems" : "items", unknown(at), at)] : []),
    ];
  }

  private nullableKeywords(type: ZodType & { inner: ZodType }): Keywords | undefined {
    const { inner, link } = type;
    const keywords = this.unionKeywords(type, [inner, { kind: "null", link }]);
    // Zod 3 hands a description outward.
    const description = this.target.major === 3 && this.schemaOf(inner).fields.get("description");
    return keywords && description ? [...keywords, ["description", description]] : keywords;
  }

  private unionKeywords(type: ZodType, members: readonly ZodType[]): Keywords | undefined {
    const { major, hasOneOf } = this.target;
    const { at, name } = type.link;
    const schemas = members.map((member) => this.schemaOf(member));
    const branches = impliedList(at, schemas);
    if (name === "discriminatedUnion") {
      if (major === 3 || hasOneOf === false) return [this.combinator(type, "anyOf", branches)];
      const names = hasOneOf ? ["oneOf"] : ["oneOf", "anyOf"];
      return names.map((one) => this.combinator(type, one, hasOneOf ? branches : unknown(at)));
    }
    const texts = members.flatMap((one) =>
      one.kind === "literal" && !one.refinement && one.value.kind === "string" ? [one.value] : [],
    );
    if (major === 3 && new Set(texts.map(textOf)).size === members.length)
      return [keyword("type", "string", at), keyword("enum", impliedList(at, texts), at)];
    const isCompound = (member: ZodType, index: number): boolean =>
      major === 3
        ? ["object", "array", "record", "tuple"].includes(member.kind) ||
          (member.kind === "enum" && type.kind === "nullable")
        : [...(schemas[index]?.fields ?? [])].some(
            ([key, { value }]) => key !== "type" && key !== "anyOf" && value.kind !== "unknown",
          );
    if (members.some(isCompound)) return [this.combinator(type, "anyOf", branches)];
    // Plain types are folded into one list of types.
    const isPlain = (member: ZodType): boolean =>
      ["string", "number", "boolean", "null"].includes(member.kind) &&
      !member.refinement &&
      !("checks" in member && member.checks.length > 0);
    const types = new Set(schemas.map((schema) => textOf(get(schema, "type")) ?? ""));
    if (!members.every(isPlain) || types.size < members.length || types.size < 2) return undefined;
    const names = [...types].map((one) => impliedString(one, at));
    return [keyword("type", impliedList(at, names), at)];
  }

  private combinator(type: ZodType, name: string, branches: Value): Keywords[number] {
    const derivation: Derivation = {
      says: `${spelling(type.link)} becomes \`${name}\`.`,
      advice: type === this.root ? ROOT_ADVICE : name === "oneOf" ? "Use `z.union()`." : undefined,
    };
    return keyword(name, branches, derivedAt(type.link.at, derivation));
  }
}

/** A default may be a function, and zod 4 shows none for the input of a transform. */
function defaultOf(inner: ZodType, value: Value): Value {
  const isTransformed = (type: ZodType): boolean =>
    type.kind === "transform" || type.kind === "unread" || innerTypes(type).some(isTransformed);
  return value.kind === "absent" || value.kind === "unknown" || isTransformed(inner) ? unknown(value.at) : value;
}

function fixOf(title: string, change: Change | undefined): Derivation["fixes"] {
  return change && [{ title, changes: [change] }];
}

function keyword(name: string, value: Value | string, at: Span): Keywords[number] {
  return [name, { keyAt: at, value: typeof value === "string" ? impliedString(value, at) : value }];
}

function flag(value: boolean, at: Span): Value {
  return { kind: "boolean", at, value };
}
