/** Reads what a caller passes as the request that it stands for. */
import { BETA_HEADER, headerLayer, UNSEEN_LAYER } from "../requests/betas";
import type { Draft } from "../requests/build";
import { readData } from "../requests/data";
import { looksLikeRequest, platformsOfUrl, readExchange } from "../requests/endpoint";
import type { Environment } from "../requests/request";
import { valueOfData } from "../values/from-data";
import { get, isMissing, textOf } from "../values/read";
import type { Json, Value } from "../values/value";
import type { RequestHeaders, RequestToCheck } from "./types";

/** `{ url, headers, body }`, with no other headers than those for betas and the version, so that no key can reach a message. */
export function envelopeOf({ body, headers, url }: RequestToCheck): Value {
  const envelope = {
    url: url === undefined ? null : addressOf(typeof url === "string" ? url : url.href),
    headers: headers ? judgedHeaders(headers) : null,
    body: dataOf(body),
  };
  // The name says that this is meant for Claude, whatever it holds.
  return valueOfData(envelope, "run-time.claude-request.json");
}

export function draftsOf(envelope: Value, environment: Environment): Draft[] {
  const [url, headers, body] = [get(envelope, "url"), get(envelope, "headers"), get(envelope, "body")];
  if (isMissing(url) && isMissing(headers)) return readData(body, environment);
  if (body.kind !== "object") return [];
  // Bedrock serves other vendors' models at the same address.
  const isShared = /^https:\/\/bedrock-runtime\.(?!.*claude)/.test(textOf(url) ?? "");
  if (isShared && !looksLikeRequest(body, environment)) return [];
  const layer = isMissing(headers) ? UNSEEN_LAYER : headerLayer(headers);
  const drafts = readExchange(
    { at: body.at, via: "http", url, body, headers: layer, headersComplete: true },
    environment,
  );
  // With the host gone, only a call to another API is still read as a wrapper's.
  return drafts.filter(({ via }) => via !== "wrapper");
}

/** A stub or proxy stands in for the API, so only the path of its URL counts. */
function addressOf(url: string): string {
  const { origin, pathname } = new URL(url, "http://localhost");
  const path = pathname.replace(/%3A/gi, ":").replace(/%40/g, "@");
  return platformsOfUrl(origin + path) ? origin + path : path;
}

function judgedHeaders(headers: RequestHeaders): Json {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  return Object.fromEntries(
    [BETA_HEADER, "anthropic-version"].flatMap((wanted) => {
      const values = entries.flatMap(([name, value]) => (String(name).toLowerCase() === wanted ? (value ?? []) : []));
      return values.length > 0 ? [[wanted, values.join(",")]] : [];
    }),
  );
}

/** What would be sent. Null for a body that is not JSON, such as an upload. */
function dataOf(body: unknown): Json {
  const text = ArrayBuffer.isView(body)
    ? new TextDecoder().decode(body)
    : typeof body === "string"
      ? body.replace(/^\uFEFF/, "")
      : JSON.stringify(body);
  return /^\s*[{[]/.test(text ?? "") ? JSON.parse(text) : null;
}
