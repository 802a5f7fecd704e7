/** The official SDKs' clients: where one sends its requests, and which headers it adds. */
import type { PlatformId } from "../../catalog/types";
import type { Evaluation } from "../../evaluate/run";
import { headerLayer, type Layer, NO_LAYER, UNSEEN_LAYER } from "../../requests/betas";
import { isOtherHost, platformsOfUrl } from "../../requests/endpoint";
import { optionsOf } from "../../values/choice";
import { getOrCompute } from "../../values/memo";
import { get, isMissing, textIn } from "../../values/read";
import type { SourceFile, Span } from "../../values/source";
import type { UnknownValue, Value } from "../../values/value";
import { CALL, type Chain, chainsOf, lastName, optionsAt, touchedChains } from "../recognizer";

/** `free` is optional or read at run time. `foreign` is a host that the source shows to be another's. */
export type BaseUrl = "own" | "free" | "foreign";

export interface Client {
  /** Where it is built. Absent where that is out of sight. */
  readonly at?: Span;
  readonly platforms?: readonly PlatformId[];
  readonly url: BaseUrl;
  /** Middleware, a custom transport or a patched method may add headers. */
  readonly isExtended: boolean;
  readonly defaultHeaders: Layer;
}

const PLATFORMS: Readonly<Record<string, readonly PlatformId[]>> = {
  "": ["claude_api"],
  aws: ["claude_platform_on_aws"],
  bedrock: ["bedrock_runtime"],
  bedrockmantle: ["bedrock_mantle"],
  vertex: ["google_cloud_google_managed"],
  googlecloud: ["google_cloud_anthropic_managed"],
  foundry: ["foundry_hosted_on_anthropic", "foundry_hosted_on_azure"],
};

const SDK_MODULE = /^(?:npm:)?@anthropic-ai\/(?:([\w-]+)-)?sdk\b|^anthropic(?:\.|$)/;
const EXTENSIONS = ["fetch", "middleware", "fetchOptions", "http_client"];

const URL_VARIABLE = /^ANTHROPIC_\w*BASE_URL$/;
const HEADER_VARIABLE = "ANTHROPIC_CUSTOM_HEADERS";
const URL_KEYS = ["base_url", "baseURL"];

export const OPTION_COPIERS = /^(?:withOptions|with_options|copy|with_middleware)$/;

export function isSdkModule(specifier: string): boolean {
  return SDK_MODULE.test(specifier);
}

export function isSdkChain(chain: Chain): boolean {
  return chain.module === undefined
    ? /^(?:anthropic|(?:Async)?Anthropic\w*)$/.test(chain.names[0] ?? "") && chain.values[0]?.origin?.kind === "global"
    : SDK_MODULE.test(chain.module);
}

/** The platforms of the client class that these names end in. */
export function platformsOfClass(chain: Chain, names: readonly string[]): readonly PlatformId[] | undefined {
  if (!isSdkChain(chain) || names.includes(CALL)) return undefined;
  const name = names.at(-1) ?? "default";
  const ofPackage = SDK_MODULE.exec(chain.module ?? "")?.[1]?.replace("-", "") ?? "";
  const suffix =
    name === "default"
      ? ofPackage
      : /^(?:Async)?(?:Anthropic(\w*)|Client())$/.exec(name)?.slice(1).join("").toLowerCase();
  return suffix !== undefined && Object.hasOwn(PLATFORMS, suffix) ? PLATFORMS[suffix] : undefined;
}

export function readClient(chain: Chain, evaluation: Evaluation): Client {
  const own = builtClient(chain);
  // A client out of sight may well be one that this file builds elsewhere.
  const others = own.at ? [] : clientsIn(evaluation);
  const touches = touchedChains(evaluation).filter(({ how }) => how !== "call");
  const instances = [
    ...chain.values.slice(Math.max(chain.names.indexOf(CALL), 0)),
    ...others.map(({ value }) => value),
  ];
  const patches = touches.filter((touch) =>
    touch.values.some((value) =>
      instances.some((one) => one === value || (one.origin?.kind === "call" && one.at === value.at)),
    ),
  );
  const assigned = [
    ...touches.filter((touch) => URL_VARIABLE.test(lastName(touch))),
    ...patches.filter((touch) => URL_KEYS.includes(lastName(touch))),
  ];
  const patchesClass = touches.some(
    (touch) => touch.how === "assign" && isSdkChain(touch) && !touch.names.includes(CALL),
  );
  const hasUnseenHeaders =
    touches.some((touch) => lastName(touch) === HEADER_VARIABLE) ||
    others.some(({ client }) => client.defaultHeaders.set !== "never");
  return {
    ...own,
    url: farthest([
      own.url,
      ...others.map(({ client }) => client.url),
      ...assigned.map(({ value }) => (value ? readBaseUrl(value).url : "free")),
    ]),
    isExtended: own.isExtended || patchesClass || patches.length > 0,
    defaultHeaders: hasUnseenHeaders
      ? { ...own.defaultHeaders, open: true, set: own.defaultHeaders.set === "always" ? "always" : "sometimes" }
      : own.defaultHeaders,
  };
}

const clients = new WeakMap<object, { value: UnknownValue; client: Client }[]>();

function clientsIn({ libraryObjects }: Evaluation): { value: UnknownValue; client: Client }[] {
  return getOrCompute(clients, libraryObjects, () =>
    libraryObjects.flatMap((value) => {
      const [chain] = chainsOf(value);
      return chain && value.kind === "unknown" && platformsOfClass(chain, chain.names.slice(0, -1))
        ? [{ value, client: builtClient(chain) }]
        : [];
    }),
  );
}

function farthest(urls: readonly BaseUrl[]): BaseUrl {
  return urls.includes("foreign") ? "foreign" : urls.includes("free") ? "free" : "own";
}

/** What the calls of its own chain show. */
function builtClient(chain: Chain): Client {
  const built = chain.names.indexOf(CALL);
  const { origin } = chain.values[built] ?? {};
  const ofClass =
    origin?.kind !== "call" || origin.isAssumed ? undefined : platformsOfClass(chain, chain.names.slice(0, built));
  let client: Client = {
    at: ofClass && chain.values[built]?.at,
    platforms: ofClass,
    url: "own",
    isExtended: chain.names.includes("with_middleware"),
    defaultHeaders: NO_LAYER,
  };
  for (const [index, name] of chain.names.entries()) {
    const takesOptions =
      (ofClass && index === built) || (name === CALL && OPTION_COPIERS.test(chain.names[index - 1] ?? ""));
    if (takesOptions) client = withOptions(client, optionsAt(chain, index));
  }
  return client;
}

function withOptions(client: Client, options: Value): Client {
  const objects = optionsOf(options).map((option) => option.value);
  if (objects.some((value) => value.kind === "unknown" || (value.kind === "object" && value.open))) {
    // They may hold a base URL and headers.
    return { ...client, url: farthest([client.url, "free"]), defaultHeaders: UNSEEN_LAYER };
  }
  const has = (key: string): boolean => objects.some((value) => value.kind === "object" && value.fields.has(key));
  const url = get(options, has("base_url") ? "base_url" : "baseURL");
  const headers = get(options, has("default_headers") ? "default_headers" : "defaultHeaders");
  const given = isMissing(url) ? undefined : readBaseUrl(url);
  return {
    ...client,
    platforms: given?.platforms ?? client.platforms,
    url: given?.url ?? client.url,
    isExtended: client.isExtended || EXTENSIONS.some(has),
    defaultHeaders: isMissing(headers)
      ? client.defaultHeaders
      : mergeDefaults(client.defaultHeaders, headerLayer(headers), options.at.file),
  };
}

function readBaseUrl(value: Value): { readonly url: BaseUrl; readonly platforms?: readonly PlatformId[] } {
  const given = optionsOf(value).filter((option) => !isMissing(option.value));
  const texts = given.map((option) => textIn(option.value)?.value);
  if (given.some((option) => isOtherHost(option.value))) return { url: "foreign" };
  const platforms = texts.length === 1 && texts[0] ? platformsOfUrl(texts[0]) : undefined;
  return platforms && given.length === optionsOf(value).length ? { url: "own", platforms } : { url: "free" };
}

/** Undefined where it may be another host's. */
export function platformsOfBaseUrl(url: Value): readonly PlatformId[] | undefined {
  return readBaseUrl(url).platforms;
}

/** In TypeScript new default headers replace the old ones. Python merges them key by key. */
function mergeDefaults(old: Layer, next: Layer, { language }: SourceFile): Layer {
  return language === "python" && next.set === "never" && old.set !== "never" ? old : next;
}
