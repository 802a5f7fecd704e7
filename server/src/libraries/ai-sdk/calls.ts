/** The Vercel AI SDK. It adds the headers that its tools need, so they are never in question. */
import type { Catalog, ModelSpec, PlatformId } from "../../catalog/types";
import type { Call } from "../../evaluate/library";
import { type Draft, isClaudeModel, on } from "../../requests/build";
import { mapTools } from "../../requests/mcp-tools";
import type { Handed } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { choose, mapOptions, optionsOf } from "../../values/choice";
import type { Guard } from "../../values/guard";
import { get, isMissing, membersOf, textOf } from "../../values/read";
import { type Field, impliedObject, type ObjectValue, type Option, unknown, type Value } from "../../values/value";
import { isWithin } from "../../values/version";
import { platformsOfBaseUrl } from "../anthropic/client";
import { providerOf } from "../factories";
import { type OptionPaths, partialBody, wireFields } from "../parameters";
import {
  argument,
  argumentsAt,
  CALL,
  type CallRecognizer,
  type CodeEnvironment,
  chainsOf,
  eachObject,
  KEEP,
  lastName,
  optionsAt,
} from "../recognizer";
import { readToolSet } from "./tool-set";

const GENERATORS = /^(?:(?:generate|stream)(?:Text|Object)|(?:Experimental_|ToolLoop)?Agent)$/;
const CLOUDS = {
  aws: "claude_platform_on_aws",
  bedrock: "bedrock_runtime",
  vertex: "google_cloud_google_managed",
} as const;

const OPTION_PATHS: OptionPaths = {
  temperature: ["temperature"],
  top_p: ["topP"],
  top_k: ["topK"],
  tool_choice: ["toolChoice"],
  thinking: ["providerOptions.anthropic.thinking", "providerOptions.bedrock.reasoningConfig"],
};

/** These pick among the tools at run time. */
const PICKERS = ["activeTools", "experimental_activeTools", "prepareStep"];

export const aiSdk: CallRecognizer = ([chain], reader) => {
  if (providerOf(chain.module)?.framework === "ai-sdk") return KEEP;
  if (chain.module !== "ai" || chain.names.length !== 1 || !GENERATORS.test(lastName(chain))) return undefined;
  return (call) =>
    void reader.later(call, () =>
      eachObject(argument(call, 0), call, (params, path) => readCall(call, params, path, reader.environment)),
    );
};

interface Model {
  readonly id: Value;
  /** Absent where a base URL may be a gateway's. */
  readonly platforms?: readonly PlatformId[];
}

function readCall(call: Call, params: ObjectValue, path: Guard, environment: CodeEnvironment): Draft[] {
  const { catalog } = environment;
  const written = get(params, "model");
  const models = optionsOf(written).map((option) => ({ value: readModel(option.value), when: option.when }));
  const ours = models.filter((model): model is Option<Model> => model.value !== undefined);
  // Where the model may be another vendor's, each tool may be there for one vendor only.
  const isExact = ours.length === models.length && ours.every((model) => model.value.platforms);
  const isOnBedrock = ours.some((model) => model.value.platforms?.includes("bedrock_runtime"));
  const { tools, faults } = readToolSet(
    get(params, "tools"),
    {
      isAllSent: PICKERS.every((key) => !params.fields.has(key) || isMissing(get(params, key))),
      rewritten: isOnBedrock ? rewrittenOnBedrock(catalog) : [],
      passesStrict: ours.every(({ value }) => passesStrict(value, catalog)),
    },
    environment,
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
  if (!isExact) {
    const isGateway = ours.length > 0 || written.kind === "string";
    const draft: Draft = { at: call.at, via: "wrapper", body, model, path, isGateway, isTentative: ours.length === 0 };
    if (optionsOf(written).every(({ value }) => isOtherVendor(value, environment))) return [{ ...draft, covers: body }];
    // The set gives the tools their names, so here they can be checked more fully than where they are made.
    const own = mapTools(tools, (tool) => (isMissing(get(tool, "type")) ? tool : unknown(tool.at)));
    const drafts = [draft, ...ours.flatMap((one) => modelAlone(call, one, path))];
    if (!membersOf(own).members.some(({ value }) => value.kind === "object")) return drafts;
    const audience = ours.length > 0 || isClaudeModel(model, environment) ? "claude" : "any-model";
    return [...drafts, standaloneDraft(call.at, path, { audience, tools: own, server: own, faults })];
  }
  const platforms = ours.map(({ value, when }) => ({ value: value.platforms ?? [], when }));
  return [
    {
      at: call.at,
      via: "ai-sdk",
      body,
      model,
      platforms,
      platformAt: written.at,
      path,
      faults,
      handed: (spec) => handedTo(spec, params, environment),
    },
  ];
}

/** Whatever else the call may use, this model is asked for wherever it is picked. */
function modelAlone({ at }: Call, { value: { id, platforms }, when }: Option<Model>, path: Guard): Draft[] {
  if (!platforms) return [];
  const model = choose(id.at, [{ value: id, when }]);
  return [{ at, via: "ai-sdk", body: impliedObject(at, {}, true), model, platforms: on(...platforms), path }];
}

function handedTo(model: ModelSpec, params: ObjectValue, { catalog, versionOf }: CodeEnvironment): Handed {
  const isAdapted = (parameter: string): boolean => {
    const releases = catalog.adaptingReleases("ai-sdk", parameter, model);
    return releases !== undefined && isWithin(versionOf("@ai-sdk/anthropic", params.at.file), releases) === true;
  };
  const fields = wireFields([params], OPTION_PATHS).filter(([parameter]) => !isAdapted(parameter));
  return { library: "the AI SDK", body: partialBody(params.at, fields) };
}

/** A model of another provider's package, or a gateway's id for one. */
function isOtherVendor(model: Value, environment: CodeEnvironment): boolean {
  if (model.kind === "string") return !isClaudeModel(model, environment);
  const [chain] = chainsOf(model);
  const id = chain && argumentsAt(chain, chain.names.length - 1)[0];
  if (!chain?.module?.startsWith("@ai-sdk/") || providerOf(chain.module)) return false;
  return id?.kind === "string" && !isClaudeModel(id, environment);
}

/** The provider leaves `strict` out for a model or platform that it does not know to take it. */
function passesStrict({ id, platforms }: Model, catalog: Catalog): boolean {
  const specs = optionsOf(id).flatMap(({ value }) => catalog.matchModel(textOf(value) ?? "")?.spec ?? []);
  const isSupported = specs.every((spec) => catalog.featureOnModel("strict_tools", spec).status === "yes");
  return isSupported && (platforms ?? []).every((platform) => platform === "claude_api");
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
