/** Says what a budget leaves out or assumes. */
import type { ModelSpec } from "../../catalog/types";
import { deferralOf } from "../../requests/deferral";
import type { Request } from "../../requests/request";
import { get, isMissing, membersOf } from "../../values/read";
import { code, listOf } from "../../wording/words";
import type { Costed } from "./budget";

const MAX_NAMED = 5;

interface Basis {
  readonly countedFor: ModelSpec | undefined;
  readonly isStandIn: boolean;
  readonly isPromptUnseen: boolean;
}

export function unseenIn(request: Request, tools: readonly Costed[], basis: Basis): string[] {
  const { body } = request;
  const label = basis.countedFor?.label ?? "the model";
  const about = (applies: (one: Costed) => boolean, say: (names: string) => string): string | false => {
    const names = [...new Set(tools.filter(applies).map(({ name }) => name))];
    const first = names.slice(0, MAX_NAMED);
    const more = names.length - first.length;
    return names.length > 0 && say(more > 0 ? `${first.map(code).join(", ")} and ${more} more` : listOf(first));
  };
  const hasBareServers =
    body.fields.has("mcp_servers") &&
    !isMissing(get(body, "mcp_servers")) &&
    !tools.some(({ tool }) => tool.spec?.family === "mcp");
  return [
    hasUnreadTools(request) && "The list has tools that could not be read.",
    request.via === "wrapper" && "The code that sends the request may add or change tools.",
    about(
      ({ gap }) => gap === "partial",
      (names) => `Parts of ${names} could not be read.`,
    ),
    about(
      ({ gap }) => gap === "server",
      (names) =>
        `The tools of ${names} are known only to the server. \`toolvet tokens\` counts a saved \`tools/list\` reply.`,
    ),
    hasBareServers && "The tools of `mcp_servers` are known only to the servers.",
    about(
      ({ gap }) => gap === "figure",
      (names) => `No figure is known for ${names}.`,
    ),
    request.entries.length > request.tools.length && "Tools that `messages` defines are not counted.",
    about(
      ({ tool }) => deferralOf(tool) === "unknown",
      (names) => `The source does not show whether to defer ${names}, which count as loaded.`,
    ),
    basis.isPromptUnseen && `The size of the tool-use system prompt is not known for ${label}.`,
    basis.isStandIn && `The model is not known, so the figures are those of ${label}.`,
    about(
      ({ nonLatin }) => nonLatin === true,
      (names) => `The estimate is fitted on English, and probably too low for the text of ${names}.`,
    ),
  ].filter((note) => note !== false);
}

export function hasUnreadTools({ body, tools }: Request): boolean {
  const { members, closed } = membersOf(get(body, "tools"));
  return !closed || members.length > tools.length;
}
