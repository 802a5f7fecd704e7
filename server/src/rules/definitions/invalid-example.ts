import { type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { removeKey, renameKey } from "../../fixes/plain";
import { isKnown, typesOf } from "../../json-schema/keywords";
import { schemasOf } from "../../json-schema/tree";
import { instanceOf, knownItems } from "../../json-schema/validation/instance";
import type { Mismatch } from "../../json-schema/validation/mismatches";
import { validateExample } from "../../json-schema/validation/validate";
import { together } from "../../values/guard";
import { get, keyAt } from "../../values/read";
import type { Definite, ObjectValue, Value } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { eachTool } from "../each-tool";
import { customTool, example } from "../examples";
import type { Report, Rule } from "../rule";
import { examplesOf } from "./schema/examples";
import { unquoted } from "./schema/repairs";

const input_schema = { type: "object", properties: { unit: { enum: ["celsius", "fahrenheit"] } } };

export const invalidExample: Rule = {
  id: "invalid-example",
  severity: "error",
  scope: "entry",
  fix: { safe: "adds or removes the quotes of a value" },
  docs: {
    summary: "One of a tool's `input_examples` does not fit its `input_schema`.",
    details:
      "The API validates every example and refuses the request if one fails. It does not always check a `pattern`, so that is a warning. Toolvet does not check `format`, references to other documents, or patterns that need backtracking.",
    bad: example([customTool("get_weather", { input_schema, input_examples: [{ unit: "Celsius" }] })]),
    good: example([customTool("get_weather", { input_schema, input_examples: [{ unit: "celsius" }] })]),
  },
  check: eachTool((tool, { catalog, report }) => {
    for (const { value, when } of examplesOf(tool, catalog)) {
      const url = catalog.url("define-tools");
      if (value.kind !== "object") {
        const message = "An example must be an object with the tool's input, or the API will refuse the request.";
        if (isKnown(value)) report({ at: value.at, when, message, url });
        continue;
      }
      for (const { tree } of schemasOf(tool)) {
        const both = together(when, tree.root.when);
        // A wrong root type is one mistake, and `invalid-schema-root` has it.
        if (!both || typesOf(tree.root.object)?.includes("object") === false) continue;
        for (const mismatch of validateExample(tree, instanceOf(value)))
          report({ ...describe(value, mismatch), when: both, url });
      }
    }
  }),
};

function describe(example: ObjectValue, mismatch: Mismatch): Pick<Report, "at" | "message" | "fixes" | "severity"> {
  const { path, problem, isKey, intended } = mismatch;
  const severity = mismatch.isOfPattern ? "warning" : "error";
  const key = path.at(-1) ?? "";
  const parent = path.slice(0, -1).reduce(partOf, example);
  const value = path.length > 0 ? partOf(parent, key) : example;
  const subject = path.length > 0 ? `In this example, ${code(path.join("."))}` : "This example";
  const message = `${subject} ${problem}, so ${refusal(severity)}.${intended ? ` Did you mean ${code(intended)}?` : ""}`;
  if (!isKey || parent.kind !== "object")
    return { at: value.at, message, severity, fixes: isKnown(value) ? replacements(value, mismatch) : [] };
  const fix = intended
    ? renameKey(parent, key, intended, GUESS_CAVEAT)
    : removeKey(parent, key, "If the tool does take it, add it to the schema instead.");
  return { at: keyAt(parent, key), message, severity, fixes: [fix] };
}

function partOf(value: Value, key: string): Value {
  return value.kind === "list" ? (knownItems(value)[Number(key)] ?? value) : get(value, key);
}

function replacements(target: Definite, { intended, types = [] }: Mismatch): Fix[] {
  const quoted = target.kind === "number" && types.includes("string") ? `${target.value}` : undefined;
  const value = intended ?? quoted ?? types.map((type) => unquoted(target, type)).find((plain) => plain !== undefined);
  return value === undefined
    ? []
    : [
        {
          title: `Change it to ${code(JSON.stringify(value))}`,
          changes: [{ op: "replace", target, value }],
          safe: true,
          caveat: intended && GUESS_CAVEAT,
        },
      ];
}
