import { asSafe, type Fix } from "../../fixes/fix";
import { removeKey } from "../../fixes/plain";
import { lacks, sentValues, typesOf } from "../../json-schema/keywords";
import { isStandardKeyword } from "../../json-schema/validation/dialect";
import { get, isTrue, keyAt } from "../../values/read";
import type { Change, ObjectValue } from "../../values/value";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";
import { strictTool } from "./strict/examples";
import { onLaterModel } from "./strict/models";
import { strictSchemasIn } from "./strict/schemas";

const LATER = { model: "claude-opus-5-6" };

export const strictNonstandardKeyword: Rule = {
  id: "strict-nonstandard-keyword",
  severity: "error",
  scope: "entry",
  fix: { safe: "rewrites `nullable`" },
  docs: {
    summary: "A strict tool's schema has a keyword outside JSON Schema, on a model that refuses those.",
    details:
      "The 5.6 models refuse most such keywords, also when they are only among the `fallbacks`. The docs name `nullable` and keywords that begin with `x-`, which are errors. They do not list the ones that are tolerated, so any other is a warning.",
    bad: example([strictTool({ note: { type: "string", nullable: true } })], LATER),
    good: example([strictTool({ note: { type: ["string", "null"] } })], LATER),
  },
  check(context) {
    const { refusedKeywords, refusedPrefixes, source } = context.catalog.constraints.laterModels;
    for (const { object, when } of strictSchemasIn(context.request).flatMap(({ nodes }) => nodes)) {
      for (const key of object.fields.keys()) {
        const [sent] = isStandardKeyword(key) ? [] : sentValues(object, key, when);
        const isNamed = refusedKeywords.includes(key) || refusedPrefixes.some((prefix) => key.startsWith(prefix));
        const later = sent && onLaterModel(context, sent.when, isNamed ? "error" : "warning");
        if (!later) continue;
        const advice = key === "nullable" ? "Use a union with null." : "Remove it.";
        context.report({
          at: keyAt(object, key),
          when: later.when,
          severity: later.severity,
          message: `${code(key)} is not JSON Schema, and ${later.model.label} refuses ${isNamed ? "it" : "most such keywords"} in a strict schema. ${advice}${later.caveat}`,
          url: context.catalog.url(source),
          related: later.related,
          fixes: key === "nullable" && isTrue(sent.value) ? allowNull(object) : [remove(object, key)],
        });
      }
    }
  },
};

function remove(object: ObjectValue, key: string): Fix {
  if (key === "nullable") return asSafe(removeKey(object, key));
  return removeKey(object, key, `Other code that reads ${code(key)} from this schema must do without it.`);
}

function allowNull(object: ObjectValue): Fix[] {
  const fix = (...changes: Change[]): Fix[] => [
    {
      title: "Rewrite it as a union with null",
      changes: [{ op: "unset", object, key: "nullable" }, ...changes],
      safe: true,
    },
  ];
  const [values, branches, types] = [get(object, "enum"), get(object, "anyOf"), typesOf(object)];
  if (values.kind === "list") {
    // Strict mode refuses a list of types beside `enum`.
    const untype: Change = { op: "unset", object, key: "type" };
    return values.items.some(({ value }) => value.kind === "null")
      ? fix(untype)
      : fix(untype, { op: "add", list: values, value: null });
  }
  if (branches.kind === "list") return fix({ op: "add", list: branches, value: { type: "null" } });
  if (!types || !lacks(object, "enum") || !lacks(object, "const")) return [];
  return types.includes("null") ? fix() : fix({ op: "set", object, key: "type", value: [...types, "null"] });
}
