/** A server that answers `tools/list` with a handler of its own. */
import { mapTools, mcpTool } from "../../requests/mcp-tools";
import { standaloneDraft } from "../../requests/standalone";
import { get, membersOf, textOf } from "../../values/read";
import { unknown, type Value } from "../../values/value";
import { argument, type CallRecognizer, chainsOf, lastName } from "../recognizer";
import { isMcpModule } from "./packages";

export const mcpListHandlers: CallRecognizer = ([chain], reader) => {
  const isMcp = isMcpModule(chain.module);
  if (lastName(chain) !== "setRequestHandler" || (!isMcp && chain.module !== undefined)) return undefined;
  return (call) => {
    const [method, handler] = [argument(call, 0), argument(call, 1)];
    if (!isListSchema(method) && !(isMcp && textOf(method) === "tools/list")) return undefined;
    reader.later(call, ({ reflect }) => {
      const tools = mapTools(get(reflect.resultOf(handler, [unknown(handler.at)]), "tools"), listedTool);
      if (!membersOf(tools).members.some(({ value }) => value.kind === "object")) return [];
      return [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server: handler })];
    });
    return undefined;
  };
};

function isListSchema(method: Value): boolean {
  return chainsOf(method).some((chain) => isMcpModule(chain.module) && lastName(chain) === "ListToolsRequestSchema");
}

function listedTool(entry: Value): Value {
  return entry.kind === "object" && entry.fields.has("inputSchema") ? mcpTool(entry) : unknown(entry.at);
}
