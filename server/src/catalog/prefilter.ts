/** What a request, a tool or a client is written with. A mere mention of Claude, as in a comment, is none of these. */
const SIGNS = [
  // Models.
  /claude-(?:[a-z]+-)?v?\d|claude-(?:opus|sonnet|haiku|fable|mythos|instant|["'`$])|toolvet-/,
  // Tools, also of a framework's making.
  /[a-z5]_20\d{6}\b|mcp_toolset|tool_search_tool|input_schema\\?["']?\s*[:=]/,
  // Plain HTTP.
  /[aA]nthropic[-_](?:[vV]ersion|[bB]eta)|anthropic\.(?:com\/v1|com["'`]|claude)|publishers\/anthropic/,
  // A client, or an import that may give one.
  /\b(?:Async|Chat|create)?Anthropic(?:[A-Z][A-Za-z]{2,12})?\(|\banthropic(?:\(|\.tools\b)/,
  /(?:from|import|require)\b[ (]+["']?[\w@./:-]{0,80}?(?:claude|anthropic)/,
  // A call whose client and model come from another file.
  /messages\s*\.\s*(?:create|stream|parse|batches|count_?[tT]okens|tool_?[rR]unner|with_)/,
  // An MCP server, and what a file that is handed one writes.
  /(?:from|import|require)\b[ (]+["'](?:(?:fastmcp|mcp-handler)["']|@modelcontextprotocol\b)|(?:from|import) +(?:mcp|fastmcp)\b/,
  /["']tools\/list["']|\.(?:tool|registerTool|addTool|add_tool)\(|@\w+\.tool\b/,
];

/** A library that makes tools for the models of any vendor. */
const NEUTRAL_SIGNS = [
  /(?:from|import|require)\b[ (]+["'](?:ai["']|@?langchain\b)|(?:from|import) +(?:langchain\w*|langgraph|pydantic_ai)\b/,
  /\binputSchema["']?\s*[:=]|\btoolSpec\b/,
];

function anyOf(signs: readonly RegExp[]): RegExp {
  return new RegExp(signs.map((sign) => sign.source).join("|"));
}

export const CLAUDE_SIGN = anyOf(SIGNS);
export const NEUTRAL_SIGN = anyOf(NEUTRAL_SIGNS);

/** A cheap test for text that may concern the Claude API. Text without a match starts no server. */
export const CLAUDE_PREFILTER = anyOf([CLAUDE_SIGN, NEUTRAL_SIGN]);

/** Files that are requests or tool lists by their name alone, whatever they hold so far. */
export const CLAUDE_FILE_NAME = /\.claude-(?:request|tools)\.json$/i;
