/** The replies that a request allows, and the record of what a program does with them. */
import type { Catalog } from "../catalog/types";
import { get, isMissing, isTrue, stringsOf, textOf } from "../values/read";
import type { Span } from "../values/source";
import type { StringValue } from "../values/value";
import { code } from "../wording/words";
import { bringsCodeExecution, calledFromCode } from "./callers";
import type { Subject } from "./context";
import type { Request, Tool } from "./request";
import { isCodeCaller } from "./tools";

export type ReplyBlock =
  | { readonly type: "text" | "thinking" }
  /** A call without a name is of any tool. */
  | { readonly type: "tool_use"; readonly name?: string; readonly toolset?: string; readonly caller?: string }
  | { readonly type: "server_tool_use"; readonly name: string }
  /** Nothing of it is known, so the program makes every test of it that it has. */
  | { readonly type: "any" };

export interface Reply {
  /** Completes "If Claude …". */
  readonly premise: string;
  readonly stopReason: "end_turn" | "tool_use" | "pause_turn";
  readonly blocks: readonly ReplyBlock[];
  readonly hasContainer?: boolean;
}

/** A request that the program sends after a reply. */
export interface Turn {
  readonly reply: Reply;
  /** Those of the reply's calls, in order. */
  readonly ids: readonly string[];
  readonly next: Request;
  /** That request on each path that the run may take to it. */
  readonly forms: readonly Request[];
  /** Where the program shortened the history on the way. */
  readonly cutAt?: Span;
}

/** What the program does when this request gets the replies that it allows. */
export interface Rehearsal {
  /** The turns of each conversation that was played. */
  readonly conversations: (readonly Turn[])[];
  /** The texts that it compares with a part of a reply's block. */
  readonly awaited: { readonly part: "type" | "name" | "command"; readonly text: StringValue }[];
  /** Where it takes the first block for the answer, and looks no further. `isChecked` says that it tests the type first. */
  firstBlockRead?: { readonly at: Span; readonly isChecked: boolean };
  /** Where it parses one fragment of streamed input alone. */
  fragmentParsedAt?: Span;
  /** It neither tests for `pause_turn` nor goes on after it. */
  ignoresPause?: boolean;
}

const TEXT: ReplyBlock = { type: "text" };

export const ANSWER: Reply = { premise: "calls tools and then answers", stopReason: "end_turn", blocks: [TEXT] };
export const THOUGHT_FIRST: Reply = {
  premise: "thinks first",
  stopReason: "end_turn",
  blocks: [{ type: "thinking" }, TEXT],
};
export const ANY_BLOCK: Reply = { premise: "replies", stopReason: "tool_use", blocks: [{ type: "any" }] };

/** How many different tools are called in turn. */
const MAX_CALLED = 5;

/** A reply for each tool that Claude may call directly, after one with two calls where that is allowed. */
export function callingReplies({ request }: Subject): Reply[] {
  const choice = get(request.body, "tool_choice");
  const [type, forced] = [textOf(get(choice, "type")), textOf(get(choice, "name"))];
  if (type === "none" || isMissing(get(request.body, "tools"))) return [];
  const named = request.tools.flatMap(directCallOf).filter(({ name }) => type !== "tool" || name === forced);
  const mayHaveOthers =
    !request.toolsClosed || request.tools.some((tool) => tool.when.length > 0 && tool.spec?.executedBy !== "server");
  const calls = named.length === 0 && mayHaveOthers ? [{ type: "tool_use" } as const] : named.slice(0, MAX_CALLED);
  const replies = calls.map((call) => replyOf(request, `calls ${call.name ? code(call.name) : "a tool"}`, [call]));
  const [first] = calls;
  const single = get(choice, "disable_parallel_tool_use");
  const isParallel =
    (isMissing(choice) || type === "auto" || type === "any") &&
    (isMissing(single) || (single.kind === "boolean" && !single.value));
  return first && isParallel
    ? [replyOf(request, "makes two calls in one turn", [first, first]), ...replies.slice(1)]
    : replies;
}

/** A reply in which code waits in its container for a client tool's result. */
export function codeReply(subject: Subject): Reply | undefined {
  const { request, catalog } = subject;
  if (!isFreeToChoose(request)) return undefined;
  const runner: ReplyBlock = { type: "server_tool_use", name: catalog.constraints.replies.codeRunner };
  const tool = calledFromCode(subject).find(({ kind, when }) => kind === "custom" && when.length === 0);
  const caller = tool && stringsOf(get(tool.object, "allowed_callers"))?.find(isCodeCaller);
  if (tool?.name && caller) {
    const blocks = [runner, { type: "tool_use", name: tool.name, caller } as const];
    return { ...replyOf(request, `calls ${code(tool.name)} from code`, blocks), hasContainer: true };
  }
  const filtering = calledFromCode(subject).find((one) => bringsCodeExecution(one) && one.when.length === 0);
  const [call] = request.tools.flatMap(directCallOf);
  if (
    !filtering?.spec?.name ||
    !call?.name ||
    !isMissing(get(request.body, "tool_choice", "disable_parallel_tool_use"))
  )
    return undefined;
  const premise = `calls ${code(call.name)} while ${code(filtering.spec.name)} filters its results with code`;
  return { ...replyOf(request, premise, [runner, call]), hasContainer: true };
}

export function pausedReply({ request, catalog }: Subject): Reply | undefined {
  const [server] = isFreeToChoose(request) ? serverCallsOf(request, catalog) : [];
  if (!server) return undefined;
  const reply = replyOf(request, "pauses a long turn with `pause_turn`", [
    { type: "server_tool_use", name: server.name },
  ]);
  return { ...reply, stopReason: "pause_turn" };
}

/** The server tools that the request is sure to have, with the name of their calls and the type of their results. */
export function serverCallsOf(request: Request, catalog: Catalog): { tool: Tool; name: string; result: string }[] {
  return request.tools.flatMap((tool) => {
    const call = catalog.constraints.replies.serverCalls.find(({ contract }) => contract === tool.spec?.contract);
    return call && isOffered(tool) ? [{ ...call, tool }] : [];
  });
}

/** Claude may think, write and pick tools as it likes. */
export function isFreeToChoose({ body }: Request): boolean {
  const choice = get(body, "tool_choice");
  return isMissing(choice) || textOf(get(choice, "type")) === "auto";
}

function replyOf(request: Request, premise: string, calls: readonly ReplyBlock[]): Reply {
  const thinks = textOf(get(request.body, "thinking", "type")) === "enabled";
  const opening = [...(thinks ? [{ type: "thinking" } as const] : []), ...(isFreeToChoose(request) ? [TEXT] : [])];
  return { premise, stopReason: "tool_use", blocks: [...opening, ...calls] };
}

function isOffered({ when, object }: Tool): boolean {
  return when.length === 0 && !isTrue(get(object, "defer_loading"));
}

function directCallOf(tool: Tool): Extract<ReplyBlock, { type: "tool_use" }>[] {
  const { spec, object } = tool;
  const callers = get(object, "allowed_callers");
  const isDirect =
    !object.fields.has("allowed_callers") || isMissing(callers) || stringsOf(callers)?.includes("direct");
  if (!isOffered(tool) || !isDirect) return [];
  if (!spec) return tool.kind === "custom" ? [{ type: "tool_use", name: tool.name }] : [];
  // The wait tool is called only while a result is running.
  if (spec.executedBy !== "client" || spec.family === "wait") return [];
  if (!spec.toolset) return [{ type: "tool_use", name: spec.name ?? undefined }];
  const { members, offByDefault, reservedName } = spec.toolset;
  const name = members.find((one) => !offByDefault.includes(one) && isMissing(get(object, "configs", one)));
  return name ? [{ type: "tool_use", name, toolset: reservedName }] : [];
}
