import type { Constraints } from "../../catalog/constraints";
import { asSafe, type Fix } from "../../fixes/fix";
import { renameKey } from "../../fixes/plain";
import { lacks, sentValues } from "../../json-schema/keywords";
import type { SchemaNode } from "../../json-schema/tree";
import type { Guard } from "../../values/guard";
import { get, isTrue, keyAt, textOf } from "../../values/read";
import type { Severity } from "../../values/severity";
import type { Change, Definite, ObjectValue } from "../../values/value";
import { code, listOf } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { strictTool } from "./strict/examples";
import { type StrictSchema, strictSchemasIn, turnStrictOff } from "./strict/schemas";

/** Escapes and classes are matched too, so that what is inside them is passed over. */
const PATTERN_TOKENS = /(\\[1-9bB]|\\k<|\(\?<?[=!]|\(\?P=)|\\.|\[(?:\\.|[^\]\\])*\]?/gs;

/** Keywords that mean nothing without the one that is removed. */
const COMPANIONS: Readonly<Record<string, readonly string[]>> = {
  if: ["then", "else"],
  contains: ["minContains", "maxContains"],
};

interface Constraint {
  readonly keyword: string;
  readonly value: Definite;
  readonly when: Guard;
  readonly severity: Severity;
  /** What strict mode lacks. */
  readonly feature: string;
}

export const strictUnsupportedKeyword: Rule = {
  id: "strict-unsupported-keyword",
  severity: "error",
  scope: "entry",
  fix: { safe: "renames `oneOf` to `anyOf`" },
  docs: {
    summary: "A strict tool's schema uses a keyword that strict mode does not support.",
    details:
      "Strict mode has no numeric bounds, no array or object sizes beyond `minItems` of 0 or 1, no `oneOf`, `not` or `if`, and no lookaround, backreference or word boundary in a `pattern`. Its formats are `date-time`, `time`, `date`, `duration`, `email`, `hostname`, `uri`, `ipv4`, `ipv6` and `uuid`. Sources disagree on string lengths, so those are a warning.",
    bad: example([strictTool({ guests: { type: "integer", minimum: 1, maximum: 12 } })]),
    good: example([strictTool({ guests: { type: "integer", description: "From 1 to 12." } })]),
  },
  check(context) {
    for (const schema of strictSchemasIn(context.request)) {
      for (const node of schema.nodes) checkNode(context, schema, node);
    }
  },
};

function checkNode({ catalog, report }: RuleContext, schema: StrictSchema, node: SchemaNode): void {
  const { object } = node;
  const { strict } = catalog.constraints;
  const constraints: Constraint[] = [];
  for (const keyword of object.fields.keys()) {
    for (const { value, when } of sentValues(object, keyword, node.when)) {
      if (schema.tree.faulty.has(value)) continue;
      const feature = unsupportedFeature(keyword, value, strict);
      const severity = strict.disputedBounds.includes(keyword) ? "warning" : "error";
      if (feature) constraints.push({ keyword, value, when, feature, severity });
      // `invalid-schema-root` has a `oneOf` at the top.
      const isUnion = keyword === "oneOf" && node.parent !== undefined;
      if (!isUnion && !strict.refusedApplicators.includes(keyword)) continue;
      report({
        at: keyAt(object, keyword),
        when,
        message: `Strict mode does not support ${code(keyword)}, so the API will refuse the request.`,
        advice: isUnion ? "Use `anyOf`." : "Check the rule in your own code.",
        url: catalog.url(strict.source),
        fixes: [
          ...(isUnion ? renameUnion(object) : [remove(object, [keyword, ...(COMPANIONS[keyword] ?? [])])]),
          ...turnStrictOff(schema),
        ],
      });
    }
  }

  // The bounds of one value are one mistake with one fix.
  const first = constraints.find(({ severity }) => severity === "error") ?? constraints[0];
  if (!first) return;
  const features = [
    ...new Set(constraints.filter(({ severity }) => severity === first.severity).map(({ feature }) => feature)),
  ];
  const effect =
    first.severity === "error"
      ? "so the API will refuse the request"
      : "according to the docs, though the API has been seen to accept it";
  const keywords = [...new Set(constraints.map(({ keyword }) => keyword))];
  report({
    at: keyAt(object, first.keyword),
    when: first.when,
    severity: first.severity,
    message: `Strict mode does not support ${features.join(" or ")}, ${effect}.`,
    advice: "Say it in the description instead.",
    url: catalog.url(strict.source),
    fixes: [...describeInstead(object, constraints), remove(object, keywords), ...turnStrictOff(schema)],
  });
}

function unsupportedFeature(keyword: string, value: Definite, strict: Constraints["strict"]): string | undefined {
  if (strict.refusedBounds.includes(keyword) || strict.disputedBounds.includes(keyword)) return code(keyword);
  if (keyword === "uniqueItems") return isTrue(value) ? code(keyword) : undefined;
  if (keyword === "minItems" && value.kind === "number")
    return value.value > strict.largestMinItems ? `\`minItems\` above ${strict.largestMinItems}` : undefined;
  if (value.kind !== "string") return undefined;
  if (keyword === "format") return strict.formats.includes(value.value) ? undefined : `the format ${code(value.value)}`;
  const token =
    keyword === "pattern" ? [...value.value.matchAll(PATTERN_TOKENS)].find((match) => match[1])?.[1] : undefined;
  return token && `${code(token)} in a pattern`;
}

function renameUnion(object: ObjectValue): Fix[] {
  return lacks(object, "anyOf") ? [asSafe(renameKey(object, "oneOf", "anyOf"))] : [];
}

function remove(object: ObjectValue, keywords: readonly string[]): Fix {
  const present = keywords.filter((key) => object.fields.has(key));
  return {
    title: `Remove ${listOf(present)}`,
    changes: present.map((key): Change => ({ op: "unset", object, key })),
    caveat: "Code that handles the tool's calls must check this itself.",
  };
}

function describeInstead(object: ObjectValue, constraints: readonly Constraint[]): Fix[] {
  const old = lacks(object, "description") ? "" : textOf(get(object, "description"));
  if (old === undefined || constraints.some(({ keyword, value }) => get(object, keyword) !== value)) return [];
  const notes = constraints
    .map(({ keyword, value }) => `${keyword}: ${"value" in value ? value.value : ""}`)
    .join(", ");
  const description = old === "" ? notes : `${old} (${notes})`;
  const keywords = constraints.map(({ keyword }) => keyword);
  const { changes, caveat } = remove(object, keywords);
  return [
    {
      title: `Move ${listOf(keywords)} into the description`,
      changes: [...changes, { op: "set", object, key: "description", value: description }],
      caveat,
    },
  ];
}
