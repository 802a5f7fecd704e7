/** The ways to define a tool with LangChain in Python. */

import type { Call } from "../../evaluate/library";
import type { FunctionView, Reflection } from "../../evaluate/reflection";
import type { Evaluation } from "../../evaluate/run";
import { mapTools } from "../../requests/mcp-tools";
import { get, isMissing, isTrue } from "../../values/read";
import type { Span } from "../../values/source";
import {
  type Field,
  impliedList,
  impliedObject,
  impliedString,
  type ObjectValue,
  unknown,
  type Value,
} from "../../values/value";
import { isModel } from "../pydantic/classes";
import { inlineReferences, schemaAt } from "../pydantic/keywords";
import { readSettings } from "../pydantic/settings";
import { placeOfFunction } from "../pydantic/signatures";
import { schemaOfClass } from "../pydantic/writer";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { cleanDoc } from "../python/docstrings";
import { functionBehind } from "../python/functions";
import { attributeOf, lineageOf, methodOf } from "../python/lineage";
import { factoryOfChain, methodOfChain, nameOfChain } from "../python/names";
import { nameOfTool, ToolObjects, wireTool } from "../python/tools";
import { argument, type CallRecognizer, KEEP, type Reader } from "../recognizer";
import { parseDocstring, schemaOfArguments, schemaOfFunction, tidied } from "./python-schemas";

const FROM_FUNCTION = ["func", "coroutine", "name", "description", "return_direct", "args_schema"];
const SIMPLE_TOOL = ["name", "func", "description"];
const SIMPLE_FROM_FUNCTION = ["func", "name", "description"];

/** The keys of `extras` that `ChatAnthropic` sends. */
const PASSED_ON = ["allowed_callers", "cache_control", "defer_loading", "input_examples"];

const objects = new ToolObjects("any-model");

export const langchainPythonTools: CallRecognizer = ([chain, ...others], reader) => {
  if (others.length > 0) return undefined;
  const factory = factoryOfChain(chain, "from_function");
  const isFactory = factory !== undefined;
  switch (factory ?? nameOfChain(chain)) {
    case "langchain.tool":
      return (call) => {
        const first = argument(call, 0);
        const isDecorating = functionBehind(first, call.reflect) !== undefined;
        return isDecorating ? declare(call, fromFunction(call, first, argumentsOf(call, [])), reader) : undefined;
      };
    case "langchain.StructuredTool":
      return (call) => {
        const options = argumentsOf(call, isFactory ? FROM_FUNCTION : []);
        const target = given(options, "func") ?? get(options, "coroutine");
        return declare(call, fromFunction(call, isFactory ? target : unknown(call.at), options), reader);
      };
    case "langchain.Tool":
      return (call) =>
        declare(call, simpleTool(call, argumentsOf(call, isFactory ? SIMPLE_FROM_FUNCTION : SIMPLE_TOOL)), reader);
    case "langgraph.ToolNode":
      return KEEP;
  }
  const method = methodOfChain(chain);
  if (method?.className !== "langchain.tool" || method.path !== "" || objects.toolOf(method.instance)) return undefined;
  return (call) =>
    declare(call, fromFunction(call, argument(call, 0), argumentsBehind(method.instance, ["name"])), reader);
};

/** The list with the tools that LangChain makes of its own objects, of functions and of models. */
export function withPythonTools(tools: Value, evaluation: Evaluation): Value {
  if (tools.at.file.language !== "python") return tools;
  return mapTools(tools, (member) => pythonTool(member, evaluation) ?? member);
}

function pythonTool(value: Value, evaluation: Evaluation): ObjectValue | undefined {
  const { reflect } = evaluation;
  const view = functionBehind(value, reflect);
  if (view) {
    const at = placeOfFunction(view);
    const docs = parseDocstring(view);
    const schema = schemaOfFunction(view, docs, reflect);
    return wireTool({ at, name: nameOfTool(impliedObject(at, {}), view, at), description: docs.summary, schema });
  }
  return (
    objects.toolOf(value, evaluation) ??
    (isModel(value, reflect) ? fromModel(value, reflect) : fromSubclass(value, reflect))
  );
}

function declare(call: Call, tool: ObjectValue | undefined, reader: Reader): Value | undefined {
  return tool && objects.declare(call, tool, reader);
}

function fromFunction({ at: callAt, reflect }: Call, target: Value, options: ObjectValue): ObjectValue | undefined {
  const view = functionBehind(target, reflect);
  return toolFrom(view ? placeOfFunction(view) : callAt, view, options, reflect);
}

function toolFrom(
  at: Span,
  view: FunctionView | undefined,
  options: ObjectValue,
  reflect: Reflection,
): ObjectValue | undefined {
  const extras = given(options, "extras");
  // It is then sent as one of Anthropic's own tools.
  if (extras && !isMissing(get(extras, "provider_tool_definition"))) return undefined;
  const docs = view && isTrue(get(options, "parse_docstring")) ? parseDocstring(view) : undefined;
  const written = given(options, "args_schema");
  const isInferred = !given(options, "infer_schema") || isTrue(get(options, "infer_schema"));
  const summary = docs ? (written ? undefined : docs.summary) : view?.doc && cleanDoc(view.doc);
  return wireTool({
    at,
    name: nameOfTool(options, view, at),
    description: given(options, "description") ?? (isInferred ? summary : undefined) ?? unknown(at),
    schema: written
      ? schemaOfArguments(written, reflect)
      : view && isInferred
        ? schemaOfFunction(view, docs, reflect)
        : unknown(at),
    options: extras,
    passedOn: PASSED_ON,
  });
}

/** Without a schema it takes one string. */
function simpleTool({ at, reflect }: Call, options: ObjectValue): ObjectValue | undefined {
  const tool = toolFrom(at, undefined, options, reflect);
  if (!tool || given(options, "args_schema")) return tool;
  const properties = impliedObject(at, { __arg1: schemaAt(at, { title: "__arg1", type: "string" }) });
  const value = schemaAt(at, { type: "object", properties, required: impliedList(at, [impliedString("__arg1", at)]) });
  return { ...tool, fields: new Map(tool.fields).set("input_schema", { keyAt: at, value }) };
}

/** The tool is named after the model's title. */
function fromModel(model: Value, reflect: Reflection): ObjectValue {
  const at = reflect.classOf(model)?.name?.at ?? model.at;
  const schema = schemaOfClass(model, reflect);
  const root = schema.kind === "object" ? inlineReferences(schema).schema : schema;
  const title = get(root, "title");
  return wireTool({
    at,
    name: title.kind === "string" && title.pieces?.length === 0 ? impliedString(title.value, at) : title,
    description: given(root, "description") ?? impliedString("", at),
    schema: tidied(schema),
  });
}

/** An instance of a subclass of `BaseTool`. */
function fromSubclass(value: Value, reflect: Reflection): ObjectValue | undefined {
  const instance = reflect.instanceOf(value);
  const lineage = instance && lineageOf(instance.class, reflect);
  if (!instance || lineage?.roots.join() !== "langchain.BaseTool") return undefined;
  const at = instance.class.name?.at ?? value.at;
  const fields = new Map<string, Field>();
  for (const key of ["name", "description", "args_schema", "extras"]) {
    const held = instance.fields.fields.get(key)?.value ?? attributeOf(lineage, key)?.value;
    const setting = held && readSettings([], held).values.get("default");
    if (setting) fields.set(key, setting);
    else if (held || methodOf(lineage, key) || key === "name" || key === "description")
      fields.set(key, { keyAt: at, value: unknown(at) });
  }
  const run = functionBehind(methodOf(lineage, "_run") ?? value, reflect);
  const view = run && { ...run, parameters: run.parameters.slice(run.parameters[0]?.name === "self" ? 1 : 0) };
  return toolFrom(at, view, { kind: "object", at, fields, open: false }, reflect);
}
