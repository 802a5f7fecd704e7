/** `fetch`, axios, `requests`, `httpx` and their kin. */

import type { Call } from "../evaluate/library";
import { joinText } from "../evaluate/strings";
import { BETA_HEADER, headerLayer, headersUnder, type Layer } from "../requests/betas";
import type { Draft } from "../requests/build";
import { readExchange } from "../requests/endpoint";
import type { Environment } from "../requests/request";
import { get, isMissing } from "../values/read";
import { absent, type Value } from "../values/value";
import {
  argument,
  CALL,
  type CallRecognizer,
  type Chain,
  eachObject,
  lastName,
  optionsAt,
  touchedChains,
} from "./recognizer";
import { unserialized } from "./standard/serialization";

/** Called straight on the library, these send only the headers that they are given. */
const PLAIN_CLIENTS = /^(?:fetch|node-fetch|cross-fetch|undici|axios|ky|got|requests|httpx)$/;
const HEADER_HOOKS = ["interceptors", "defaults", "headers", "add_header", "add_unredirected_header", "install_opener"];
const METHODS = /^(?:post|request|stream|fetch|Request)$/;

export const http: CallRecognizer = ([chain, ...others], reader) => {
  const library = chain.module ?? chain.names[0] ?? "";
  const isCalledItself =
    PLAIN_CLIENTS.test(library) && chain.names.length <= 1 && /^(?:|default|fetch|axios)$/.test(lastName(chain));
  if (!isCalledItself && !METHODS.test(lastName(chain))) return undefined;
  return (call) =>
    void reader.later(call, (evaluation) => {
      const isPatched = touchedChains(evaluation).some((touch) => addsHeaders(touch, library));
      const isPlain = others.length === 0 && isPlainClient(chain, library) && !isPatched;
      const takesBodySecond =
        lastName(chain) === "post" ? library !== "ky" && library !== "got" : library.startsWith("urllib");
      return readCall(call, { takesBodySecond, isPlain, baseUrl: baseUrlOf(chain) }, reader.environment);
    });
};

interface Sender {
  readonly takesBodySecond: boolean;
  readonly isPlain: boolean;
  readonly baseUrl?: Value;
}

/** The code replaces a function of the library, or gives it headers to add. */
function addsHeaders({ module, names, how }: ReturnType<typeof touchedChains>[number], library: string): boolean {
  if (how === "assign" && names.at(-1) === "fetch") return true;
  const isOfResponse = names.includes(CALL) && !names.includes("Request");
  return (
    (module ?? names[0]) === library &&
    !isOfResponse &&
    (how === "assign" || names.some((name) => HEADER_HOOKS.includes(name)))
  );
}

function isPlainClient({ names }: Chain, library: string): boolean {
  if (names.includes(CALL)) return false;
  if (names.includes("Request")) return /^(?:Request|urllib)/.test(library);
  return PLAIN_CLIENTS.test(library) || (/^(?:window|globalThis)$/.test(library) && names[1] === "fetch");
}

/** Of an instance that is built in sight. */
function baseUrlOf(chain: Chain): Value | undefined {
  const options = chain.names.includes(CALL) ? optionsAt(chain, chain.names.indexOf(CALL)) : undefined;
  if (options?.kind !== "object") return undefined;
  return (options.fields.get("baseURL") ?? options.fields.get("base_url"))?.value;
}

function readCall(call: Call, { takesBodySecond, isPlain, baseUrl }: Sender, environment: Environment): Draft[] {
  const isPython = call.args.at.file.language === "python";
  const [first, second] = [argument(call, 0), argument(call, 1)];
  const startsWithVerb = first.kind === "string" && first.value.toUpperCase() === "POST";
  const isConfigOnly = first.kind === "object";
  const options = isPython
    ? (call.keywords ?? absent(call.at))
    : isConfigOnly
      ? first
      : argument(call, takesBodySecond ? 2 : 1);
  const url =
    isConfigOnly || (isPython && call.keywords?.fields.has("url"))
      ? get(options, "url")
      : startsWithVerb
        ? second
        : first;
  const bodyKey = ["body", "json", "data", "content"].find(
    (key) => options.kind === "object" && options.fields.has(key),
  );
  const payload = bodyKey ? get(options, bodyKey) : takesBodySecond ? second : get(options, "body");
  const given = options.kind === "object" ? headersUnder(options, "headers") : headersAfter(call, options);
  // A session, a client or an auth hook may hold headers of its own.
  const headers = isPlain && isMissing(get(options, "auth")) ? given : { ...given, open: true };
  const isRelative = baseUrl && url.kind === "string" && !url.value.startsWith("http");
  return readPayload(call, isRelative ? joinText(url.at, [baseUrl, url]) : url, payload, headers, environment);
}

/** The headers of options that are unknown, or left out. */
function headersAfter({ args }: Call, options: Value): Layer {
  const layer = headerLayer(get(options, "headers"));
  if (!isMissing(options) || !args.layout) return layer;
  return {
    ...layer,
    add: (names) => [{ op: "add", list: args, value: { headers: { [BETA_HEADER]: names.join(",") } } }],
  };
}

export function readPayload(call: Call, url: Value, payload: Value, headers: Layer, environment: Environment): Draft[] {
  return eachObject(unserialized(payload), call, (body, path) =>
    readExchange({ at: call.at, via: "http", url, body, headers, path }, environment),
  );
}
