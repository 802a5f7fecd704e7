/** The AI SDK's `tool()`, and the sets that give such tools their names. */

import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { get, isMissing, membersOf } from "../../values/read";
import { type Span, textAt } from "../../values/source";
import {
  type Change,
  impliedList,
  impliedObject,
  impliedString,
  type ObjectValue,
  unknown,
  type Value,
} from "../../values/value";
import {
  argument,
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
import { type Converted, type Converter, convertSchema } from "../zod/convert";

const CONVERTER: Converter = {
  name: "The AI SDK",
  styles: [{ draft: "draft-07", io: "input", afterwards: "closes-objects" }],
};

const PROVIDER_OPTIONS: Readonly<Record<string, string>> = {
  deferLoading: "defer_loading",
  allowedCallers: "allowed_callers",
  cacheControl: "cache_control",
};

export interface CustomTool {
  readonly tool: Value;
  readonly faults: readonly LibraryFault[];
}

export const aiSdkTools: CallRecognizer = ([chain], reader) => {
  if (!isCoreChain(chain) || chain.names.length !== 1) return undefined;
  const name = lastName(chain);
  if (name === "jsonSchema" || name === "zodSchema") return (call) => argument(call, 0);
  if (!isBuilder(name)) return undefined;
  return (call) => {
    const options = argument(call, 0);
    if (options.kind !== "object") return KEEP(call);
    reader.later(call, () => {
      const { tool: tools, faults } = customTool(unknown(call.nameAt), options, reader.environment);
      return [standaloneDraft(call.at, call.path, { audience: "any-model", tools, faults })];
    });
    return undefined;
  };
};

/** The options of a `tool()` call. */
export function optionsOfTool(written: Value): Value | undefined {
  const [chain] = chainsOf(written);
  const isBuilt = chain && isCoreChain(chain) && isBuilder(chain.names.at(-2)) && lastName(chain) === CALL;
  return isBuilt ? argumentsAt(chain, chain.names.length - 1)[0] : undefined;
}

/** A quoted key can be edited like any string. */
export function nameFromKey(key: string, keyAt: Span): Value {
  const isQuoted = /^["']/.test(textAt(keyAt)) && textAt(keyAt).slice(1, -1) === key;
  return isQuoted ? { kind: "string", at: keyAt, value: key } : impliedString(key, keyAt);
}

export function customTool(name: Value, options: ObjectValue, environment: CodeEnvironment): CustomTool {
  const anthropic = get(options, "providerOptions", "anthropic");
  const { schema, faults } = schemaIn(options, environment);
  const examples = get(options, "inputExamples");
  const inputs = membersOf(examples).members.map((one) => get(one.value, "input"));
  const tool = impliedObject(options.at, {
    name,
    description: get(options, "description"),
    input_schema: schema,
    input_examples: examples.kind === "list" ? impliedList(examples.at, inputs, examples.open) : undefined,
  });
  const fields = new Map(tool.fields);
  const strict = options.fields.get("strict");
  // Earlier versions do not pass it on.
  if (strict && (environment.majorOf("ai", options.at.file) ?? 6) >= 6) fields.set("strict", strict);
  for (const [option, wire] of Object.entries(PROVIDER_OPTIONS)) {
    const field = anthropic.kind === "object" ? anthropic.fields.get(option) : undefined;
    if (field) fields.set(wire, field);
  }
  const open = options.open || (anthropic.kind !== "object" && !isMissing(anthropic));
  return { tool: { ...tool, fields, open, rewrite: rewriterOf(options) }, faults };
}

function schemaIn(options: ObjectValue, environment: CodeEnvironment): Converted {
  const written = get(options, options.fields.has("parameters") ? "parameters" : "inputSchema");
  return convertSchema(isMissing(written) ? unknown(options.at) : written, CONVERTER, environment);
}

function rewriterOf(options: ObjectValue): ObjectValue["rewrite"] {
  const anthropic = get(options, "providerOptions", "anthropic");
  return (wire, value): Change[] | undefined => {
    if (wire === "strict" || wire === "description") return setOrUnset(options, wire, value);
    const option = Object.keys(PROVIDER_OPTIONS).find((one) => PROVIDER_OPTIONS[one] === wire);
    if (!option) return undefined;
    if (anthropic.kind === "object") return setOrUnset(anthropic, option, value);
    const isFirst = value !== undefined && isMissing(get(options, "providerOptions"));
    return isFirst
      ? [{ op: "set", object: options, key: "providerOptions", value: { anthropic: { [option]: value } } }]
      : undefined;
  };
}

function isCoreChain({ module }: Chain): boolean {
  return module === "ai" || module === "@ai-sdk/provider-utils";
}

function isBuilder(name: string | undefined): boolean {
  return name === "tool" || name === "dynamicTool";
}
