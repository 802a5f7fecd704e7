/** Finds requests in data: a body, SDK parameters, a batch, an envelope or a bare tools array, at any depth. */
import { CLAUDE_FILE_NAME } from "../catalog/prefilter";
import { ALWAYS } from "../values/guard";
import { get, walk } from "../values/read";
import { impliedObject, type ListValue, type ObjectValue, type Value, Verbatim } from "../values/value";
import { BETA_HEADER, betasOfLayer, headersUnder, keyLayer, UNSEEN_BETAS } from "./betas";
import { type Draft, isClaudeModel, on } from "./build";
import { bodyBetas, looksLikeRequest, platformsOfBody, readExchange } from "./endpoint";
import { isMcpToolList, mapTools, mcpTool } from "./mcp-tools";
import type { Betas, Environment } from "./request";
import { standaloneDraft } from "./standalone";
import { hasClaudeType, hasForeignKeys, isAgentToolList, isClaudeType, isOpenAiShaped, readTools } from "./tools";

/** What lies under these keys is sample data, whatever it looks like. */
export const SAMPLE_KEYS: ReadonlySet<string> = new Set([
  "input_examples",
  "input_schema",
  "inputSchema",
  "input",
  "default",
  "enum",
  "const",
  "example",
  "examples",
  "properties",
  "$defs",
  "definitions",
  "caller",
]);

/** Keys that the Chat Completions format has and Messages has not. */
const OPENAI_KEYS = [
  "max_completion_tokens",
  "response_format",
  "parallel_tool_calls",
  "stream_options",
  "reasoning_effort",
  "n",
];

export function readData(root: Value, environment: Environment): Draft[] {
  const drafts: Draft[] = [];
  const samples = new Set<Value>();
  const batched = new Set<Value>();
  walk(root, (value) => {
    if (samples.has(value)) return false;
    const found = readAt(value, { isRoot: value === root, isBatched: batched.has(value) }, environment);
    drafts.push(...found);
    if (found.length > 0 || value.kind !== "object") return found.length === 0;
    for (const [key, field] of value.fields) if (SAMPLE_KEYS.has(key)) samples.add(field.value);
    if (value.fields.has("custom_id")) batched.add(get(value, "params"));
    return true;
  });
  return drafts;
}

function readAt(value: Value, place: { isRoot: boolean; isBatched: boolean }, environment: Environment): Draft[] {
  const listed = place.isRoot ? readSavedList(value, environment) : undefined;
  if (listed) return [listed];
  const isNamed = place.isRoot && CLAUDE_FILE_NAME.test(value.at.file.path);
  if (value.kind === "list") return place.isRoot ? readToolsArray(value, isNamed, environment) : [];
  if (value.kind !== "object") return [];

  const body = get(value, "body");
  if (body.kind === "object" && (value.fields.has("headers") || value.fields.has("url"))) {
    const headers = headersUnder(value, "headers");
    const headersComplete = value.fields.has("headers");
    const url = get(value, value.fields.has("uri") ? "uri" : "url");
    const drafts = readExchange({ at: body.at, via: "json", url, body, headers, headersComplete }, environment);
    if (drafts.length > 0) return drafts;
  }

  const { tools } = readTools(get(value, "tools"), "wire", environment.catalog);
  if (isAgentToolList(tools)) return [{ at: value.at, via: "none", body: impliedObject(value.at, {}) }];
  const hasOurTools = tools.some((tool) => hasClaudeType(tool, environment.catalog));
  const isPartial =
    place.isRoot && hasOurTools && (isClaudeModel(get(value, "model"), environment) || value.fields.has("betas"));
  const isNamedBody = isNamed && !value.fields.has("requests");
  if (isNamedBody || isPartial || looksLikeRequest(value, environment)) {
    // OpenAI's format with a Claude model is what gateways take, so nothing shows that it goes to the Messages API.
    const isChat =
      OPENAI_KEYS.some((key) => value.fields.has(key)) ||
      (tools.some(isOpenAiShaped) && !hasMessagesKeys(value, hasOurTools));
    const isSetting = !value.fields.has("messages") && tools.length === 0;
    if (!isNamed && isSetting) return [];
    return [
      isChat && !isNamed ? { at: value.at, via: "wrapper", body: value, isGateway: true } : readBody(value, place),
    ];
  }
  // A body that is still being typed, or settings that code will add to.
  if (place.isRoot && value.fields.has("tools") && isClaudeModel(get(value, "model"), environment))
    return [{ at: value.at, via: "wrapper", body: value, isTentative: true }];
  if (hasOurTools)
    return isTable(get(value, "tools"), environment)
      ? []
      : [{ at: value.at, via: "none", body: impliedObject(value.at, { tools: get(value, "tools") }) }];
  const type = get(value, "type");
  const isLoneTool =
    place.isRoot && type.kind === "string" && isClaudeType(type.value, environment.catalog) && value.fields.has("name");
  return isLoneTool && !hasForeignKeys(value, environment.catalog) ? [looseTool(value)] : [];
}

/** An MCP server's reply to `tools/list`: whole, its result, or only the list. */
function readSavedList(root: Value, environment: Environment): Draft | undefined {
  const result = get(root, "result").kind === "object" ? get(root, "result") : root;
  const list = root.kind === "list" ? root : get(result, "tools");
  const isRequest = root.kind === "object" && (root.fields.has("model") || looksLikeRequest(root, environment));
  if (isRequest || CLAUDE_FILE_NAME.test(root.at.file.path) || !isMcpToolList(list)) return undefined;
  return standaloneDraft(list.at, ALWAYS, { audience: "mcp-clients", tools: mapTools(list, mcpTool) });
}

export function looseTool(tool: ObjectValue): Draft {
  const tools: ListValue = { kind: "list", at: tool.at, items: [{ value: tool, when: [] }], open: true };
  return { at: tool.at, via: "none", body: impliedObject(tool.at, { tools }), form: "fragment" };
}

function hasMessagesKeys(body: ObjectValue, hasOurTools: boolean): boolean {
  return hasOurTools || ["system", "betas", "anthropic_version", "stop_sequences"].some((key) => body.fields.has(key));
}

function readToolsArray(list: ListValue, isNamed: boolean, environment: Environment): Draft[] {
  const { tools } = readTools(list, "wire", environment.catalog);
  const isOurs =
    tools.some((tool) => hasClaudeType(tool, environment.catalog)) &&
    !isAgentToolList(tools) &&
    !isTable(list, environment);
  if (!isNamed && !isOurs) return [];
  // The rest of the request is elsewhere, so the body is open.
  return [
    {
      at: list.at,
      via: "json",
      body: impliedObject(list.at, { tools: list }, true),
      betas: { ...UNSEEN_BETAS, sight: "body-only" },
    },
  ];
}

/** Rows that describe tools, with labels or prices, rather than declare them. */
function isTable(list: Value, { catalog }: Environment): boolean {
  const ours = readTools(list, "wire", catalog).tools.filter((tool) => hasClaudeType(tool, catalog));
  return ours.length > 1 && ours.every((tool) => hasForeignKeys(tool.object, catalog));
}

function readBody(body: ObjectValue, { isRoot, isBatched }: { isRoot: boolean; isBatched: boolean }): Draft {
  const platforms = platformsOfBody(body);
  const isBedrock = platforms?.[0] === "bedrock_runtime" || body.fields.has("anthropic_beta");
  const betas = isBedrock
    ? bodyBetas(body)
    : body.fields.has("betas")
      ? betasOfLayer(keyLayer(body, "betas", "list"), "to `betas`")
      : bodyOnlyBetas(body, isRoot);
  return {
    at: body.at,
    via: "json",
    body,
    endpoint: isBatched ? "batch" : "messages",
    platforms: platforms && on(...platforms),
    platformAt: body.fields.get("anthropic_version")?.value.at,
    betas,
  };
}

function bodyOnlyBetas(body: ObjectValue, isWholeFile: boolean): Betas {
  const add: Betas["add"] = (names) => [
    {
      how: "as `betas`, for a file passed to the SDK",
      changes: [{ op: "set", object: body, key: "betas", value: names }],
      caveat: "Raw HTTP refuses a body with `betas`.",
    },
    {
      how: "in a `{ headers, body }` envelope",
      changes: [
        {
          op: "replace",
          target: body,
          value: { headers: { [BETA_HEADER]: names.join(",") }, body: new Verbatim(body.at) },
        },
      ],
      caveat: "The code that sends this file must unpack the envelope.",
    },
  ];
  return { sent: [], sight: "body-only", add: isWholeFile ? add : () => [] };
}
