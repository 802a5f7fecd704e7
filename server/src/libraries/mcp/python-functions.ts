/** The high-level server of the MCP SDK for Python, `FastMCP` or since version 2 `MCPServer`, whose tools are functions. */

import type { Call } from "../../evaluate/library";
import type { FunctionView, Reflection } from "../../evaluate/reflection";
import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { mapFields, withKeywords } from "../pydantic/keywords";
import { fieldsSchema, parametersOf, placeOfFunction } from "../pydantic/signatures";
import { mentionsClass } from "../python/annotations";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { cleanDoc } from "../python/docstrings";
import { functionBehind } from "../python/functions";
import { methodOfChain, nameOfChain } from "../python/names";
import { nameOfTool, wireTool } from "../python/tools";
import { argument, type CallRecognizer, KEEP, type Reader } from "../recognizer";
import { forgetNames, type Repeat, registerName } from "./repeated-names";

const SERVERS: ReadonlySet<string | undefined> = new Set(["mcp.FastMCP", "mcp.MCPServer"]);
const OPTIONS = ["name", "title", "description"];

export const mcpFunctions: CallRecognizer = ([chain], reader) => {
  if (SERVERS.has(nameOfChain(chain))) return KEEP;
  const method = methodOfChain(chain);
  if (!method || !SERVERS.has(method.className)) return undefined;
  const server = method.instance;
  switch (method.path) {
    case "tool":
      return (call) => refuseBareDecorator(call, server, reader);
    case "tool.()":
      return (call) => {
        register(call, server, argument(call, 0), argumentsBehind(call.callee, OPTIONS), reader);
        return argument(call, 0);
      };
    case "add_tool":
      return (call) => {
        const options = argumentsOf(call, ["fn", ...OPTIONS]);
        return void register(call, server, given(options, "fn") ?? unknown(call.at), options, reader);
      };
    case "remove_tool":
      return () => forgetNames(server);
    default:
      return undefined;
  }
};

function refuseBareDecorator(call: Call, server: Value, reader: Reader): Value | undefined {
  const target = argument(call, 0);
  if (!functionBehind(target, call.reflect)) return undefined;
  const message = "The MCP SDK raises a `TypeError` when `tool` is given the function itself. Call it first: `tool()`.";
  const faults: LibraryFault[] = [{ effect: "throws", at: call.calleeAt, message }];
  reader.later(call, () => [
    standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools: unknown(call.at), server, faults }),
  ]);
  return target;
}

function register(call: Call, server: Value, target: Value, options: ObjectValue, reader: Reader): void {
  const { reflect } = call;
  const view = functionBehind(target, reflect);
  const at = view ? placeOfFunction(view) : call.at;
  const name = nameOfTool(options, view, at);
  const repeat = registerName(server, name, call);
  reader.later(call, () => {
    const tools = wireTool({
      at,
      name,
      description: given(options, "description") ?? (view ? cleanDoc(view.doc ?? impliedString("", at)) : unknown(at)),
      schema: view ? schemaOf(view, reflect) : unknown(at),
    });
    const faults = [...(view ? refusalsOf(view) : []), ...(repeat ? [ignored(repeat)] : [])];
    return [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server, faults })];
  });
}

function ignored({ later, when }: Repeat): LibraryFault {
  const message = `The server already has a tool named ${code(later.value)}, and the MCP SDK keeps the first. Claude cannot call this one until it has another name.`;
  return { effect: "drops", at: later.at, when, message };
}

function schemaOf(view: FunctionView, reflect: Reflection): Value {
  const at = placeOfFunction(view);
  if (view.parameters.some(({ rest }) => rest)) return unknown(at);
  const all = parametersOf(view);
  const context = all.find(({ annotation }) => mentionsClass(annotation, ["mcp.Context"]));
  const schema = fieldsSchema(
    at,
    all.filter((parameter) => parameter !== context),
    reflect,
  );
  const properties = schema.kind === "object" ? schema.fields.get("properties")?.value : undefined;
  if (schema.kind !== "object" || properties?.kind !== "object") return schema;
  const untyped = new Set(all.filter(({ annotation }) => !annotation).map(({ name }) => name));
  return withKeywords(schema, {
    title: view.name ? `${view.name.value}Arguments` : unknown(at),
    properties: mapFields(properties, (value, name) =>
      value.kind === "object" && untyped.has(name) ? withKeywords(value, { title: name, type: "string" }) : value,
    ),
  });
}

function refusalsOf({ parameters }: FunctionView): LibraryFault[] {
  return parameters
    .filter(({ name }) => name.startsWith("_"))
    .map(({ name, at }) => ({
      effect: "throws",
      at,
      message: `The MCP SDK refuses a tool whose parameter starts with \`_\`, so the server will not start. Rename ${code(name)}.`,
    }));
}
