/** Which keys an entry takes, and which of its keys are in the wrong place. */
import type { Catalog, FieldSpec, ToolSpec } from "../catalog/types";
import { getOrCompute } from "../values/memo";
import { nearest } from "../wording/words";
import type { Tool } from "./request";
import { snakeCase } from "./tools";

const NAME: FieldSpec = { kind: "string", required: true, nullable: false };

/** Other APIs' words for a block list. */
const BLOCKING = /^(?:disallow|den[yi]|exclud|forbid|ban|blacklist|blocklist)[a-z]*_/;

const withName = new WeakMap<ToolSpec, Readonly<Record<string, FieldSpec>>>();

/** Every key but `type`. Undefined where the catalog does not know them. */
export function fieldsOf(tool: Tool, catalog: Catalog): Readonly<Record<string, FieldSpec>> | undefined {
  if (tool.kind === "custom") return catalog.customToolFields;
  const { spec } = tool;
  if (!spec?.fields) return undefined;
  const { name, fields } = spec;
  return name === null ? fields : getOrCompute(withName, spec, () => ({ name: { ...NAME, sample: name }, ...fields }));
}

/** The accepted key that `key` is a slip for, unless the entry has that one too. */
export function intendedKey(key: string, tool: Tool, fields: Readonly<Record<string, FieldSpec>>): string | undefined {
  const free = Object.keys(fields).filter((name) => !tool.object.fields.has(name));
  const plain = snakeCase(key).replace(BLOCKING, "blocked_");
  return free.find((name) => name === plain || name === `${plain}_px`) ?? nearest(plain, free);
}

/** Another format's tool, which `foreign-tool-format` reports as one mistake. */
export function isForeignFormat(tool: Tool): boolean {
  const has = (key: string): boolean => tool.object.fields.has(key);
  return (
    has("function") ||
    (tool.kind === "custom" && !has("input_schema") && ["inputSchema", "parameters", "toolSpec"].some(has))
  );
}
