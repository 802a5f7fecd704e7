/** The Python SDK's `@beta_tool`, which makes a tool of a function's signature and docstring. */

import type { Call } from "../../evaluate/library";
import type { Evaluation } from "../../evaluate/run";
import { mapTools } from "../../requests/mcp-tools";
import { textOf } from "../../values/read";
import { impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { isModel } from "../pydantic/classes";
import { aliasOf } from "../pydantic/properties";
import { callSchema, parametersOf, placeOfFunction } from "../pydantic/signatures";
import { schemaOfClass } from "../pydantic/writer";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { readDocumentation } from "../python/docstrings";
import { functionBehind } from "../python/functions";
import { methodOfChain, nameOfChain } from "../python/names";
import { nameOfTool, ToolObjects, wireTool } from "../python/tools";
import { argument, type CallRecognizer, lastName, type Reader } from "../recognizer";
import { transformSchema } from "./transform-schema";

const DECORATORS: ReadonlySet<string | undefined> = new Set(["anthropic.beta_tool", "anthropic.beta_async_tool"]);
const PASSED_ON = [
  "defer_loading",
  "cache_control",
  "allowed_callers",
  "eager_input_streaming",
  "input_examples",
  "strict",
];

const objects = new ToolObjects("claude");

export const functionTools: CallRecognizer = ([chain, ...others], reader) => {
  if (others.length > 0) return undefined;
  const name = nameOfChain(chain);
  if (name === "anthropic.transform_schema") return (call) => transformSchema(schemaFrom(argument(call, 0), call));
  if (DECORATORS.has(name))
    return (call) => {
      const options = argumentsOf(call, ["func"]);
      const target = options.fields.get("func")?.value;
      return target && define(call, target, options, reader);
    };
  const method = methodOfChain(chain);
  if (!method || !DECORATORS.has(method.className)) return undefined;
  if (method.path === "")
    return (call) => define(call, argument(call, 0), argumentsBehind(method.instance, []), reader);
  const object = chain.values.at(-2);
  return lastName(chain) === "to_dict" && object ? () => objects.toolOf(object) : undefined;
};

/** The request with each function tool as the SDK's runner sends it. */
export function withFunctionTools(body: ObjectValue, evaluation: Evaluation): ObjectValue {
  const field = body.fields.get("tools");
  if (!field || body.at.file.language !== "python") return body;
  const value = mapTools(field.value, (item) => objects.toolOf(item, evaluation) ?? item);
  return { ...body, fields: new Map(body.fields).set("tools", { ...field, value }) };
}

function define(call: Call, target: Value, options: ObjectValue, reader: Reader): Value {
  const view = functionBehind(target, call.reflect);
  const at = view ? placeOfFunction(view) : call.at;
  const docs = view && readDocumentation(view.doc ?? impliedString("", at));
  // The docstring must name a parameter as the schema does.
  const parameters = (view ? parametersOf(view) : []).map((parameter) => {
    const key = textOf(aliasOf(parameter)) ?? parameter.name;
    return { ...parameter, description: docs?.parameters ? docs.parameters.get(key) : unknown(at) };
  });
  const written = given(options, "input_schema");
  const tool = wireTool({
    at,
    name: nameOfTool(options, view, at),
    description: given(options, "description") ?? docs?.summary ?? unknown(at),
    schema: written ? schemaFrom(written, call) : view ? callSchema(view, parameters, call.reflect) : unknown(at),
    options,
    passedOn: PASSED_ON,
  });
  return objects.declare(call, tool, reader);
}

function schemaFrom(schemaOrModel: Value, { reflect }: Call): Value {
  return isModel(schemaOrModel, reflect) ? schemaOfClass(schemaOrModel, reflect) : schemaOrModel;
}
