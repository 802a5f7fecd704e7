/** The Agent SDK for Python, whose tools are served by an MCP server inside the process. */

import type { Annotation, Reflection } from "../../evaluate/reflection";
import { mapTools } from "../../requests/mcp-tools";
import { standaloneDraft } from "../../requests/standalone";
import { get } from "../../values/read";
import { impliedList, impliedString, unknown, type Value } from "../../values/value";
import { mapFields, schemaAt } from "../pydantic/keywords";
import { typeName } from "../python/annotations";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { methodOfChain, nameOfChain } from "../python/names";
import { ToolObjects, wireTool } from "../python/tools";
import { type CallRecognizer, KEEP } from "../recognizer";

/** Versions differ in what they write for any other type. */
const TYPES: ReadonlyMap<string | undefined, string> = new Map([
  ["builtins.str", "string"],
  ["builtins.int", "integer"],
  ["builtins.float", "number"],
  ["builtins.bool", "boolean"],
]);

const objects = new ToolObjects("mcp-clients");

export const pythonAgentSdk: CallRecognizer = ([chain], reader) => {
  const name = nameOfChain(chain);
  if (name === "claude_agent_sdk.tool") return KEEP;
  if (name === "claude_agent_sdk.create_sdk_mcp_server")
    return (call) =>
      void reader.later(call, (evaluation) => {
        const list = given(argumentsOf(call, ["name", "version", "tools"]), "tools");
        const tools = list && mapTools(list, (item) => objects.toolOf(item, evaluation) ?? item);
        return tools
          ? [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server: unknown(call.at) })]
          : [];
      });
  const method = methodOfChain(chain);
  if (method?.className !== "claude_agent_sdk.tool" || method.path !== "") return undefined;
  return (call) => {
    const options = argumentsBehind(method.instance, ["name", "description", "input_schema"]);
    const tool = wireTool({
      at: method.instance.at,
      name: get(options, "name"),
      description: get(options, "description"),
      schema: schemaOf(get(options, "input_schema"), call.reflect),
    });
    return objects.declare(call, tool, reader);
  };
};

/** A dictionary is a JSON Schema if it has `type` and `properties`, and otherwise maps parameters to types. */
function schemaOf(written: Value, reflect: Reflection): Value {
  const { at } = written;
  if (written.kind !== "object" || written.open) return unknown(at);
  if (written.fields.has("type") && written.fields.has("properties"))
    return get(written, "type").kind === "string" ? written : unknown(at);
  const properties = mapFields(written, (type) => schemaOfType(reflect.annotationOf(type)));
  const required = [...written.fields].map(([key, { keyAt }]) => impliedString(key, keyAt));
  return schemaAt(at, {
    type: "object",
    properties: { ...properties, layout: undefined },
    required: impliedList(at, required),
  });
}

function schemaOfType(annotation: Annotation): Value {
  const type = TYPES.get(typeName(annotation));
  return schemaAt(annotation.at, { type }, type === undefined);
}
