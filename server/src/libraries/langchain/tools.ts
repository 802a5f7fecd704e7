/** The tools that LangChain takes, as `ChatAnthropic` sends them. */

import { isKnown } from "../../json-schema/keywords";
import { mapTools } from "../../requests/mcp-tools";
import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { isClaudeType } from "../../requests/tools";
import { mapOptions } from "../../values/choice";
import { derivationOf } from "../../values/derivation";
import type { Guard } from "../../values/guard";
import { get, isMissing, keyAt, textOf } from "../../values/read";
import { type Field, impliedObject, type ObjectValue, unknown, type Value } from "../../values/value";
import { isWithin } from "../../values/version";
import { code } from "../../wording/words";
import {
  argumentsAt,
  CALL,
  type CallRecognizer,
  type Chain,
  type CodeEnvironment,
  chainsOf,
  KEEP,
  lastName,
} from "../recognizer";
import { setOrUnset } from "../rewrite";
import { type Converter, convertSchema } from "../zod/convert";
import { readZod } from "../zod/read";

const CONVERTER: Converter = {
  name: "LangChain",
  styles: [{ draft: "draft-2020-12", io: "output", afterwards: "rebuilds" }],
};

const BUILDERS: readonly (string | undefined)[] = ["tool", "DynamicStructuredTool", "DynamicTool"];

/** The releases of `@langchain/anthropic` whose refusals and omissions we have observed, and those before. */
const OBSERVED = "<=1.6";

export interface BoundTools {
  readonly tools: Value;
  readonly faults: readonly LibraryFault[];
}

export function isLangChain({ module = "" }: Chain): boolean {
  return isLangChainModule(module);
}

export function isLangChainModule(module: string): boolean {
  return /^(?:@langchain\/|lang(?:chain|graph)(?:$|[/._]))/.test(module);
}

export const langchainTools: CallRecognizer = ([chain], reader) => {
  if (!isLangChain(chain) || chain.names.includes(CALL) || !BUILDERS.includes(lastName(chain))) return undefined;
  return (call) => {
    const options = call.args.items.at(-1)?.value;
    if (options?.kind !== "object" || isPython(options)) return KEEP(call);
    reader.later(call, () => {
      const faults: LibraryFault[] = [];
      const tools = structuredTool(options, reader.environment, faults);
      return [standaloneDraft(call.at, call.path, { audience: "any-model", tools, faults })];
    });
    return undefined;
  };
};

/** `options` are those of the call that binds the tools. */
export function bindTools(written: Value, options: Value, environment: CodeEnvironment): BoundTools {
  const faults: LibraryFault[] = [];
  const tools = mapOptions(written, (list, outer) => {
    if (list.kind !== "list") return list;
    const items = list.items.map((item) => ({
      ...item,
      value: mapOptions(item.value, (entry, inner) => {
        const own: LibraryFault[] = [];
        const tool = sentTool(entry, options, environment, own);
        const when: Guard = [...outer, ...item.when, ...inner];
        faults.push(...own.map((fault) => ({ ...fault, when: [...when, ...(fault.when ?? [])] })));
        return tool;
      }),
    }));
    return { ...list, items };
  });
  return { tools, faults };
}

function sentTool(entry: Value, options: Value, environment: CodeEnvironment, faults: LibraryFault[]): Value {
  const tool = wireTool(entry, environment, faults);
  if (tool.kind !== "object") return tool;
  if (isPython(options)) return tool.rewrite ? withStrict(withRepairedSchema(tool, options), options) : tool;
  const version = environment.versionOf("@langchain/anthropic", options.at.file);
  const fault = tool.fields.has("input_schema") ? omissionOf(tool, environment) : refusalOf(tool, environment);
  // Releases before 1.0 pass a combinator on to the API.
  const applies = isWithin(version, OBSERVED) !== false && !(fault?.effect === "drops" && isWithin(version, "<1"));
  if (!fault || !applies) return withStrict(tool, options);
  faults.push(fault);
  return unknown(tool.at);
}

function wireTool(entry: Value, environment: CodeEnvironment, faults: LibraryFault[]): Value {
  if (entry.kind !== "object") {
    const [chain] = chainsOf(entry);
    const isBuilt = chain && isLangChain(chain) && lastName(chain) === CALL && BUILDERS.includes(chain.names.at(-2));
    const options = isBuilt ? argumentsAt(chain, chain.names.length - 1).at(-1) : undefined;
    return options?.kind === "object" ? structuredTool(options, environment, faults) : entry;
  }
  if (entry.rewrite || entry.fields.has("input_schema")) return entry;
  const inner = get(entry, "function");
  if (inner.kind === "object") return isPython(entry) ? unknown(entry.at) : fromOpenAi(inner);
  if (isPython(entry) && entry.fields.has("parameters") && !entry.fields.has("type")) return fromOpenAi(entry);
  if (entry.fields.has("schema") && !isPython(entry)) return structuredTool(entry, environment, faults);
  const type = textOf(get(entry, "type"));
  const isOurs = type === "" || (type !== undefined && isClaudeType(type, environment.catalog));
  return isOurs && !entry.fields.has("function") ? entry : unknown(entry.at);
}

function structuredTool(options: ObjectValue, environment: CodeEnvironment, faults: LibraryFault[]): ObjectValue {
  const extras = get(options, "extras");
  const written = get(options, "schema");
  // Without a schema, or with that of a string, LangChain makes up one with the key `input`.
  const isMadeUp =
    isMissing(written) || readZod(written)?.kind === "string" || textOf(get(written, "type")) === "string";
  const converted = convertSchema(isMadeUp ? unknown(options.at) : written, CONVERTER, environment);
  faults.push(...converted.faults);
  const description = get(options, "description");
  const wire = impliedObject(options.at, {
    name: get(options, "name"),
    description: isMissing(description) ? unknown(options.at) : description,
    input_schema: converted.schema,
  });
  const known = [...(extras.kind === "object" ? extras.fields : [])].filter(([key]) =>
    Object.hasOwn(environment.catalog.customToolFields, key),
  );
  const rewrite: ObjectValue["rewrite"] = (key, value) => {
    const object = wire.fields.has(key) ? options : extras;
    if (key === "input_schema") return undefined;
    if (object.kind === "object") return setOrUnset(object, key, value);
    return value !== undefined && isMissing(extras)
      ? [{ op: "set", object: options, key: "extras", value: { [key]: value } }]
      : undefined;
  };
  const open = options.open || (extras.kind !== "object" && !isMissing(extras));
  return { ...wire, fields: new Map<string, Field>([...wire.fields, ...known]), open, rewrite };
}

function fromOpenAi(definition: ObjectValue): ObjectValue {
  const schema = get(definition, "parameters");
  const tool = impliedObject(definition.at, {
    name: get(definition, "name"),
    description: get(definition, "description"),
    input_schema: isMissing(schema) ? unknown(definition.at) : schema,
    strict: get(definition, "strict"),
  });
  return { ...tool, rewrite: () => undefined };
}

/** The option of the call wins over the tool's own. */
function withStrict(tool: ObjectValue, options: Value): ObjectValue {
  const strict = options.kind === "object" ? options.fields.get("strict") : undefined;
  if (options.kind !== "object" || !strict || isMissing(strict.value) || !tool.fields.has("input_schema")) return tool;
  const rewrite: ObjectValue["rewrite"] = (key, value) => {
    if (key === "strict") return value === undefined ? [{ op: "unset", object: options, key }] : undefined;
    return setOrUnset(tool, key, value);
  };
  return { ...tool, fields: new Map([...tool.fields, ["strict", strict]]), rewrite };
}

/** In Python, `strict` makes LangChain close the objects of the schemas that it generates. */
function withRepairedSchema(tool: ObjectValue, options: Value): ObjectValue {
  const field = tool.fields.get("input_schema");
  if (!field || options.kind !== "object" || !options.fields.has("strict")) return tool;
  return { ...tool, fields: new Map([...tool.fields, ["input_schema", { ...field, value: reclosed(field.value) }]]) };
}

function reclosed(schema: Value, done: Map<Value, Value> = new Map()): Value {
  if (schema.kind === "list") return mapTools(schema, (member) => reclosed(member, done));
  if (schema.kind !== "object") return schema;
  const known = done.get(schema);
  if (known) return known;
  const fields = new Map([...schema.fields].map(([key, one]) => [key, { ...one, value: reclosed(one.value, done) }]));
  if (textOf(get(schema, "type")) === "object") {
    for (const key of ["additionalProperties", "required"])
      fields.set(key, { keyAt: schema.at, value: unknown(schema.at) });
  }
  const result = { ...schema, fields };
  done.set(schema, result);
  return result;
}

function omissionOf(tool: ObjectValue, { catalog }: CodeEnvironment): LibraryFault | undefined {
  const schema = get(tool, "input_schema");
  if (schema.kind !== "object") return undefined;
  // Which keyword a generated union has may depend on zod's version.
  const isUnion = derivationOf(schema.at) !== undefined;
  const keyword = catalog.constraints.rootCombinators.keywords.find(
    (key) => schema.fields.has(key) && (isUnion || isKnown(get(schema, key))),
  );
  if (keyword === undefined) return undefined;
  return {
    effect: "drops",
    at: keyAt(schema, keyword),
    message: `LangChain silently leaves out a tool with ${code(keyword)} at the top of its schema, so Claude cannot call it.`,
    advice: "Move it into a property.",
  };
}

/** LangChain knows a built-in tool by the start of its type, and only the families that it has a factory for. */
function refusalOf(tool: ObjectValue, { catalog }: CodeEnvironment): LibraryFault | undefined {
  const type = get(tool, "type");
  if (type.kind !== "string" || !catalog.tool(type.value) || tool.open) return undefined;
  const isKnownFamily = catalog.factories.some(
    (factory) => factory.framework === "langchain" && type.value.startsWith(factory.type.replace(/\d{8}$/, "")),
  );
  if (isKnownFamily) return undefined;
  const message = `LangChain does not know ${code(type.value)}, and throws "Unknown tool type". Send this request with Anthropic's SDK.`;
  return { effect: "throws", at: type.at, message };
}

function isPython({ at }: Value): boolean {
  return at.file.language === "python";
}
