/** The tool that Pydantic AI makes of a function. */

import type { FunctionView, Reflection } from "../../evaluate/reflection";
import { get, isTrue } from "../../values/read";
import type { Span } from "../../values/source";
import { impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { transformSchema } from "../anthropic/transform-schema";
import { readClass } from "../pydantic/classes";
import { withoutTitles } from "../pydantic/keywords";
import { callSchema, parametersOf, placeOfFunction } from "../pydantic/signatures";
import { schemaOfClass } from "../pydantic/writer";
import { mentionsClass, originOf, unwrap } from "../python/annotations";
import { given } from "../python/arguments";
import { type Documentation, readDocumentation, roughly } from "../python/docstrings";
import { functionBehind } from "../python/functions";
import { nameOfTool, wireTool } from "../python/tools";

export interface Definition {
  readonly at: Span;
  readonly target: Value;
  readonly options: ObjectValue;
  /** Undefined where the first parameter's type decides. */
  readonly takesContext?: boolean;
}

export function toolOf({ at: callAt, target, options, takesContext }: Definition, reflect: Reflection): Value {
  // `prepare` may change anything about the tool, or leave it out.
  if (given(options, "prepare")) return unknown(callAt);
  const view = functionBehind(target, reflect);
  const at = view ? placeOfFunction(view) : callAt;
  const docs = view && readDocumentation(view.doc ?? impliedString("", at));
  // With a `Returns` section it wraps the text in XML, and without any text a lone model lends its own.
  const summary = docs && view.doc ? (docs.hasResult ? roughly(docs.summary) : docs.summary) : unknown(at);
  const isReadable = view && docs && !given(options, "schema_generator") && !given(options, "function_schema");
  const schema = isReadable ? schemaOf(view, docs, takesContext, reflect) : unknown(at);
  const strict = given(options, "strict");
  const isLax = !strict || (strict.kind === "boolean" && !strict.value);
  return wireTool({
    at,
    name: nameOfTool(options, view, at),
    description: given(options, "description") ?? summary,
    // It repairs a strict schema, and sends `strict` only to models that take it, so that is left out here.
    schema: isLax ? schema : isTrue(strict) ? transformSchema(schema) : unknown(at),
  });
}

function schemaOf(
  view: FunctionView,
  docs: Documentation,
  takesContext: boolean | undefined,
  reflect: Reflection,
): Value {
  const all = parametersOf(view).map((parameter) => ({
    ...parameter,
    description: docs.parameters ? docs.parameters.get(parameter.name) : unknown(view.at),
  }));
  const parameters = all.slice(takesContext || mentionsClass(all[0]?.annotation, ["pydantic_ai.RunContext"]) ? 1 : 0);
  const only = parameters.length === 1 ? parameters[0]?.annotation : undefined;
  const onlyType = only && originOf(unwrap(only).type);
  // A lone parameter that is a model stands for the whole input.
  const isWhole = onlyType && reflect.classOf(onlyType) && readClass(onlyType, reflect)?.kind !== "enum";
  const schema = isWhole ? schemaOfClass(onlyType, reflect) : callSchema(view, parameters, reflect);
  const isUnclear =
    schema.kind !== "object" ||
    schema.fields.has("$ref") ||
    (only && get(schema, "properties", parameters[0]?.name ?? "").kind === "unknown");
  return isUnclear ? unknown(placeOfFunction(view)) : withoutTitles(schema);
}
