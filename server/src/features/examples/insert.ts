import type { Fix } from "../../fixes/fix";
import { type SchemaTree, schemasOf } from "../../json-schema/tree";
import type { Mismatch } from "../../json-schema/validation/mismatches";
import { validateExample } from "../../json-schema/validation/validate";
import type { Tool } from "../../requests/request";
import { get } from "../../values/read";
import type { Json } from "../../values/value";
import { sampleOf } from "./sample";

/** Undefined for a tool that has examples already, or for whose schema no valid one can be made up. */
export function insertExamples(tool: Tool): Fix | undefined {
  const existing = get(tool.object, "input_examples");
  const hasNone =
    existing.kind === "absent" || (existing.kind === "list" && !existing.open && existing.items.length === 0);
  const [schema, ...others] = schemasOf(tool);
  if (!schema || others.length > 0 || !hasNone || !tool.object.fields.has("input_schema")) return undefined;
  const { tree } = schema;
  const samples = (["minimal", "full"] as const).map((extent) =>
    validPart(tree, sampleOf(tree, [tree.root.object], extent)),
  );
  const examples = [
    ...new Map(samples.flatMap((sample) => (sample ? [[JSON.stringify(sample), sample] as const] : []))).values(),
  ];
  if (examples.every((example) => Object.keys(example).length === 0)) return undefined;
  return {
    title: examples.length > 1 ? "Insert a minimal and a full example" : "Insert an example",
    changes: [{ op: "set", object: tool.object, key: "input_examples", value: examples }],
    caveat: "Replace the made-up values with realistic ones.",
  };
}

/** The sample without the properties that do not fit, if it is valid then. */
function validPart(tree: SchemaTree, sample: Json): Record<string, Json> | undefined {
  if (typeof sample !== "object" || sample === null || Array.isArray(sample)) return undefined;
  const wrong = new Set(mismatchesOf(tree, sample).map(({ path }) => path[0]));
  const rest = Object.fromEntries(Object.entries(sample).filter(([key]) => !wrong.has(key)));
  return mismatchesOf(tree, rest).length === 0 ? rest : undefined;
}

function mismatchesOf(tree: SchemaTree, json: Json): readonly Mismatch[] {
  return validateExample(tree, { json, isPartial: false, isOpen: false, unknownKeys: new Set() });
}
