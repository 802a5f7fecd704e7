/** What shows that a piece of code is worth running: the libraries that we model, and the words of a request. */

import type { Relevance } from "../evaluate/library";
import type { Summary } from "../syntax/summary";
import { getOrCompute } from "../values/memo";
import type { Value } from "../values/value";

/** An import, or a qualified name that starts with one. */
const MODELLED =
  /^(?:npm:)?(?:anthropic|claude_agent_sdk|boto3|litellm|lang(?:chain(?:_(?:core|anthropic|aws|community|openai|google_\w+|mcp_adapters))?|graph)|pydantic_ai|(?:fast)?mcp|mcp-handler|ai|@(?:ai-sdk|anthropic-ai|langchain|modelcontextprotocol)|@aws-sdk\/client-bedrock-runtime)(?:[./]|$)/;

/** The keys of tools and of bodies, and the members through which a client is set up. */
const NAMES: readonly string[] = [
  ...["input_schema", "inputSchema", "toolSpec", "anthropic_version"],
  ...["interceptors", "middlewareStack", "ANTHROPIC_BASE_URL", "ANTHROPIC_CUSTOM_HEADERS"],
];
/** They take a tool or send a request, on a receiver that the code may not show. */
const METHODS: readonly string[] = [
  ...["tool", "registerTool", "addTool", "add_tool", "bind_tools", "bindTools"],
  ...["invoke_model", "invoke_model_with_response_stream", "converse", "converse_stream"],
];
/** The keys of a request that much other code has too. */
const PARAMETERS: readonly string[] = ["tools", "betas", "max_tokens", "modelId", "jsonrpc"];
const TEXTS =
  /claude-|_20\d{6}\b|-20\d\d-\d\d-\d\d|mcp_toolset|tool_search_tool|[aA]nthropic[-.]|^ANTHROPIC_\w*(?:URL|HEADERS)/;
const JSON_KEY = /"(?:tools|model)"/;
const MAX_TEXT_LENGTH = 300;
const PLAIN_KEYS = ["input_schema", "inputSchema", "anthropic-version"];
const KEYS = ["tools", "properties", "betas", "max_tokens", "role"];

export const RELEVANCE: Relevance = {
  identifyingKey: "type",
  ofModule: (specifier) => MODELLED.test(specifier),
  ofSummary: remembered(
    (summary) =>
      mayCall(summary) || NAMES.some((name) => mentions(summary, name)) || summary.texts.some(isRelevantText),
  ),
  mayCall: remembered(mayCall),
  mayBuildInput: remembered((summary) => PARAMETERS.some((name) => mentions(summary, name))),
  ofValue: (value) => isPlain(value) || (value.kind === "object" && KEYS.some((key) => value.fields.has(key))),
  isPlain,
};

/** The code may matter, or build a value that `ofValue` takes. */
export function mayHoldInput(summary: Summary): boolean {
  return RELEVANCE.ofSummary(summary) || KEYS.some((key) => mentions(summary, key));
}

/** A summary outlives edits and passes. */
function remembered(test: (summary: Summary) => boolean): (summary: Summary) => boolean {
  const results = new WeakMap<Summary, boolean>();
  return (summary) => getOrCompute(results, summary, () => test(summary));
}

function isPlain(value: Value): boolean {
  return value.kind === "string"
    ? value.value.length < MAX_TEXT_LENGTH && isRelevantText(value.value)
    : value.kind === "object" && PLAIN_KEYS.some((key) => value.fields.has(key));
}

function mayCall(summary: Summary): boolean {
  const { keys, methods } = summary;
  const has = (name: string): boolean => mentions(summary, name);
  return (
    (keys.has("messages") && ["create", "stream", "parse"].some((method) => keys.has(method))) ||
    (has("messages") && has("max_tokens")) ||
    (has("jsonrpc") && has("result") && has("tools/list")) ||
    keys.has("command curl") ||
    METHODS.some((name) => methods.has(name))
  );
}

/** Prose, such as a docstring, may name a model too. */
function isRelevantText(text: string): boolean {
  return /[^,]\s+\S+\s/.test(text) ? JSON_KEY.test(text) : TEXTS.test(text) || JSON_KEY.test(text);
}

function mentions({ keys, texts }: Summary, name: string): boolean {
  return keys.has(name) || texts.includes(name);
}
