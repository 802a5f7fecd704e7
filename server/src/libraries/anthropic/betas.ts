/** How an SDK call's betas come about: the call's own header replaces `betas`, which replaces the client's header. */
import type { Call } from "../../evaluate/library";
import {
  BETA_HEADER,
  headerLayer,
  headersUnder,
  keyLayer,
  type Layer,
  misplacedBetas,
  NO_LAYER,
  remedy,
  UNSEEN_LAYER,
} from "../../requests/betas";
import type { Betas, MisplacedBetas, Remedy } from "../../requests/request";
import { ALWAYS, conjoin, type Guard } from "../../values/guard";
import { get, isMissing, isTrue } from "../../values/read";
import { textAt } from "../../values/source";
import type { Change, ObjectValue, Option } from "../../values/value";
import { argument } from "../recognizer";
import type { Client } from "./client";

export interface SdkCall {
  readonly call: Call;
  /** The parameters, which for a batch hold its bodies. */
  readonly params: ObjectValue;
  readonly method: string;
  /** Undefined where it depends on the path. */
  readonly isBeta: boolean | undefined;
  readonly clients: readonly Option<Client>[];
}

/** In TypeScript these send a beta of their own, which replaces the client's header even without `betas`. */
const SETS_OWN_BETA = /^(?:parse|countTokens)$/;

export const BETA_MESSAGES = "beta.messages";

const IN_HEADER = "to the header";
const BETA_CLASSES_CAVEAT = "The response then has the SDK's `Beta…` classes, which any `isinstance` test must name.";
const UNSEEN_CAVEAT = "It replaces any `anthropic-beta` header of the client, which is built elsewhere.";

export function sdkBetas(sdk: SdkCall): Betas {
  const { call, params, isBeta, clients } = sdk;
  const own = ownHeaders(call, params);
  const listed = isBeta === false ? NO_LAYER : keyLayer(params, "betas", "list");
  const defaults = clientLayer(clients);
  const losesDefaults = isBeta === true && !call.keywords && (SETS_OWN_BETA.test(sdk.method) || runsInThread(sdk));
  const all = [own, listed, defaults];
  const replacing = all.findIndex((layer) => layer.set === "always" || (layer === listed && losesDefaults));
  const inBody = bodyLayers(params, clients);
  // Bedrock's client copies the header into the body only where that has no list of its own.
  const isBodyOnly =
    inBody.some((layer) => layer.set === "always") &&
    clients.every(({ value }) => value.platforms?.[0] === "bedrock_runtime");
  const effective = isBodyOnly ? [] : replacing < 0 ? all : all.slice(0, replacing + 1);
  const reachesClient = effective.length === all.length;
  const isUnseen = reachesClient && clients.some((client) => !client.value.at);
  const isOpen =
    isBeta === undefined ||
    [...effective, ...inBody].some((layer) => layer.open) ||
    clients.some((client) => client.value.isExtended);

  function add(names: readonly string[], when: Guard): Remedy[] {
    if (own.set !== "never" && !isBodyOnly) return remedy(IN_HEADER, own.add(names, when));
    if (listed.set !== "never" && !isBodyOnly) return remedy("to `betas`", listed.add(names, when));
    const inBodyAlready = inBody.find((layer) => layer.set !== "never");
    if (inBodyAlready) return remedy("to `anthropic_beta`", inBodyAlready.add(names, when));
    const carried = [...new Set([...defaults.betas.map((beta) => beta.name), ...names])];
    const caveat = isUnseen ? UNSEEN_CAVEAT : undefined;
    const extended =
      reachesClient && defaults.set !== "never" ? remedy("to the client's header", defaults.add(names, when)) : [];
    const inCall = isBeta
      ? remedy("to `betas`", listed.add(carried, when), caveat)
      : remedy("as a header", own.add(carried, when), caveat);
    // Only the beta method's types take what needs a beta.
    const listing: Change = { op: "set", object: params, key: "betas", value: carried };
    const moved = isBeta ? [] : toBetaCall(call, [listing], "with `beta.messages`", caveat);
    const isClientHere = clients.every((client) => client.value.at?.file === call.at.file);
    return [...moved, ...(isClientHere ? [...extended, ...inCall] : [...inCall, ...extended])];
  }

  return {
    sent: [...effective, ...inBody].flatMap((layer) => layer.betas),
    replaced: all.slice(effective.length).flatMap((layer) => layer.betas),
    sight: isOpen ? "open" : isUnseen ? "client-unseen" : "complete",
    misplaced: isBeta === false ? misplaced(sdk, own, defaults, isUnseen) : undefined,
    add,
  };
}

function misplaced(
  { call, params, clients }: SdkCall,
  own: Layer,
  defaults: Layer,
  isUnseen: boolean,
): MisplacedBetas | undefined {
  const carried = own.set === "never" ? defaults.betas.map((beta) => beta.name) : [];
  const carrying: Layer = { ...own, add: (names) => own.add([...new Set([...carried, ...names])], ALWAYS) };
  const found = misplacedBetas(params, "Only `beta.messages` takes it", carrying, IN_HEADER);
  if (!found) return undefined;
  const inHeader = found.remedies.map((one) => ({ ...one, caveat: isUnseen ? UNSEEN_CAVEAT : undefined }));
  // Python's method has no such parameter, so there the call fails whatever the client sends.
  return {
    ...found,
    certain: !isUnseen || call.keywords !== undefined,
    breaksCall: call.keywords !== undefined && clients.every(({ value }) => value.at && !value.isExtended),
    remedies: [...toBetaCall(call, [], "to a `beta.messages` call", undefined), ...inHeader],
  };
}

/** The tool runner asks for threads, and so sends their beta, where the client has them and they are not turned off. */
function runsInThread({ method, params, clients }: SdkCall): boolean {
  const thread = get(params, "thread");
  return (
    method === "toolRunner" &&
    (isMissing(thread) || isTrue(thread)) &&
    clients.every(({ value }) => (value.platforms?.[0] ?? "claude_api") === "claude_api")
  );
}

function toBetaCall(
  { calleeAt, keywords }: Call,
  changes: readonly Change[],
  how: string,
  caveat: string | undefined,
): Remedy[] {
  const index = textAt(calleeAt).search(/(?<=\.\s*)messages\b(?![\s\S]*\bmessages\b)/);
  const at = { ...calleeAt, start: calleeAt.start + index, end: calleeAt.start + index + "messages".length };
  return index < 0
    ? []
    : remedy(
        how,
        [{ op: "respell", at, name: BETA_MESSAGES }, ...changes],
        keywords ? [BETA_CLASSES_CAVEAT, caveat].join(" ").trim() : caveat,
      );
}

function ownHeaders(call: Call, params: ObjectValue): Layer {
  if (call.keywords) return headersUnder(params, "extra_headers");
  const options = argument(call, 1);
  if (options.kind === "object") return headersUnder(options, "headers");
  if (!isMissing(options)) return headerLayer(get(options, "headers"));
  const isLast = call.args.items.length === 1;
  return {
    ...NO_LAYER,
    add: (names) =>
      isLast ? [{ op: "add", list: call.args, value: { headers: { [BETA_HEADER]: names.join(",") } } }] : undefined,
  };
}

function clientLayer(clients: readonly Option<Client>[]): Layer {
  const [only] = clients;
  if (only && clients.length === 1) return only.value.defaultHeaders;
  const layers = clients.map((client) => client.value.defaultHeaders);
  return {
    betas: clients.flatMap(({ value, when }) =>
      value.defaultHeaders.betas.map((beta) => ({ ...beta, when: conjoin(when, beta.when) ?? when })),
    ),
    open: layers.some((layer) => layer.open),
    set: layers.every((layer) => layer.set === "never") ? "never" : "sometimes",
    add: () => undefined,
  };
}

/** The cloud platforms also take betas in the body. */
function bodyLayers(params: ObjectValue, clients: readonly Option<Client>[]): Layer[] {
  if (clients.every((client) => client.value.platforms?.[0] === "claude_api")) return [];
  const holders = [params, ...(params.fields.has("extra_body") ? [get(params, "extra_body")] : [])];
  return holders.flatMap((holder) => {
    if (holder.kind !== "object") return isMissing(holder) ? [] : [UNSEEN_LAYER];
    return holder.fields.has("anthropic_beta") ? [keyLayer(holder, "anthropic_beta", "list")] : [];
  });
}
