/** Whether a tool's definition starts out in the context, or waits until a search finds it. */

import { get, isMissing } from "../values/read";
import type { Value } from "../values/value";
import type { Tool } from "./request";

/** `mixed` is a toolset with tools of both kinds. */
export type Deferral = "loaded" | "deferred" | "mixed" | "unknown";

/** One tool of a toolset, with its defaults applied. A flag that the source does not show is undefined. */
export interface MemberState {
  /** Absent for the tools of an MCP server that `configs` does not name. */
  readonly name?: string;
  readonly enabled: boolean | undefined;
  readonly deferred: boolean | undefined;
}

export function deferralOf(tool: Tool): Deferral {
  if (tool.kind === "opaque" && tool.object.fields.has("configs")) return "unknown";
  if (!isToolset(tool)) {
    const flag = flagOf(get(tool.object, "defer_loading"), false);
    return flag === undefined ? "unknown" : flag ? "deferred" : "loaded";
  }
  const members = memberStates(tool)?.filter((member) => member.enabled !== false);
  if (!members) return "unknown";
  if (members.every((member) => member.deferred === false)) return "loaded";
  const surely = (deferred: boolean): boolean =>
    members.some((member) => member.enabled && member.deferred === deferred);
  if (surely(true) && members.every((member) => member.deferred)) return "deferred";
  return surely(true) && surely(false) ? "mixed" : "unknown";
}

/** An MCP toolset, or the computer or browser toolset. */
export function isToolset({ spec }: Tool): boolean {
  return spec !== undefined && (spec.toolset !== undefined || spec.family === "mcp");
}

/** Undefined where `configs` cannot be read in full. */
export function memberStates({ object, spec }: Tool): MemberState[] | undefined {
  const configs = get(object, "configs");
  if (!isMissing(configs) && (configs.kind !== "object" || configs.open)) return undefined;
  const state = (name: string, enabled: boolean | undefined, deferred: boolean | undefined): MemberState => ({
    name,
    enabled: flagOf(get(configs, name, "enabled"), enabled),
    deferred: flagOf(get(configs, name, "defer_loading"), deferred),
  });
  const toolset = spec?.toolset;
  if (toolset) return toolset.members.map((name) => state(name, !toolset.offByDefault.includes(name), false));
  const enabled = flagOf(get(object, "default_config", "enabled"), true);
  const deferred = flagOf(get(object, "default_config", "defer_loading"), false);
  const named = configs.kind === "object" ? [...configs.fields.keys()] : [];
  return [{ enabled, deferred }, ...named.map((name) => state(name, enabled, deferred))];
}

function flagOf(value: Value, fallback: boolean | undefined): boolean | undefined {
  if (value.kind === "boolean") return value.value;
  return value.kind === "absent" || isMissing(value) ? fallback : undefined;
}
