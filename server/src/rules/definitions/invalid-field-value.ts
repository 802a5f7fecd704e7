import type { FieldSpec } from "../../catalog/types";
import { asSafe, type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { removeKey } from "../../fixes/plain";
import { verbatimOf } from "../../json-schema/keywords";
import { eachProven } from "../../json-schema/tree";
import type { Tool } from "../../requests/request";
import { fieldsOf } from "../../requests/tool-fields";
import { type Guard, isSpeculative } from "../../values/guard";
import { isMissing } from "../../values/read";
import type { Definite, Written } from "../../values/value";
import { code, listOf, nearest } from "../../wording/words";
import { eachTool, type ToolContext } from "../each-tool";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";
import { unquoted } from "./schema/repairs";

export const invalidFieldValue: Rule = {
  id: "invalid-field-value",
  severity: "error",
  scope: "entry",
  fix: { safe: "removes a null or gives the same value in the right form" },
  docs: {
    summary: "A tool's field has the wrong kind of value, or a value that it does not take.",
    details:
      "Each field takes one kind of value, so a number in quotes or a lone string in place of a list is refused. Only some fields may be null.",
    bad: example([builtin("web_search_20250305", "web_search", { max_uses: "5" })]),
    good: example([builtin("web_search_20250305", "web_search", { max_uses: 5 })]),
  },
  check: eachTool((tool, context) => {
    const fields = fieldsOf(tool, context.catalog);
    if (!fields || isSpeculative(tool.when)) return;
    for (const [key, field] of tool.object.fields) {
      const spec = Object.hasOwn(fields, key) ? fields[key] : undefined;
      if (!spec || spec.kind === "unknown" || (field.value.kind === spec.kind && !spec.values && !spec.range)) continue;
      // `missing-field` has a required field that is null.
      if (spec.required && isMissing(field.value)) continue;
      eachProven(field.value, tool.when, (value, when) => checkValue(context, tool, key, spec, value, when));
    }
  }),
};

function checkValue(
  { catalog, report }: ToolContext,
  tool: Tool,
  key: string,
  spec: FieldSpec,
  value: Definite,
  when: Guard,
): void {
  if (value.kind === "unknown" || value.kind === "absent") return;
  // A builder or a wrapper may leave a null out.
  if (value.kind === "null" && (spec.nullable || tool.form !== "wire")) return;
  const place = { at: value.at, when, url: tool.spec?.docs ?? catalog.url("define-tools") };
  if (value.kind !== spec.kind) {
    report({
      ...place,
      message: `${code(key)} must be ${withArticle(spec.kind)}, not ${withArticle(value.kind)}. The API will refuse the request.`,
      fixes: convert(tool, key, spec, value).map(asSafe),
    });
  } else if (value.kind === "number" && spec.range) {
    const [least, most] = spec.range;
    if (Number.isInteger(value.value) && value.value >= least && value.value <= most) return;
    report({
      ...place,
      message: `${code(key)} must be a whole number from ${least} to ${most}. The API will refuse the request.`,
    });
  } else if (value.kind === "string" && spec.values && !spec.values.includes(value.value)) {
    const intended = nearest(value.value, spec.values);
    report({
      ...place,
      message: `${code(key)} must be ${listOf(spec.values, "or")}. The API will refuse ${code(value.value)}.`,
      fixes: (intended ? [intended] : spec.values).map((other) => ({
        title: `Change it to ${code(other)}`,
        changes: [{ op: "replace", target: value, value: other }],
        caveat: GUESS_CAVEAT,
      })),
    });
  }
}

function withArticle(kind: string): string {
  return kind === "null" ? kind : `${kind === "object" ? "an" : "a"} ${kind}`;
}

function convert({ object }: Tool, key: string, spec: FieldSpec, value: Definite): Fix[] {
  const isSole = object.fields.get(key)?.value === value;
  if (value.kind === "null") return isSole ? [removeKey(object, key)] : [];
  const set = (title: string, written: Written): Fix[] => [
    { title, changes: [{ op: "set", object, key, value: written }] },
  ];
  const plain = unquoted(value, spec.kind);
  if (plain !== undefined)
    return [{ title: "Remove the quotes", changes: [{ op: "replace", target: value, value: plain }] }];
  const expression = isSole ? verbatimOf(object, key) : undefined;
  const isItem =
    key === "input_examples" ? value.kind === "object" : value.kind === "string" && /^[^\s,]+$/.test(value.value);
  if (spec.kind === "list" && expression && isItem) return set("Put it in a list", [expression]);
  if (key === "citations" && expression && value.kind === "boolean")
    return set("Give it as `enabled`", { enabled: expression });
  return key === "cache_control" && expression && value.kind === "string"
    ? set("Give it as `type`", { type: expression })
    : [];
}
