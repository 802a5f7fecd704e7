/** The official SDKs' clients: where one sends its requests, and which headers it adds. */
import type { PlatformId } from "../../catalog/types";
import type { Evaluation } from "../../evaluate/run";
import { headerLayer, type Layer, NO_LAYER, UNSEEN_LAYER } from "../../requests/betas";
import { platformsOfUrl } from "../../requests/endpoint";
import { optionsOf } from "../../values/choice";
import { isDefault } from "../../values/guard";
import { get, isMissing } from "../../values/read";
import { fileHas, type SourceFile, type Span } from "../../values/source";
import type { Value } from "../../values/value";
import { CALL, type Chain, optionsAt } from "../recognizer";

export interface Client {
  /** Where it is built. Absent where that is out of sight. */
  readonly at?: Span;
  readonly platforms?: readonly PlatformId[];
  /** Its base URL may be a gateway's. */
  readonly isRedirected: boolean;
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

const SETS_URL_VARIABLE =
  /ANTHROPIC_(?:(?<=(?:setdefault\(.|putenv\(.|#env )ANTHROPIC_)\w*BASE_URL|\w*BASE_URL["']?\]?\s*(?:=[^=]|,\s*["']))/;
const SETS_HEADER_VARIABLE = /ANTHROPIC_CUSTOM_HEADERS/;
const ASSIGNS_URL = /\.base_?url\s*=[^=]/i;
const BUILDS_WITH_URL = /Anthropic\w*\((?:[^()]|\([^()]*\))*?base_?url/i;
const PATCHES_CLASS = /Messages(?:\.prototype)?\.\w+\s*=[^=]/;
const NAMES_HEADERS = /ANTHROPIC_CUSTOM_HEADERS|default_?headers/i;

export const OPTION_COPIERS = /^(?:withOptions|with_options|copy|with_middleware)$/;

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

export function readClient(chain: Chain, evaluation: Evaluation, file: SourceFile): Client {
  const built = chain.names.indexOf(CALL);
  const ofClass = built < 0 ? undefined : platformsOfClass(chain, chain.names.slice(0, built));
  const at = ofClass && chain.values[built]?.at;
  const shows = (sign: RegExp): boolean => fileHas(file, sign) || (at !== undefined && fileHas(at.file, sign));
  const isPatched = chain.values.some((value, index) => index >= built && evaluation.isPatched(value));
  let client: Client = {
    at,
    platforms: ofClass,
    // A client out of sight may well be one that this file builds elsewhere.
    isRedirected: shows(SETS_URL_VARIABLE) || (isPatched && shows(ASSIGNS_URL)) || (!at && shows(BUILDS_WITH_URL)),
    isExtended: isPatched || chain.names.includes("with_middleware") || shows(PATCHES_CLASS),
    defaultHeaders: shows(at ? SETS_HEADER_VARIABLE : NAMES_HEADERS) ? UNSEEN_LAYER : NO_LAYER,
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
    // They may hold a base URL, so whether the request gets to the API as it is cannot be told.
    return { ...client, isRedirected: true };
  }
  const has = (key: string): boolean => objects.some((value) => value.kind === "object" && value.fields.has(key));
  const url = get(options, has("base_url") ? "base_url" : "baseURL");
  const headers = get(options, has("default_headers") ? "default_headers" : "defaultHeaders");
  const platforms = isMissing(url) ? client.platforms : platformsOfBaseUrl(url);
  return {
    ...client,
    platforms,
    isRedirected: client.isRedirected || (!isMissing(url) && !platforms),
    isExtended: client.isExtended || EXTENSIONS.some(has),
    defaultHeaders: isMissing(headers)
      ? client.defaultHeaders
      : mergeDefaults(client.defaultHeaders, headerLayer(headers), options.at.file),
  };
}

/** Undefined where it may be another host's. */
export function platformsOfBaseUrl(url: Value): readonly PlatformId[] | undefined {
  const [only, ...others] = optionsOf(url);
  const text =
    only?.value.kind === "string" ? only.value : only?.value.kind === "unknown" ? only.value.partial : undefined;
  return text && others.length === 0 && !isDefault(only?.when ?? []) ? platformsOfUrl(text.value) : undefined;
}

/** In TypeScript new default headers replace the old ones. Python merges them key by key. */
function mergeDefaults(old: Layer, next: Layer, { language }: SourceFile): Layer {
  return language === "python" && next.set === "never" && old.set !== "never" ? old : next;
}
