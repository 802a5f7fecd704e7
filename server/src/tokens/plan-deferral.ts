/** Chooses which tools stay loaded under tool search. The refactoring and the token report's forecast share it. */

import { ownEntryOf } from "../requests/built-tools";
import type { Context } from "../requests/context";
import { deferralOf, memberStates } from "../requests/deferral";
import type { Request, Tool } from "../requests/request";
import { groupBy } from "../values/group";
import { get, membersOf, textOf, walk } from "../values/read";
import type { Span } from "../values/source";
import type { Value } from "../values/value";
import { estimateTool, modelToCountFor, pinnedTools, SEARCH_PAYS_FROM } from "./estimate";

/** Whether the cursor lies in a span. */
export type Cursor = (span: Span) => boolean;

export interface DeferralPlan {
  /** In the order of the list. */
  readonly loaded: readonly Tool[];
  /** What the plan newly defers. `except` names the tools of an MCP server that stay loaded. */
  readonly deferred: readonly { readonly tool: Tool; readonly except: readonly string[] }[];
  /** The names of all that stays loaded, without the search tool. */
  readonly kept: readonly string[];
}

const KEPT = { least: 3, most: 5 };

/** A tool this large is not kept merely for coming first. Three that reach the threshold always include one. */
const HEAVY_TOKENS = SEARCH_PAYS_FROM.tokens / (KEPT.least + 1);

/** A tool, or one tool of an MCP server. */
interface Candidate {
  readonly tool: Tool;
  readonly name: string;
  readonly at?: Span;
}

export function planDeferral({ request, requests, catalog }: Context, cursor?: Cursor): DeferralPlan {
  const tools = request.tools.filter((tool) => deferralOf(tool) !== "deferred");
  const fixed = new Set(tools.filter((tool) => !canDefer(tool)));
  const used = usedNames(request);
  const candidates = tools.filter((tool) => !fixed.has(tool)).flatMap((tool) => candidatesOf(tool, used));
  const forced = new Set(requests.flatMap(({ body }) => textsIn(get(body, "tool_choice", "name"))));
  const named = new Set(textsIn(get(request.body, "system")).flatMap((text) => text.match(/[\w-]+/g) ?? []));
  const model = modelToCountFor(request, catalog);

  const staying = [...fixed].filter((tool) => tool.spec?.family !== "tool_search").length;
  const chosen = new Set<Candidate>();
  const keep = (upTo: number, wanted: (candidate: Candidate) => boolean): void => {
    for (const candidate of candidates) if (staying + chosen.size < upTo && wanted(candidate)) chosen.add(candidate);
  };
  keep(Infinity, ({ name, at }) => forced.has(name) || (at !== undefined && cursor?.(at) === true));
  keep(KEPT.most, ({ name }) => named.has(name) || used.has(name));
  keep(KEPT.least, ({ tool }) => !isServer(tool) && estimateTool(tool, catalog, model).loaded <= HEAVY_TOKENS);

  // Tools that one loop builds share their text, so they stay or go together.
  const byLayout = groupBy(tools, ({ object }) => object.layout);
  const textOfTool = (tool: Tool): object =>
    ownEntryOf(tool, byLayout.get(tool.object.layout) ?? []) ?? tool.object.layout ?? tool.object;
  const keptTools = [...fixed, ...[...chosen].map(({ tool }) => tool).filter((tool) => !isServer(tool))];
  const keptTexts = new Set(keptTools.map(textOfTool));
  const stays = (tool: Tool): boolean => keptTexts.has(textOfTool(tool));
  const members = [...chosen].filter(({ tool }) => isServer(tool));
  const loaded = tools.filter(stays);
  return {
    loaded,
    deferred: tools
      .filter((tool) => !stays(tool))
      .map((tool) => ({ tool, except: members.filter((one) => one.tool === tool).map(({ name }) => name) })),
    kept: [
      ...loaded
        .filter((tool) => tool.spec?.family !== "tool_search")
        .map((tool) => tool.name ?? tool.type?.value ?? "an unnamed tool"),
      ...members.map(({ name }) => name),
    ],
  };
}

/** Proven of the whole list. */
export function defersNothing({ tools, toolsClosed }: Request): boolean {
  return toolsClosed && tools.every((tool) => deferralOf(tool) === "loaded");
}

function isServer(tool: Tool): boolean {
  return tool.spec?.family === "mcp";
}

/** Calls from code and skills need code execution in sight. The client toolsets have no flag of their own. */
function canDefer(tool: Tool): boolean {
  const { kind, spec, object } = tool;
  if (deferralOf(tool) !== "loaded") return false;
  if (isServer(tool)) return true;
  if (spec?.family === "tool_search" || spec?.family === "code_execution") return false;
  const takesFlag = kind === "custom" || spec?.fields?.defer_loading !== undefined;
  return takesFlag && (!object.rewrite || object.rewrite("defer_loading", true) !== undefined);
}

function candidatesOf(tool: Tool, used: ReadonlyMap<string, string | undefined>): Candidate[] {
  const { object } = tool;
  if (!isServer(tool)) return [{ tool, name: tool.name ?? "", at: object.at }];
  const configs = get(object, "configs");
  const server = textOf(get(object, "mcp_server_name"));
  const states = new Map(memberStates(tool)?.map((state) => [state.name, state]));
  const names = new Set([
    ...states.keys(),
    ...pinnedTools(tool).map(({ name }) => name),
    ...[...used].flatMap(([name, on]) => (on !== undefined && on === server ? [name] : [])),
  ]);
  return [...names].flatMap((name) =>
    name === undefined || (states.get(name) ?? states.get(undefined))?.enabled === false
      ? []
      : [{ tool, name, at: configs.kind === "object" ? configs.fields.get(name)?.entry?.at : undefined }],
  );
}

/** The tools that the conversation has called, each with its MCP server if it has one. */
function usedNames({ body }: Request): Map<string, string | undefined> {
  const blocks = membersOf(get(body, "messages")).members.flatMap(
    ({ value }) => membersOf(get(value, "content")).members,
  );
  return new Map(
    blocks.flatMap(({ value }) => {
      const name = textOf(get(value, "type"))?.endsWith("tool_use") ? textOf(get(value, "name")) : undefined;
      return name === undefined ? [] : [[name, textOf(get(value, "server_name"))] as const];
    }),
  );
}

/** The strings of a value, or of its `text` blocks, as far as they are known. */
function textsIn(root: Value): string[] {
  const texts: string[] = [];
  const seen = new Set<Value>();
  const visit = (value: Value): boolean => {
    const text = textOf(value.kind === "unknown" ? value.partial : value);
    if (text !== undefined) texts.push(text);
    if (value.kind === "object") walk(get(value, "text"), visit, seen);
    return value.kind !== "object";
  };
  walk(root, visit, seen);
  return texts;
}
