/** The Vercel AI SDK. It adds the headers that its tools need, so they are never in question. */
import type { Catalog, PlatformId } from "../../catalog/types";
import type { Call } from "../../evaluate/machine";
import type { Draft } from "../../requests/build";
import { mapOptions, optionsOf } from "../../values/choice";
import { condition, type Guard } from "../../values/guard";
import { get, isMissing, membersOf, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import {
  type Change,
  type Field,
  type Item,
  impliedList,
  impliedObject,
  impliedString,
  type ObjectValue,
  type Option,
  unknown,
  type Value,
} from "../../values/value";
import { platformsOfBaseUrl } from "../anthropic/client";
import { providerOf } from "../factories";
import {
  argument,
  argumentsAt,
  CALL,
  type CallRecognizer,
  type Chain,
  chainsOf,
  eachObject,
  KEEP,
  lastName,
  optionsAt,
} from "../recognizer";
import { schemaOf } from "../zod/schema";

const GENERATORS = /^(?:(?:generate|stream)(?:Text|Object)|(?:Experimental_|ToolLoop)?Agent)$/;
const CLOUDS = {
  aws: "claude_platform_on_aws",
  bedrock: "bedrock_runtime",
  vertex: "google_cloud_google_managed",
} as const;
const PROVIDER_OPTIONS: Readonly<Record<string, string>> = {
  deferLoading: "defer_loading",
  allowedCallers: "allowed_callers",
  cacheControl: "cache_control",
};

/** These pick among the tools at run time. */
const PICKERS = ["activeTools", "experimental_activeTools", "prepareStep"];
const MAYBE_ACTIVE = condition({ role: "speculative" });

export const aiSdk: CallRecognizer = ([chain], reader) => {
  if (providerOf(chain.module)?.framework === "ai-sdk") return KEEP;
  if (isToolBuilder(chain, lastName(chain))) return KEEP;
  if (chain.module !== "ai" || chain.names.length !== 1 || !GENERATORS.test(lastName(chain))) return undefined;
  return (call) =>
    void reader.later(call, () =>
      eachObject(argument(call, 0), call, (params, path) => readCall(call, params, path, reader.environment.catalog)),
    );
};

function isToolBuilder({ module }: Chain, name: string | undefined): boolean {
  return (module === "ai" || module === "@ai-sdk/provider-utils") && (name === "tool" || name === "dynamicTool");
}

interface Model {
  readonly id: Value;
  /** Absent where a base URL may be a gateway's. */
  readonly platforms?: readonly PlatformId[];
}

function readCall(call: Call, params: ObjectValue, path: Guard, catalog: Catalog): Draft[] {
  const written = get(params, "model");
  const models = optionsOf(written).map((option) => ({ value: readModel(option.value), when: option.when }));
  const ours = models.filter((model): model is Option<Model> => model.value !== undefined);
  // Where the model may be another vendor's, each tool may be there for one vendor only.
  const isExact = ours.length === models.length && ours.every((model) => model.value.platforms);
  const tools = readToolSet(
    get(params, "tools"),
    PICKERS.every((key) => !params.fields.has(key) || isMissing(get(params, key))),
    ours.some((model) => model.value.platforms?.includes("bedrock_runtime")) ? rewrittenOnBedrock(catalog) : [],
  );
  const fields = new Map<string, Field>([
    ["tools", { keyAt: params.fields.get("tools")?.keyAt ?? params.at, value: tools }],
  ]);
  const body: ObjectValue = { kind: "object", at: params.at, fields, open: true };
  const model = mapOptions(
    written,
    (option) =>
      readModel(option)?.id ??
      (option.kind === "string" ? option : unknown(option.at, option.kind === "unknown" ? option.causes : undefined)),
  );
  if (!isExact)
    return [
      {
        at: call.at,
        via: "wrapper",
        body,
        model,
        path,
        isGateway: ours.length > 0 || written.kind === "string",
        isTentative: ours.length === 0,
      },
    ];
  const platforms = ours.map(({ value, when }) => ({ value: value.platforms ?? [], when }));
  return [{ at: call.at, via: "ai-sdk", body, model, platforms, platformAt: written.at, path }];
}

/** `anthropic(id)`, `createAnthropic(options)(id)`, and either with `.languageModel(id)` or the like. */
function readModel(value: Value): Model | undefined {
  const [chain] = chainsOf(value);
  const provider = providerOf(chain?.module);
  if (!chain || provider?.framework !== "ai-sdk" || lastName(chain) !== CALL || chain.names.includes("tools"))
    return undefined;
  const id = argumentsAt(chain, chain.names.length - 1)[0] ?? unknown(value.at);
  const own = [provider.cloud ? CLOUDS[provider.cloud] : "claude_api"] as const;
  const url = chain.names[0]?.startsWith("create")
    ? get(optionsAt(chain, chain.names.indexOf(CALL)), "baseURL")
    : undefined;
  return { id, platforms: !url || isMissing(url) ? own : platformsOfBaseUrl(url) };
}

/** The types that Bedrock's provider replaces, whichever provider made the tool. */
function rewrittenOnBedrock({ factories }: Catalog): string[] {
  return factories.flatMap((factory) => (factory.typeOnBedrock ? [factory.type] : []));
}

/** The keys of the set are free: a factory fixes its tool's name, and a custom tool is named by its key. */
function readToolSet(set: Value, isAllSent: boolean, rewritten: readonly string[]): Value {
  return mapOptions(set, (object) => {
    if (object.kind !== "object") return object;
    const items = [...object.fields].flatMap(([key, field]): Item[] =>
      optionsOf(field.value)
        .filter((option) => !isMissing(option.value))
        .map(({ value, when }) => ({
          value: value.kind === "object" && value.rewrite ? value : customTool(key, field.keyAt, value),
          when: isAllSent && !rewritten.includes(textOf(get(value, "type")) ?? "") ? when : [...when, MAYBE_ACTIVE],
          entry: field.entry,
        })),
    );
    return { kind: "list", at: object.at, items, open: object.open };
  });
}

function customTool(key: string, keyAt: Span, written: Value): Value {
  const [chain] = chainsOf(written);
  const options =
    chain && isToolBuilder(chain, chain.names.at(-2)) && lastName(chain) === CALL
      ? optionsAt(chain, chain.names.length - 1)
      : written;
  if (options.kind !== "object") return written;
  const anthropic = get(options, "providerOptions", "anthropic");
  const schema = get(options, options.fields.has("parameters") ? "parameters" : "inputSchema");
  const examples = get(options, "inputExamples");
  const tool = impliedObject(options.at, {
    name: impliedString(key, keyAt),
    description: get(options, "description"),
    input_schema: isMissing(schema) ? unknown(options.at) : schemaOf(schema),
    input_examples:
      examples.kind === "list"
        ? impliedList(
            examples.at,
            membersOf(examples).members.map((one) => get(one.value, "input")),
            examples.open,
          )
        : undefined,
  });
  const fields = new Map(tool.fields);
  for (const [option, wire] of Object.entries(PROVIDER_OPTIONS)) {
    const field = anthropic.kind === "object" ? anthropic.fields.get(option) : undefined;
    if (field) fields.set(wire, field);
  }
  const rewrite: ObjectValue["rewrite"] = (wire, value): Change[] | undefined => {
    const option = Object.keys(PROVIDER_OPTIONS).find((one) => PROVIDER_OPTIONS[one] === wire);
    if (!option) return undefined;
    if (anthropic.kind === "object")
      return [
        value === undefined
          ? { op: "unset", object: anthropic, key: option }
          : { op: "set", object: anthropic, key: option, value },
      ];
    const isFirst = value !== undefined && isMissing(get(options, "providerOptions"));
    return isFirst
      ? [{ op: "set", object: options, key: "providerOptions", value: { anthropic: { [option]: value } } }]
      : undefined;
  };
  return { ...tool, fields, open: options.open || (anthropic.kind !== "object" && !isMissing(anthropic)), rewrite };
}
