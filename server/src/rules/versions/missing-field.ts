import type { FieldSpec } from "../../catalog/types";
import type { Fix } from "../../fixes/fix";
import type { Tool } from "../../requests/request";
import { fieldsOf, intendedKey, isForeignFormat } from "../../requests/tool-fields";
import { get, isMissing } from "../../values/read";
import type { Change, Written } from "../../values/value";
import { code, listOf } from "../../wording/words";
import { eachTool } from "../each-tool";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

export const missingField: Rule = {
  id: "missing-field",
  severity: "error",
  scope: "entry",
  isAboutKeys: true,
  fix: { safe: "adds a built-in tool's `name`" },
  docs: {
    summary: "A tool lacks a key that its type requires.",
    details:
      "Most built-in tools need their `name`, the single-tool computer versions need the display's size, the advisor needs its `model`, and a custom tool needs `name` and `input_schema`.",
    bad: example([{ type: "bash_20250124" }]),
    good: example([builtin("bash_20250124", "bash")]),
  },
  check: eachTool((tool, { catalog, report }) => {
    const fields = fieldsOf(tool, catalog);
    if (!fields || tool.form === "fragment" || tool.object.open || isForeignFormat(tool)) return;
    const lacking = Object.keys(fields).filter((key) => fields[key]?.required && isMissing(get(tool.object, key)));
    if (lacking.length === 0) return;
    const strangers = [...tool.object.fields.keys()].filter((key) => key !== "type" && !Object.hasOwn(fields, key));
    if (tool.form === "relayed" && strangers.length > 0) return;
    // A misspelled key is one mistake, and `unknown-field` has it.
    const misspelled = strangers.map((key) => intendedKey(key, tool, fields));
    const missing = Object.entries(fields).filter(([key]) => lacking.includes(key) && !misspelled.includes(key));
    if (missing.length === 0) return;
    const names = listOf(missing.map(([key]) => key));
    report({
      at: tool.at,
      when: tool.when,
      message: `${tool.spec ? code(tool.spec.type) : "A custom tool"} needs ${names}. The API will refuse the request without ${missing.length > 1 ? "them" : "it"}.`,
      url: tool.spec?.docs ?? catalog.url("define-tools"),
      fixes: missing.every(([, field]) => field.sample !== undefined) ? [addFields(tool, missing, names)] : [],
    });
  }),
};

function addFields({ object, spec }: Tool, missing: readonly (readonly [string, FieldSpec])[], names: string): Fix {
  const placeholders = missing.map(([key]) => key).filter((key) => !spec || key !== "name");
  return {
    title: `Add ${names}`,
    changes: missing.map(([key, field]): Change => ({ op: "set", object, key, value: field.sample as Written })),
    safe: placeholders.length === 0,
    caveat: placeholders.length > 0 ? `Put in your own value for ${listOf(placeholders)}.` : undefined,
  };
}
