/** Reads `mcp_servers`, and writes the toolset that stands for a server. */
import type { Catalog } from "../catalog/types";
import type { Guard } from "../values/guard";
import { get, isMissing, membersOf, stringsOf, textOf } from "../values/read";
import type { Change, Item, ObjectValue, Written } from "../values/value";
import { perRequest, type Subject } from "./context";
import type { Beta } from "./request";
import { judgePlatforms, platformsFor, severityOfSupport, type Verdict } from "./verdicts";

export const MCP_TOOLSET = "mcp_toolset";

export interface Server {
  readonly object: ObjectValue;
  readonly name: string | undefined;
  readonly when: Guard;
  readonly item: Item;
}

/** `closed`: there is no other server, and every name is known. */
export const serversOf: (subject: Subject) => { servers: readonly Server[]; closed: boolean } = perRequest(
  ({ request }) => {
    const { members, closed } = membersOf(get(request.body, "mcp_servers"));
    const servers = members.flatMap(({ value, when, item }) =>
      value.kind === "object" ? [{ object: value, name: textOf(get(value, "name")), when, item }] : [],
    );
    const isRead = servers.length === members.length && servers.every(({ name }) => name !== undefined);
    return { servers, closed: closed && isRead };
  },
);

/** The connector's first header, which has no toolsets. */
export function predatesToolsets({ name }: Pick<Beta, "name">, catalog: Catalog): boolean {
  return catalog.tool(MCP_TOOLSET)?.betas.anyOf.includes(catalog.beta(name)?.replacedBy ?? "") ?? false;
}

export function enablesToolsets({ name }: Beta, catalog: Catalog): boolean {
  return catalog.tool(MCP_TOOLSET)?.betas.anyOf.some((needed) => catalog.betaCovers(name, needed)) ?? false;
}

export function connectorRefusal({ request, catalog }: Subject, when: Guard): Verdict | undefined {
  const spec = catalog.tool(MCP_TOOLSET);
  // Code that adds a server by a condition may well be adding it for the platform.
  if (!spec || (when.length > 0 && (request.platforms.length > 1 || !request.platformKnown))) return undefined;
  return judgePlatforms(platformsFor(request, when), (platform) =>
    severityOfSupport(catalog.platformSupport(spec, platform)),
  );
}

/** The toolset that offers what the server does, and the removal of the `tool_configuration` that it takes over. */
export function toolsetFor(server: Server): { entry: Written; changes: Change[] } | undefined {
  const { object, name, when } = server;
  const settings = settingsOf(object);
  if (name === undefined || when.length > 0 || !settings) return undefined;
  return {
    entry: { type: MCP_TOOLSET, mcp_server_name: name, ...settings },
    changes: object.fields.has("tool_configuration") ? [{ op: "unset", object, key: "tool_configuration" }] : [],
  };
}

/** A server's `tool_configuration` as the fields of a toolset. Undefined where it cannot be read. */
export function settingsOf(server: ObjectValue): Record<string, Written> | undefined {
  const enabled = get(server, "tool_configuration", "enabled");
  const allowed = get(server, "tool_configuration", "allowed_tools");
  if (enabled.kind !== "boolean" && !isMissing(enabled)) return undefined;
  const allOff = { default_config: { enabled: false } };
  if (enabled.kind === "boolean" && !enabled.value) return allOff;
  if (isMissing(allowed)) return {};
  const names = stringsOf(allowed);
  return names && { ...allOff, configs: Object.fromEntries(names.map((name) => [name, { enabled: true }])) };
}
