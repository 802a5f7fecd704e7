/** The low-level server of the MCP SDK for Python, which lists `Tool` objects as they are written. */

import type { Call } from "../../evaluate/library";
import { mapTools } from "../../requests/mcp-tools";
import { standaloneDraft } from "../../requests/standalone";
import { mapOptions } from "../../values/choice";
import { get } from "../../values/read";
import { type ObjectValue, unknown, type Value } from "../../values/value";
import { given } from "../python/arguments";
import { methodOfChain, nameOfChain } from "../python/names";
import { wireTool } from "../python/tools";
import { argument, type CallRecognizer, type Reader } from "../recognizer";

/** Version 2 spells it in snake case. */
const SCHEMA_KEYS = ["inputSchema", "input_schema"];

export const mcpLists: CallRecognizer = ([chain], reader) => {
  switch (nameOfChain(chain)) {
    case "mcp.Tool":
      return (call) => defineTool(call, reader);
    case "mcp.ListToolsResult":
      return (call) => call.keywords;
    case "mcp.Server":
      return (call) => {
        const handler = call.keywords?.fields.get("on_list_tools")?.value;
        return void (handler && serve(call, handler, unknown(call.at), reader));
      };
  }
  const method = methodOfChain(chain);
  if (method?.className !== "mcp.Server" || !/^list_tools(?:\.\(\))?$/.test(method.path)) return undefined;
  return (call) => {
    if (method.path === "list_tools") return undefined;
    serve(call, argument(call, 0), method.instance, reader);
    return argument(call, 0);
  };
};

/** The program reads a tool's fields under the names that it gave them, so the keywords stand for it. */
function defineTool(call: Call, reader: Reader): Value | undefined {
  const { keywords } = call;
  if (!keywords || !SCHEMA_KEYS.some((key) => keywords.fields.has(key))) return undefined;
  reader.later(call, (evaluation) => {
    const tool = evaluation.wasChanged(keywords) ? undefined : evaluation.lastSeen(keywords);
    return tool?.kind === "object"
      ? [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools: listed(tool) })]
      : [];
  });
  return keywords;
}

function serve(call: Call, handler: Value, server: Value, reader: Reader): void {
  reader.later(call, ({ reflect }) => {
    const list = mapOptions(reflect.resultOf(handler), (result) =>
      result.kind === "object" ? get(result, "tools") : result,
    );
    const tools = mapTools(list, (item) => (item.kind === "object" ? listed(item) : item));
    return [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server })];
  });
}

function listed(tool: ObjectValue): ObjectValue {
  const schema = get(tool, SCHEMA_KEYS.find((key) => tool.fields.has(key)) ?? "inputSchema");
  return wireTool({ at: tool.at, name: get(tool, "name"), description: given(tool, "description"), schema });
}
