/** Requests that are sent as plain HTTP: what the URL, the headers and the body say together. */
import type { PlatformId } from "../catalog/types";
import { substring } from "../syntax/strings";
import { optionsOf } from "../values/choice";
import type { Guard } from "../values/guard";
import { get, isMissing, membersOf, narrowObject, textIn, textOf } from "../values/read";
import type { Span } from "../values/source";
import { HOLE, type ObjectValue, type StringValue, unknown, type Value } from "../values/value";
import { betasOfLayer, keyLayer, type Layer, misplacedBetas, UNSEEN_BETAS } from "./betas";
import { type Draft, isClaudeModel, on } from "./build";
import type { Betas, Environment } from "./request";
import { hasClaudeType, hasForeignSchema, isAgentToolList, isOpenAiShaped, readTools } from "./tools";

export interface Exchange {
  readonly at: Span;
  readonly via: "http" | "json";
  readonly url: Value;
  readonly body: ObjectValue;
  readonly headers: Layer;
  /** The headers are all in sight even where the URL is not. */
  readonly headersComplete?: boolean;
  readonly path?: Guard;
}

const HOSTS: readonly (readonly [RegExp, readonly PlatformId[]])[] = [
  [/^https?:\/\/api\.anthropic\.com[/:]/, ["claude_api"]],
  [/^https:\/\/aws-external-anthropic\.[^/]*api\.aws\//, ["claude_platform_on_aws"]],
  [/^https:\/\/bedrock-runtime\.[^/]*amazonaws\.com\//, ["bedrock_runtime"]],
  [/^https:\/\/bedrock-mantle\.[^/]*api\.aws\//, ["bedrock_mantle"]],
  [
    /^https:\/\/[^/]*aiplatform\.(?:[^/.]+\.rep\.)?googleapis\.com\/.*publishers\/anthropic\//,
    ["google_cloud_google_managed"],
  ],
  [/^https:\/\/[^/]*\.services\.ai\.azure\.com\/anthropic/, ["foundry_hosted_on_anthropic", "foundry_hosted_on_azure"]],
];

const MESSAGES_PATH = /\/messages(?:\/(?:count_tokens|batches))?\/?(?:\?|$)|:(?:stream)?rawPredict|\/invoke/i;
const WHOLE_HOST = new RegExp(`^https?://[^/${HOLE}]+(?:/|$)`);
const OTHER_API_PATH = /\/(?:chat\/)?completions|\/responses|\/v1\/(?:agents|sessions)|\/converse/;

/** The platforms behind a base URL or a whole one. Undefined for any other host. */
export function platformsOfUrl(url: string): readonly PlatformId[] | undefined {
  return HOSTS.find(([host]) => host.test(`${url}/`))?.[1];
}

export function readExchange(exchange: Exchange, environment: Environment): Draft[] {
  const { url, body, path = [] } = exchange;
  const options = optionsOf(url);
  const direct = options.filter(({ value }) => platformsOfUrl(urlOf(value)?.value ?? ""));
  if (direct.length === 0 || !options.some(({ value }) => isOtherHost(value))) return readAtUrl(exchange, environment);
  // Code that may also use a gateway is judged on the paths where it does not. Its headers may differ by path too.
  return direct.flatMap(({ value, when }) =>
    readAtUrl({ ...exchange, url: value, body: narrowObject(body, when), path: [...path, ...when] }, environment).map(
      (draft) => ({ ...draft, betas: UNSEEN_BETAS }),
    ),
  );
}

export function isOtherHost(url: Value): boolean {
  const text = urlOf(url)?.value ?? "";
  return WHOLE_HOST.test(text) && !platformsOfUrl(text);
}

function readAtUrl(exchange: Exchange, environment: Environment): Draft[] {
  const { at, via, body, path } = exchange;
  const url = urlOf(exchange.url);
  const address = url?.value ?? "";
  if (/\/v1\/(?:agents|sessions)/.test(address)) return [];
  const hostPlatforms = platformsOfUrl(address);
  const isElsewhere = optionsOf(exchange.url).some(({ value }) => isOtherHost(value));
  const platforms = hostPlatforms ?? platformsOfBody(body);
  const modelInUrl = url && /\/models?\/([^/]+?)(?::\w*[rR]awPredict|\/invoke)/d.exec(address)?.indices?.[1];
  const model = modelInUrl && substring(url, ...modelInUrl);

  return bodiesOf(body).flatMap((one): Draft[] => {
    const { tools } = readTools(get(one, "tools"), "wire", environment.catalog);
    const isOurs = hostPlatforms ? MESSAGES_PATH.test(address) : looksLikeRequest(one, environment);
    if (!isOurs || isAgentToolList(tools)) return [];
    const isMessagesApi =
      platforms || MESSAGES_PATH.test(address) || exchange.headersComplete || exchange.headers.version !== undefined;
    const isConverted = !isMessagesApi && tools.some((tool) => isOpenAiShaped(tool) || hasForeignSchema(tool));
    if (isElsewhere || isConverted || OTHER_API_PATH.test(address))
      return [{ at, via: "wrapper", body: one, path, isGateway: true }];
    const headersInSight = hostPlatforms !== undefined || exchange.headersComplete === true;
    return [
      {
        at: one === body || one.at.file !== at.file ? at : one.at,
        via,
        body: one,
        endpoint: one !== body ? "batch" : address.includes("count_tokens") ? "count_tokens" : "messages",
        model: model && (model.value.includes(HOLE) ? unknown(model.at) : model),
        platforms: platforms && on(...platforms),
        platformAt: hostPlatforms ? exchange.url.at : body.fields.get("anthropic_version")?.value.at,
        apiVersion: () => textOf(exchange.headers.version),
        betas: betasOf(one, platforms, headersInSight ? exchange.headers : undefined),
        path,
      },
    ];
  });
}

/** The bodies of a batch, or else the body itself. */
export function bodiesOf(body: ObjectValue): ObjectValue[] {
  if (!body.fields.has("requests")) return [body];
  return membersOf(get(body, "requests")).members.flatMap((member) => {
    const params = get(member.value, "params");
    return params.kind === "object" ? [params] : [];
  });
}

/** It has the shape of a Messages request, and something in it shows that it is meant for Claude. */
export function looksLikeRequest(body: ObjectValue, environment: Environment): boolean {
  const { fields } = body;
  if (fields.has("anthropic_version")) return fields.has("messages") || fields.has("tools");
  if (!fields.has("messages") && !fields.has("max_tokens")) return false;
  // Responses and recorded transcripts name a model too.
  if (fields.has("stop_reason") || fields.has("usage")) return false;
  const { tools } = readTools(get(body, "tools"), "wire", environment.catalog);
  return (
    isClaudeModel(get(body, "model"), environment) || tools.some((tool) => hasClaudeType(tool, environment.catalog))
  );
}

export function platformsOfBody(body: ObjectValue): readonly PlatformId[] | undefined {
  const version = textOf(get(body, "anthropic_version"));
  if (version?.startsWith("bedrock-")) return ["bedrock_runtime"];
  return version?.startsWith("vertex-") ? ["google_cloud_google_managed"] : undefined;
}

/** Bedrock takes betas in the body. */
export function bodyBetas(body: ObjectValue): Betas {
  const layer = keyLayer(body, "anthropic_beta", "list");
  const how = "to `anthropic_beta`";
  return betasOfLayer(layer, how, misplacedBetas(body, "Bedrock takes betas in `anthropic_beta`", layer, how));
}

function betasOf(body: ObjectValue, platforms: readonly PlatformId[] | undefined, headers: Layer | undefined): Betas {
  if (platforms?.[0] === "bedrock_runtime" && (!headers || headers.set === "never")) return bodyBetas(body);
  if (!headers) return UNSEEN_BETAS;
  const how = "to the `anthropic-beta` header";
  const betas = betasOfLayer(headers, how, misplacedBetas(body, "Only the SDKs turn it into a header", headers, how));
  if (!body.fields.has("anthropic_beta") || isMissing(get(body, "anthropic_beta"))) return betas;
  const inBody = bodyBetas(body);
  return { ...betas, sent: [...betas.sent, ...inBody.sent], sight: inBody.sight === "open" ? "open" : betas.sight };
}

function urlOf(url: Value): StringValue | undefined {
  const [only, ...others] = optionsOf(url);
  return only && others.length === 0 ? textIn(only.value) : undefined;
}
