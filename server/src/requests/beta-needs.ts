/** What a request needs of the `anthropic-beta` header. */
import type { Catalog } from "../catalog/types";
import { ALWAYS, compatible, type Guard, implies } from "../values/guard";
import { whenGiven } from "../values/proof";
import { get, keyAt, membersOf } from "../values/read";
import type { Span } from "../values/source";
import { impliedString, type Value } from "../values/value";
import { perRequest, type Subject } from "./context";
import { toolChangesOf } from "./conversation";
import { inlineTools, toolsOf } from "./declared-tools";
import { connectorRefusal, MCP_TOOLSET, predatesToolsets } from "./mcp-connector";
import { type Beta, isBuiltin, type Request } from "./request";

export interface Need {
  /** The tool type or request field that needs it. */
  readonly subject: string;
  readonly at: Span;
  readonly when: Guard;
  /** Any one is enough, and the first is the one to add. */
  readonly anyOf: readonly string[];
  readonly url: string;
}

export function needsOf(request: Request, catalog: Catalog): readonly Need[] {
  return cachedNeeds({ request, catalog });
}

const cachedNeeds = perRequest((subject): readonly Need[] => {
  const { request, catalog } = subject;
  const tools = request.entries
    .filter(isBuiltin)
    .filter(({ spec }) => spec.betas.certain && spec.betas.anyOf.length > 0)
    .map(({ spec, at, when }): Need => ({ subject: spec.type, at, when, anyOf: spec.betas.anyOf, url: spec.docs }));
  const changes = toolChangesOf(subject);
  const typed = (path: readonly string[]): Need[] =>
    changes.flatMap(({ object, when }) => namedNeed(get(object, ...path), when, "mid-conversation", catalog));
  const strict = [...laterConnectorNeeds(subject), ...typed(["tool", "type"])];
  const servers = tools.some((need) => need.subject === MCP_TOOLSET) ? [] : serverNeeds(subject);
  // Where the beta for a stricter need would meet a lesser one too, the two are one mistake.
  const lesser = [...tools, ...servers, ...typed(["type"])].filter(
    (need) => !strict.some((other) => implies(need.when, other.when) && meets(other.anyOf[0] ?? "", need, catalog)),
  );
  return [...strict, ...lesser, ...contextNeeds(subject)];
});

/** A pinned tool list, and a toolset inside a message, came after the first header with toolsets. */
function laterConnectorNeeds(subject: Subject): Need[] {
  const { request, catalog } = subject;
  const inline = new Set(inlineTools(request));
  return toolsOf(subject, "mcp")
    .filter(isBuiltin)
    .flatMap((tool) => {
      const anyOf = tool.spec.betas.anyOf.filter((name) =>
        catalog.betaCovers(name, catalog.constraints.pinnedMcpTools.beta),
      );
      const need = { at: tool.at, anyOf, url: tool.spec.docs };
      if (inline.has(tool)) return [{ ...need, subject: `tool_addition: ${MCP_TOOLSET}`, when: tool.when }];
      const when = whenGiven(tool.object, "tools", tool.when);
      return when ? [{ ...need, subject: `${MCP_TOOLSET}.tools`, when }] : [];
    });
}

function serverNeeds(subject: Subject): Need[] {
  const { request, catalog } = subject;
  const connector = catalog.tool(MCP_TOOLSET);
  const [server] = membersOf(get(request.body, "mcp_servers")).members;
  // No header helps on a platform that lacks the connector.
  if (!connector || !server || connectorRefusal(subject, server.when)) return [];
  const earlier = catalog.betas.filter((beta) => predatesToolsets(beta, catalog)).map((beta) => beta.name);
  const anyOf = [...connector.betas.anyOf, ...earlier];
  const at = keyAt(request.body, "mcp_servers");
  return [{ subject: "mcp_servers", at, when: server.when, anyOf, url: connector.docs }];
}

function contextNeeds({ request: { body }, catalog }: Subject): Need[] {
  const edits = membersOf(get(body, "context_management", "edits")).members.flatMap((edit) =>
    namedNeed(get(edit.value, "type"), edit.when, "context-editing", catalog),
  );
  const when = whenGiven(body, "compaction", ALWAYS);
  const field = impliedString("compaction", keyAt(body, "compaction"));
  return when ? [...edits, ...namedNeed(field, when, "beta-headers", catalog)] : edits;
}

/** The need of a block, edit or field that some beta is `requiredFor`. */
function namedNeed(name: Value, when: Guard, source: string, catalog: Catalog): Need[] {
  if (name.kind !== "string") return [];
  const anyOf = catalog.betas.filter((beta) => beta.requiredFor.includes(name.value)).map((beta) => beta.name);
  return anyOf.length > 0 ? [{ subject: name.value, at: name.at, when, anyOf, url: catalog.url(source) }] : [];
}

export function meets(name: string, need: Pick<Need, "anyOf">, catalog: Catalog): boolean {
  return need.anyOf.some((needed) => catalog.betaCovers(name, needed));
}

/** A beta that is sent on any path beside the need meets it. */
export function isMet(request: Request, need: Pick<Need, "anyOf" | "when">, catalog: Catalog): boolean {
  return request.betas.sent.some((beta) => compatible(beta.when, need.when) && meets(beta.name, need, catalog));
}

/** Betas of one series differ only in their date, as those of the computer versions do. */
export function isSameSeries(one: string, other: string): boolean {
  const undated = (name: string): string => name.replace(/-\d{4}-\d\d-\d\d$/, "");
  return undated(one) === undated(other);
}

/** The requests that send this very text, as several do when it is in a constant. */
export function sendersOf(beta: Beta, requests: readonly Request[]): Request[] {
  const at = beta.written?.at;
  return requests.filter((request) =>
    request.betas.sent.some(({ written }) => written?.at.file === at?.file && written?.at.start === at?.start),
  );
}

/** No request that sends this beta can need it, leaving aside the needs at `except`. */
export function isSpare(beta: Beta, requests: readonly Request[], catalog: Catalog, except?: Span): boolean {
  return sendersOf(beta, requests).every(
    (request) =>
      request.toolsClosed &&
      needsOf(request, catalog).every(
        (need) => need.at === except || !compatible(need.when, beta.when) || !meets(beta.name, need, catalog),
      ),
  );
}
