/** The schemas and descriptions that LangChain derives from Python functions and Pydantic models. */
import type { FunctionView, Reflection } from "../../evaluate/reflection";
import type { Span } from "../../values/source";
import { impliedString, unknown, type Value } from "../../values/value";
import { readClass } from "../pydantic/classes";
import { inlineReferences, without, withoutTitles } from "../pydantic/keywords";
import { type Property, propertyOf } from "../pydantic/properties";
import { fieldsSchema, parametersOf, placeOfFunction } from "../pydantic/signatures";
import { mentionsClass, unwrap } from "../python/annotations";
import { cleanDoc } from "../python/docstrings";
import { calledName, importedName } from "../python/names";

/** Parameters that LangChain fills in, by name, by type and by a mark in `Annotated`. */
const FILLED_NAMES = ["run_manager", "callbacks"];
const FILLED_TYPES = ["langchain.RunnableConfig", "langchain.ToolRuntime", "langgraph.ToolRuntime"];
const INJECTION_MARK = /^lang(?:chain|graph)\.Injected(?:ToolArg|ToolCallId|State|Store)$/;

/** It copies each field into a model of its own, and these settings stay behind. */
const LOST_SETTINGS = [
  "alias",
  "validation_alias",
  "title",
  "examples",
  "json_schema_extra",
  "deprecated",
  "discriminator",
];

export interface Docs {
  readonly summary: Value;
  readonly parameters: ReadonlyMap<string, Value>;
}

/** LangChain's own reading of Google's style, which goes by blank lines. */
export function parseDocstring({ doc, at }: FunctionView): Docs {
  const text = doc ? cleanDoc(doc) : impliedString("", at);
  if (text.kind !== "string") return { summary: text, parameters: new Map() };
  const blocks = text.value.split("\n\n");
  const end = blocks.findIndex((block) => /^(?:Args|Returns|Example):/.test(block));
  const entries = blocks.find((block) => block.startsWith("Args:"))?.split(/\n(?=.*:)/) ?? [];
  const parameters = entries.slice(1).map((entry): [string, Value] => {
    const colon = entry.indexOf(":");
    const name = entry
      .slice(0, colon)
      .trim()
      .replace(/ \(.*\)$/, "");
    return [
      name,
      impliedString(
        entry
          .slice(colon + 1)
          .trim()
          .replace(/\s*\n\s*/g, " "),
        text.at,
      ),
    ];
  });
  const summary = blocks.slice(0, end < 0 ? undefined : end).join(" ");
  return { summary: impliedString(summary, text.at), parameters: new Map(parameters) };
}

export function schemaOfFunction(view: FunctionView, docs: Docs | undefined, reflect: Reflection): Value {
  const at = placeOfFunction(view);
  const parameters = parametersOf(view)
    .filter(({ name, annotation }) => !FILLED_NAMES.includes(name) && !mentionsClass(annotation, FILLED_TYPES))
    .map((parameter) => describedBy(parameter, docs?.parameters.get(parameter.name) ?? noteOf(parameter)));
  // These names clash with those of the model that it builds, and come out changed.
  const isOdd = view.parameters.some(({ name, rest }) => rest || /^(?:args|kwargs|self|cls|_.*)$/.test(name));
  return isOdd ? unknown(at) : copiedSchema(at, parameters, reflect);
}

/** `args_schema` is a model, whose fields are copied, or a JSON Schema. */
export function schemaOfArguments(schema: Value, reflect: Reflection): Value {
  if (schema.kind === "object") return tidied(schema);
  const model = readClass(schema, reflect);
  if (model?.kind !== "model" || model.config.has("use_attribute_docstrings")) return unknown(schema.at);
  return copiedSchema(model.self.name.at, model.members.map(propertyOf), reflect);
}

/** References are written out, and titles taken away except inside a list. */
export function tidied(schema: Value): Value {
  const inlined = schema.kind === "object" ? inlineReferences(schema).schema : schema;
  if (inlined.kind !== "object") return unknown(schema.at);
  return withoutTitles(without(inlined, "description", "definitions"), (keyword) => /Of$|^prefixItems$/.test(keyword));
}

function copiedSchema(at: Span, fields: readonly Property[], reflect: Reflection): Value {
  const copies = fields.filter((field) => !isInjected(field)).map(copied);
  return tidied(fieldsSchema(at, copies, reflect));
}

function copied(field: Property): Property {
  const { settings } = field;
  const values = new Map([...settings.values].filter(([name]) => !LOST_SETTINGS.includes(name)));
  return { ...field, settings: { ...settings, values } };
}

function isInjected({ annotation }: Property): boolean {
  const metadata = annotation ? unwrap(annotation).metadata : [];
  return metadata.some((item) => INJECTION_MARK.test(importedName(item) ?? calledName(item) ?? ""));
}

/** A string in `Annotated`. */
function noteOf({ annotation }: Property): Value | undefined {
  return annotation && unwrap(annotation).metadata.find(({ kind }) => kind === "string");
}

/** Here the docstring overrides `Field`. */
function describedBy(parameter: Property, description: Value | undefined): Property {
  if (!description) return parameter;
  const values = new Map(parameter.settings.values).set("description", { keyAt: description.at, value: description });
  return { ...parameter, settings: { ...parameter.settings, values } };
}
