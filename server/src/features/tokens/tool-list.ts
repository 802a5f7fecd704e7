/** Counts tools that are in no request, such as an MCP server's saved `tools/list` reply. */
import type { Catalog, ModelSpec } from "../../catalog/types";
import { buildRequest } from "../../requests/build";
import { mcpTool } from "../../requests/mcp-tools";
import type { ModelOption } from "../../requests/request";
import { isClaudeType } from "../../requests/tools";
import { readJson } from "../../syntax/json";
import { ALWAYS } from "../../values/guard";
import { get, membersOf, textOf } from "../../values/read";
import type { SourceFile } from "../../values/source";
import { impliedList, impliedObject, type Value } from "../../values/value";
import { type Budget, budgetOf } from "./budget";

/** Undefined for a file that holds no list of tools. JSON Lines may hold a page a line. Throws a `LimitError`. */
export function budgetOfToolList(file: SourceFile, catalog: Catalog, model?: ModelSpec): Budget | undefined {
  if (file.language !== "json" && file.language !== "jsonl") return undefined;
  const { roots, errors } = readJson(file);
  const pages = roots.flatMap((root) => {
    const page = get(root, "result").kind === "object" ? get(root, "result") : root;
    const list = page.kind === "list" ? page : get(page, "tools");
    return list.kind === "list" ? [{ page, list, isReply: page !== root }] : [];
  });
  const tools = pages.flatMap(({ list }) => membersOf(list).members.map(({ value }) => mcpTool(value)));
  const [first] = pages;
  if (!first || !(tools.some((tool) => isTool(tool, catalog)) || (first.isReply && tools.length === 0)))
    return undefined;

  const { at } = first.list;
  const body = impliedObject(at, { tools: impliedList(at, tools, errors.length > 0) });
  const request = buildRequest({ at, via: "json", body }, { catalog, declaredAt: () => ({ models: [], betas: [] }) });
  const models: ModelOption[] = model
    ? [{ id: model.id, match: { spec: model, platforms: [], prefix: "" }, certainty: "declared", when: ALWAYS }]
    : [];
  const declared = { ...request, models };
  const budget = budgetOf({ request: declared, requests: [declared], catalog, today: catalog.date }, at, model, ALWAYS);
  const hasMore = textOf(get(pages.at(-1)?.page ?? first.page, "nextCursor")) !== undefined;
  return hasMore
    ? { ...budget, unseen: ["The reply has a `nextCursor`: more tools follow.", ...budget.unseen] }
    : budget;
}

function isTool(tool: Value, catalog: Catalog): boolean {
  return get(tool, "input_schema").kind === "object" || isClaudeType(textOf(get(tool, "type")) ?? "", catalog);
}
