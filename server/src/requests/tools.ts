/** Reads the entries of a tools list, and tells which of them are evidently meant for Claude. */
import type { Catalog } from "../catalog/types";
import { optionsOf } from "../values/choice";
import { conjoin, implies, together } from "../values/guard";
import { getOrCompute } from "../values/memo";
import { get, isMissing, type Member, membersOf, narrowObject, stringsOf, textOf } from "../values/read";
import { type Item, impliedList, type ObjectValue, type Value } from "../values/value";
import type { Tool } from "./request";

/** An edit of a JSON document keeps the other entries, and so all that has been worked out about their tools. */
const toolsOfData = new WeakMap<Catalog, WeakMap<Item, readonly Tool[]>>();

export function readTools(list: Value, form: Tool["form"], catalog: Catalog): { tools: Tool[]; closed: boolean } {
  const { members, closed } = membersOf(list);
  const isData = form === "wire" && list.kind === "list" && list.at.file.language === "json";
  const known = isData ? getOrCompute(toolsOfData, catalog, () => new WeakMap()) : undefined;
  const tools: Tool[] = [];
  for (const member of members) {
    const isFixed = known && member.when.length === 0 && member.item.value === member.value;
    const read = (): Tool[] => toolsOf(member, form, catalog);
    for (const tool of isFixed ? getOrCompute(known, member.item, read) : read()) tools.push(tool);
  }
  return { tools, closed: closed && tools.every((tool) => tool.kind !== "opaque") };
}

function toolsOf({ value, when: present, item }: Member, form: Tool["form"], catalog: Catalog): Tool[] {
  if (value.kind !== "object") return [];
  const tools: Tool[] = [];
  for (const option of optionsOf(get(value, "type"))) {
    const when = conjoin(present, option.when);
    if (!when) continue;
    const object = narrowObject(value, when);
    const type = option.value.kind === "string" ? option.value : undefined;
    const name = get(object, "name");
    const spec = type && catalog.tool(type.value);
    const isCustom = type
      ? type.value === "custom"
      : (isMissing(option.value) && (implies(present, option.when) || together(present, option.when) !== undefined)) ||
        (!object.fields.has("type") && object.fields.has("input_schema"));
    // A type that was chosen independently of the entry's presence may never meet it.
    const isProven = together(present, option.when) !== undefined || spec !== undefined;
    tools.push({
      kind: spec ? "builtin" : isCustom ? "custom" : type && isProven ? "unrecognised" : "opaque",
      form: object.rewrite ? "built" : form,
      object,
      at: type && !isCustom ? type.at : name.kind === "string" ? name.at : object.at,
      when,
      item,
      type,
      spec,
      name: textOf(name),
    });
  }
  return tools;
}

/** The definitions that `tool_addition` blocks hold. */
export function readInlineTools(body: ObjectValue, catalog: Catalog): Tool[] {
  const definitions = membersOf(get(body, "messages")).members.flatMap((message) =>
    membersOf(get(message.value, "content"))
      .members.filter((block) => textOf(get(block.value, "type")) === "tool_addition")
      .map((block) => ({
        value: get(block.value, "tool", "definition"),
        when: conjoin(message.when, block.when) ?? block.when,
      })),
  );
  return readTools({ ...impliedList(body.at, []), items: definitions }, "wire", catalog).tools;
}

/** Its type is one of Anthropic's, or a wrong or newer date of one. */
export function hasClaudeType(tool: Tool, catalog: Catalog): boolean {
  return tool.type !== undefined && isClaudeType(tool.type.value, catalog);
}

export function isClaudeType(type: string, catalog: Catalog): boolean {
  const { kind } = catalog.matchType(type);
  return kind === "known" || kind === "newer" || kind === "misdated";
}

/** Managed Agents also have `model` and `tools`, under other rules. */
export function isAgentToolList(tools: readonly Tool[]): boolean {
  return tools.some(
    (tool) => /^(?:agent|memory)_toolset_/.test(tool.type?.value ?? "") || tool.object.fields.has("permission_policy"),
  );
}

export function isOpenAiShaped(tool: Tool): boolean {
  return tool.type?.value === "function" || tool.object.fields.has("function");
}

export function hasForeignSchema({ object }: Tool): boolean {
  return object.fields.has("inputSchema") || object.fields.has("parameters");
}

/** Who may call the tool, its version's default included. Undefined where the source does not show it. */
export function callersOf(tool: Tool): readonly string[] | undefined {
  const callers = get(tool.object, "allowed_callers");
  return isMissing(callers) ? (tool.spec?.defaultCallers ?? ["direct"]) : stringsOf(callers);
}

export function isCodeCaller(caller: string): boolean {
  return caller.startsWith("code_execution");
}

/** Certainly callable from code. The dynamic-filtering web tools are unless they say otherwise. */
export function isCalledFromCode(tool: Tool): boolean {
  return callersOf(tool)?.some(isCodeCaller) ?? false;
}

const keysByCatalog = new WeakMap<Catalog, ReadonlySet<string>>();

/** Every key that some tool takes. */
export function toolKeys(catalog: Catalog): ReadonlySet<string> {
  return getOrCompute(
    keysByCatalog,
    catalog,
    () =>
      new Set([
        "type",
        ...Object.keys(catalog.customToolFields),
        ...catalog.tools.flatMap((spec) => Object.keys(spec.fields ?? {})),
      ]),
  );
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase();
}

/** It has keys that no tool takes in any spelling, as a row of an application's own table does. */
export function hasForeignKeys(object: ObjectValue, catalog: Catalog): boolean {
  return [...object.fields.keys()].some((key) => !toolKeys(catalog).has(snakeCase(key)));
}
