/** LangChain's `ChatAnthropic`, in TypeScript and Python. It adds the headers that its tools need. */
import type { PlatformId } from "../../catalog/types";
import type { Call } from "../../evaluate/library";
import { type Draft, on } from "../../requests/build";
import type { Handed } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { substring } from "../../syntax/strings";
import { get, isMissing, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import { absent, impliedObject, unknown, type Value } from "../../values/value";
import { platformsOfBaseUrl } from "../anthropic/client";
import { type OptionPaths, partialBody, wireFields } from "../parameters";
import {
  argument,
  argumentsAt,
  CALL,
  type CallRecognizer,
  type Chain,
  chainsOf,
  KEEP,
  lastName,
  optionsAt,
  optionsOfCall,
} from "../recognizer";
import { withPythonTools } from "./python-tools";
import { type BoundTools, bindTools, isLangChain } from "./tools";

const CHAT_MODELS = /^(?:ChatAnthropic|init_?[cC]hat_?[mM]odel)$/;
const PROVIDER_PREFIX = "anthropic:";
const BINDERS = /^bind_?[tT]ools$/;
const RUNNERS = /^(?:a?invoke|a?stream|a?batch|bind|withConfig|with_?[sS]tructured_?[oO]utput)$/;
const AGENTS = /^create_?(?:[rR]eact_?)?[aA]gent$/;
const MODEL_OPTIONS = ["model", "modelName", "model_name"];
const PROVIDER_OPTIONS = ["model_provider", "modelProvider"];
const URL_OPTIONS = ["anthropicApiUrl", "anthropic_api_url", "base_url"];
const OPTION_PATHS: OptionPaths = {
  temperature: ["temperature"],
  top_p: ["top_p", "topP"],
  top_k: ["top_k", "topK"],
  tool_choice: ["tool_choice"],
  thinking: ["thinking"],
};

export const langchain: CallRecognizer = ([chain, ...others], reader) => {
  if (!isLangChain(chain) || others.length > 0) return undefined;
  const name = lastName(chain);
  if (CHAT_MODELS.test(name)) return KEEP;
  const read = (call: Call, model: Chain | Value, tools: Value, options: Value, isSwapped = false): undefined =>
    void reader.later(call, (evaluation) => {
      const chat = "names" in model ? readChatModel(model) : namedModel(model, impliedObject(model.at, {}));
      if (!chat && !("names" in model && isChosenAtRunTime(model))) return [];
      const bound = bindTools(withPythonTools(tools, evaluation), options, reader.environment);
      if (chat) return [readRequest(call, isSwapped ? { ...chat, platforms: undefined } : chat, bound, options)];
      const declaration = { audience: "any-model", tools: bound.tools } as const;
      return bound.tools.kind === "list" ? [standaloneDraft(call.at, call.path, declaration)] : [];
    });
  if (AGENTS.test(name)) {
    return (call) => {
      const isPositional = call.args.items.length > 0 && call.args.at.file.language === "python";
      const options = optionsOfCall(call);
      const model = isPositional ? argument(call, 0) : get(options, isMissing(get(options, "llm")) ? "model" : "llm");
      const tools = isPositional && call.args.items.length > 1 ? argument(call, 1) : get(options, "tools");
      // Middleware may swap the model or the tools.
      const isSwapped = options.kind === "object" && options.fields.has("middleware");
      return read(call, chainsOf(model)[0] ?? model, tools, absent(call.args.at), isSwapped);
    };
  }
  if (!isChatModel(chain) || !(BINDERS.test(name) || RUNNERS.test(name))) return undefined;
  // What an earlier call in the chain bound has been read there.
  if (chain.names.slice(0, -1).some((one) => BINDERS.test(one) || RUNNERS.test(one))) return KEEP;
  return (call) => {
    const options = call.keywords ?? argument(call, name === "bind" || name === "withConfig" ? 0 : 1);
    return read(
      call,
      chain,
      BINDERS.test(name) && call.args.items.length > 0 ? argument(call, 0) : get(options, "tools"),
      options,
    );
  };
};

function isChatModel({ names }: Chain): boolean {
  return CHAT_MODELS.test(names[names.indexOf(CALL) - 1] ?? "");
}

/** `init_chat_model` with a name that the source does not fix, which may be Claude's. */
function isChosenAtRunTime(chain: Chain): boolean {
  if (!isChatModel(chain)) return false;
  const built = chain.names.indexOf(CALL);
  const options = optionsAt(chain, built);
  const [name = get(options, "model")] = argumentsAt(chain, built);
  return name.kind !== "string" && get(options, "model_provider").kind !== "string";
}

interface ChatModel {
  readonly at?: Span;
  readonly model: Value;
  readonly options: Value;
  /** Absent where the request may be changed on its way. */
  readonly platforms?: readonly PlatformId[];
}

function readChatModel(chain: Chain): ChatModel | undefined {
  if (!isChatModel(chain)) return undefined;
  const built = chain.names.indexOf(CALL);
  const [first, second] = argumentsAt(chain, built);
  const given = optionsAt(chain, built);
  const options = given === first && first.kind === "string" ? (second ?? impliedObject(first.at, {})) : given;
  const model = first?.kind === "string" ? first : (optionIn(options, MODEL_OPTIONS) ?? unknown(options.at));
  if (chain.names[built - 1] !== "ChatAnthropic") return namedModel(model, options);
  return { at: chain.values[built]?.at, model, options, platforms: platformsOf(options) };
}

/** `"anthropic:claude-…"`, or the id alone, from which LangChain infers the provider where none is given. */
function namedModel(name: Value, options: Value): ChatModel | undefined {
  if (name.kind !== "string") return undefined;
  const provider = optionIn(options, PROVIDER_OPTIONS);
  const isOurs = provider ? textOf(provider) === "anthropic" : name.value.startsWith("claude");
  if (isOurs && !name.value.includes(":"))
    return { at: name.at, options, model: name, platforms: platformsOf(options) };
  if (!name.value.startsWith(PROVIDER_PREFIX)) return undefined;
  return {
    at: name.at,
    options,
    model: substring(name, PROVIDER_PREFIX.length, name.value.length),
    platforms: platformsOf(options),
  };
}

function platformsOf(options: Value): readonly PlatformId[] | undefined {
  if (options.kind === "object" && options.fields.has("createClient")) return undefined;
  const clientUrl = get(options, "clientOptions", "baseURL");
  const url = optionIn(options, URL_OPTIONS) ?? (isMissing(clientUrl) ? undefined : clientUrl);
  return url ? platformsOfBaseUrl(url) : ["claude_api"];
}

/** The value under whichever spelling of an option is given. */
function optionIn(options: Value, keys: readonly string[]): Value | undefined {
  const written = keys.filter((key) => options.kind !== "object" || options.fields.has(key));
  return written.map((key) => get(options, key)).find((value) => !isMissing(value));
}

function readRequest(
  call: Call,
  { at, model, options, platforms }: ChatModel,
  { tools, faults }: BoundTools,
  callOptions: Value,
): Draft {
  const draft = { at: call.at, body: impliedObject(call.at, { tools }, true), model, path: call.path, faults };
  const handed = (): Handed => ({
    library: "LangChain",
    body: partialBody(call.at, wireFields([callOptions, options], OPTION_PATHS)),
  });
  return platforms
    ? { ...draft, via: "langchain", platforms: on(...platforms), platformAt: at, handed }
    : { ...draft, via: "wrapper", isGateway: true };
}
