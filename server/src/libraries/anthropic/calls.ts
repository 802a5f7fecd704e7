/** The official SDKs. The receiver is often out of sight, so a call is known by its chain of methods. */
import type { Call } from "../../evaluate/library";
import type { Evaluation } from "../../evaluate/run";
import { type Draft, isClaudeModel } from "../../requests/build";
import { bodiesOf } from "../../requests/endpoint";
import type { Environment } from "../../requests/request";
import { hasClaudeType, readTools } from "../../requests/tools";
import { optionsOf } from "../../values/choice";
import type { Guard } from "../../values/guard";
import { get, isMissing } from "../../values/read";
import { impliedObject, type ObjectValue } from "../../values/value";
import {
  type CallRecognizer,
  type Chain,
  type CodeEnvironment,
  eachObject,
  KEEP,
  lastName,
  optionsOfCall,
} from "../recognizer";
import { sdkApiVersion } from "./api-version";
import { sdkBetas } from "./betas";
import { isSdkChain, isSdkModule, OPTION_COPIERS, platformsOfClass, readClient } from "./client";
import { withFunctionTools } from "./function-tools";

const MESSAGES_CALL =
  /(?:^|\.)(beta\.)?(?:prompt_?[cC]aching\.|tools\.)?messages\.(batches\.)?(create|stream|parse|count_?[tT]okens|tool_?[rR]unner|thread)$/;
const AGENTS_CALL = /(?:^|\.)beta\.(?:\w+\.)*(?:agents|sessions|deployments)\./;

export const sdk: CallRecognizer = (chains, reader) => {
  const [first] = chains;
  // LiteLLM mimics the SDK, and converts what it is given.
  if (first.module?.startsWith("litellm")) return undefined;
  if (
    chains.every((chain) => platformsOfClass(chain, chain.names)) ||
    (OPTION_COPIERS.test(lastName(first)) && first.names.length > 1 && lastName(first) !== "copy")
  )
    return KEEP;
  if (lastName(first) === "copy" && isSdkChain(first)) return KEEP;
  const paths = chains.map((chain) =>
    chain.names.filter((name) => !/^with_(?:raw|streaming)_response$/.test(name)).join("."),
  );
  if (paths.every((path) => AGENTS_CALL.test(path))) return (call) => void reader.later(call, () => unrelated(call));
  const matches = paths.map((path) => MESSAGES_CALL.exec(path));
  const [, beta, batch, method] = matches[0] ?? [];
  if (!method || matches.includes(null) || paths.some((path) => path.includes("threads."))) return undefined;
  const isBeta = matches.every((match) => match?.[1] === beta) ? beta !== undefined : undefined;
  const endpoint = batch
    ? "batch"
    : method.startsWith("count")
      ? "count_tokens"
      : method.startsWith("tool")
        ? "runner"
        : "messages";
  return (call) =>
    void reader.later(call, (evaluation) => {
      const read = (params: ObjectValue, path: Guard): Draft[] =>
        readCall({ call, chains, params, path, method, isBeta, endpoint }, evaluation, reader.environment);
      const params = optionsOfCall(call);
      // Parameters that we cannot read are still a request, and it counts as one whose model is unknown.
      return params.kind === "unknown"
        ? read(impliedObject(call.at, { tools: params, model: params }, true), call.path)
        : eachObject(params, call, read);
    });
};

/** Managed Agents have other rules. A draft that lists nothing keeps their tools from counting as loose ones. */
function unrelated(call: Call): Draft[] {
  return eachObject(optionsOfCall(call), call, (params) => [
    { at: call.at, via: "none", body: impliedObject(call.at, {}), covers: params },
  ]);
}

interface Invocation {
  readonly call: Call;
  readonly chains: readonly Chain[];
  readonly params: ObjectValue;
  readonly path: Guard;
  readonly method: string;
  readonly isBeta: boolean | undefined;
  readonly endpoint: Draft["endpoint"];
}

function readCall(
  { call, chains, params, path, method, isBeta, endpoint }: Invocation,
  evaluation: Evaluation,
  environment: CodeEnvironment,
): Draft[] {
  const clients = chains.map((chain) => ({ value: readClient(chain, evaluation), when: chain.when }));
  const isInSight = clients.some((client) => client.value.at);
  const platforms = clients.flatMap(({ value, when }) => (value.platforms ? [{ value: value.platforms, when }] : []));
  const betas = sdkBetas({ call, params, method, isBeta, clients });
  const apiVersion = (): string | undefined => {
    const versions = chains.map(
      (chain, index) => clients[index] && sdkApiVersion(chain, clients[index].value, params, environment),
    );
    return new Set(versions).size === 1 ? versions[0] : undefined;
  };
  return (endpoint === "batch" ? bodiesOf(params) : [withFunctionTools(withExtraBody(params), evaluation)]).flatMap(
    (body): Draft[] => {
      if (
        !isInSight &&
        !isForClaude(body, evaluation.imports.some(isSdkModule) || chains.some(isSdkChain), environment)
      )
        return [];
      const at = endpoint === "batch" && body.at.file === call.at.file ? body.at : call.at;
      if (clients.some((client) => client.value.url === "foreign"))
        return [{ at, via: "wrapper", body, path, isGateway: true }];
      return [
        {
          at,
          via: "sdk",
          hasFreeUrl: clients.some((client) => client.value.url === "free"),
          endpoint,
          body,
          betas,
          apiVersion,
          path,
          platforms: platforms.length === clients.length ? platforms : undefined,
          platformAt: clients[0]?.value.at,
        },
      ];
    },
  );
}

/** Other libraries have `messages.create` too. */
function isForClaude(body: ObjectValue, importsSdk: boolean, environment: Environment): boolean {
  const { tools } = readTools(get(body, "tools"), "wire", environment.catalog);
  if (isClaudeModel(get(body, "model"), environment) || tools.some((tool) => hasClaudeType(tool, environment.catalog)))
    return true;
  const hasShape = body.fields.has("model") && (body.fields.has("max_tokens") || body.open);
  return hasShape && (importsSdk || tools.some((tool) => tool.object.fields.has("input_schema")));
}

/** Python's `extra_body` is laid over the parameters. */
function withExtraBody(params: ObjectValue): ObjectValue {
  const extra = get(params, "extra_body");
  if (!params.fields.has("extra_body") || isMissing(extra)) return params;
  if (extra.kind === "object")
    return { ...params, fields: new Map([...params.fields, ...extra.fields]), open: params.open || extra.open };
  const overridden = optionsOf(extra).flatMap(({ value }) => (value.kind === "object" ? [...value.fields.keys()] : []));
  return { ...params, fields: new Map([...params.fields].filter(([key]) => !overridden.includes(key))), open: true };
}
