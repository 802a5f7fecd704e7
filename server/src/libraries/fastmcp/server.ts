/** The `fastmcp` package, whose tools are functions. */

import type { Call } from "../../evaluate/library";
import type { FunctionView, Reflection } from "../../evaluate/reflection";
import { mapTools } from "../../requests/mcp-tools";
import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { get, stringsOf } from "../../values/read";
import { impliedList, impliedObject, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { forgetNames, type Repeat, registerName } from "../mcp/repeated-names";
import { inlineReferences, mapSubschemas, without } from "../pydantic/keywords";
import type { Property } from "../pydantic/properties";
import { callSchema, parametersOf, placeOfFunction } from "../pydantic/signatures";
import { mentionsClass, unwrap } from "../python/annotations";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { cleanDoc } from "../python/docstrings";
import { functionBehind } from "../python/functions";
import { calledName, factoryOfChain, methodOfChain, nameOfChain } from "../python/names";
import { nameOfTool, ToolObjects, wireTool } from "../python/tools";
import { argument, type CallRecognizer, type Handler, type Reader } from "../recognizer";

const SERVERS: ReadonlySet<string | undefined> = new Set(["fastmcp.FastMCP", "fastmcp.LocalProvider"]);
const TOOL_CLASSES: ReadonlySet<string | undefined> = new Set(["fastmcp.Tool", "fastmcp.FunctionTool"]);

/** As a default, these give a value that the server fills in. */
const DEPENDENCY = /^(?:fastmcp|docket|uncalled_for)\.(?:Depends|Progress|Current\w+)$/;

/** A title stays on a schema that has none of these. */
const SCHEMA_SIGNS = ["type", "properties", "$ref", "items", "allOf", "oneOf", "anyOf", "required"];

const objects = new ToolObjects("mcp-clients");

export const fastmcp: CallRecognizer = ([chain], reader) => {
  const name = nameOfChain(chain);
  if (TOOL_CLASSES.has(factoryOfChain(chain, "from_function")))
    return (call) => {
      const options = argumentsOf(call, ["fn", "name"]);
      return objects.declare(call, toolOf(get(options, "fn"), options, call), reader);
    };
  if (SERVERS.has(name))
    return (call) => {
      const tools = given(argumentsOf(call, []), "tools");
      return void (tools && add(call, unknown(call.at), tools, reader));
    };
  if (name === "fastmcp.tool") return decorator(undefined, reader);
  const method = methodOfChain(chain);
  if (method?.className === "fastmcp.tool" && method.path === "") return configuredDecorator(undefined, reader);
  if (!method || !SERVERS.has(method.className)) return undefined;
  switch (method.path) {
    case "tool":
      return decorator(method.instance, reader);
    case "tool.()":
      return configuredDecorator(method.instance, reader);
    case "add_tool":
      // Before version 2.7 it took a function with options.
      return (call) =>
        call.keywords?.fields.has("name")
          ? register(call, method.instance, argumentsOf(call, []), reader)
          : void add(call, method.instance, impliedList(call.at, [argument(call, 0)]), reader);
    case "remove_tool":
    case "local_provider.remove_tool":
      return () => forgetNames(method.instance);
    default:
      return undefined;
  }
};

/** `tool(function, …)` registers at once. Any other call gives a decorator. */
function decorator(server: Value | undefined, reader: Reader): Handler {
  return (call) => {
    const first = argument(call, 0);
    const isFunction =
      functionBehind(first, call.reflect) !== undefined ||
      (first.kind === "unknown" && call.keywords?.fields.has("name"));
    return isFunction ? register(call, server, argumentsOf(call, []), reader) : undefined;
  };
}

function configuredDecorator(server: Value | undefined, reader: Reader): Handler {
  return (call) => register(call, server, argumentsBehind(call.callee, ["name"]), reader);
}

function register(call: Call, server: Value | undefined, options: ObjectValue, reader: Reader): Value {
  const target = argument(call, 0);
  const view = functionBehind(target, call.reflect);
  // Versions of one tool share its name.
  const repeat =
    server && !given(options, "version") ? registerName(server, nameOfTool(options, view, call.at), call) : undefined;
  reader.later(call, () => {
    const faults = [...(view ? refusalsOf(view) : []), ...(repeat ? [replaced(repeat)] : [])];
    return [
      standaloneDraft(call.at, call.path, {
        audience: "mcp-clients",
        tools: toolOf(target, options, call),
        server,
        faults,
      }),
    ];
  });
  return target;
}

function add(call: Call, server: Value, list: Value, reader: Reader): void {
  reader.later(call, (evaluation) => {
    const tools = mapTools(list, (item) =>
      functionBehind(item, evaluation.reflect)
        ? toolOf(item, impliedObject(item.at, {}), call)
        : (objects.toolOf(item, evaluation) ?? item),
    );
    return [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server })];
  });
}

function toolOf(target: Value, options: ObjectValue, { at: callAt, reflect }: Call): ObjectValue {
  const view = functionBehind(target, reflect);
  const at = view ? placeOfFunction(view) : callAt;
  const excluded = given(options, "exclude_args");
  const hidden = excluded ? stringsOf(excluded) : [];
  return wireTool({
    at,
    name: nameOfTool(options, view, at),
    description: given(options, "description") ?? (view ? view.doc && cleanDoc(view.doc) : unknown(at)),
    schema: view && hidden ? schemaOf(view, hidden, reflect) : unknown(at),
  });
}

function schemaOf(view: FunctionView, hidden: readonly string[], reflect: Reflection): Value {
  const parameters = parametersOf(view)
    .filter(({ name, annotation }) => !hidden.includes(name) && !mentionsClass(annotation, ["fastmcp.Context"]))
    .filter(({ assigned }) => !DEPENDENCY.test((assigned && calledName(assigned)) ?? ""))
    .map(withNote);
  const schema = callSchema(view, parameters, reflect);
  if (schema.kind !== "object") return schema;
  const untitled = withoutTitles(schema);
  const inlined = inlineReferences(untitled);
  return inlined.isRecursive ? untitled : inlined.schema;
}

/** A string that stands alone in `Annotated` is the description. */
function withNote(parameter: Property): Property {
  const [note, ...others] = parameter.annotation ? unwrap(parameter.annotation).metadata : [];
  return note?.kind === "string" && others.length === 0 ? { ...parameter, description: note } : parameter;
}

function withoutTitles(schema: ObjectValue): ObjectValue {
  const isSchema = SCHEMA_SIGNS.some((keyword) => schema.fields.has(keyword));
  return mapSubschemas(isSchema ? without(schema, "title") : schema, withoutTitles);
}

function replaced({ earlier, when }: Repeat): LibraryFault {
  const message = `A later tool is also named ${code(earlier.value)}, and FastMCP keeps only one of them, by default the last. Give each its own name.`;
  return { effect: "drops", at: earlier.at, when, message };
}

function refusalsOf({ parameters }: FunctionView): LibraryFault[] {
  return parameters
    .filter(({ rest }) => rest)
    .map(({ name, at, rest }) => ({
      effect: "throws",
      at,
      message: `FastMCP refuses a tool that takes ${code((rest === "keywords" ? "**" : "*") + name)}, so the server will not start. Name each parameter.`,
    }));
}
