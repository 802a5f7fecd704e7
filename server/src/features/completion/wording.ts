/** Places that no request leads to, but whose wording shows what belongs there. */
import type { Analysis } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import { factoriesOf, PROVIDER_PACKAGE, type Provider, providerOf } from "../../libraries/factories";
import type { Request } from "../../requests/request";
import { isWithin } from "../../values/version";
import { covers } from "../calls";
import { type Point, sourceOffset } from "../cursor";
import type { Completion } from "./item";
import { factoryCompletions, loneTypeCompletions } from "./tools";
import { leadOf, type Typing } from "./typing";
import { betaCompletions, modelCompletions } from "./values";

const BETA_HEADER = /anthropic-beta["'`\]]*\s*[:=,]\s*["'`]$/i;
const BETA_LIST =
  /(?:betas|anthropic_?beta)["'\]]*(?:\s*:[^=[]{0,40}(?:\[\w*\])?)?\s*(?:[:=]\s*\[[^\]]*|\.(?:push|append)\()["'`]$/i;
const MODEL = /model\w*["']?\s*[:=][^\n]*$/i;
const MODEL_OF_CLIENT = /anthropic\w*\([^()]*\bmodel\w*\s*[:=]\s*["'`]$/i;
const TYPE = /type["']?\s*[:=]\s*["'`]$/i;
const TYPE_OF_TOOL = /tool\s*(?::[^=\n]+)?=\s*\{\s*["']?type["']?\s*:\s*["'`]$/i;

export function byWording(project: Project, analysis: Analysis, typing: Typing): Completion[] {
  const { text } = typing.file;
  const lead = leadOf(typing);
  if (!typing.quote) {
    const provider = lead.endsWith(".") ? providerBefore(lead, analysis.source.text) : undefined;
    if (!provider) return [];
    const used = project.index.versionOf(PROVIDER_PACKAGE, analysis.document);
    const factories = factoriesOf(provider, analysis).filter(
      ({ versions }) => !versions || isWithin(used, versions) !== false,
    );
    return factoryCompletions(analysis, typing, factories, used, requestAround(analysis, typing));
  }
  const typed = text.slice(typing.start, typing.offset);
  if (BETA_HEADER.test(lead) || /^anthropic-beta:/i.test(typed) || BETA_LIST.test(lead))
    return betaCompletions(analysis, typing, requestAround(analysis, typing));
  if (MODEL_OF_CLIENT.test(lead) || (typed.startsWith("cl") && MODEL.test(lead)))
    return modelCompletions(analysis, typing);
  // The types of blocks and events begin with these two words as well.
  const startsType =
    typed.includes("_") &&
    !/^(?:tool|text)_$/.test(typed) &&
    analysis.catalog.tools.some(({ type }) => type.startsWith(typed));
  const isType = TYPE_OF_TOOL.test(lead) || (startsType && TYPE.test(lead));
  return isType && !/openai/i.test(text) ? loneTypeCompletions(analysis, typing) : [];
}

/** The framework whose `tools.` the lead ends in, going by the file's imports. */
function providerBefore(lead: string, text: string): Provider | undefined {
  const [, owner, name] = /(?:([\w$]+)\.)?([\w$]+)\.$/.exec(lead) ?? [];
  if (owner && name !== "tools") return undefined;
  const boundTo = (pattern: RegExp, alias: string | undefined): string | undefined =>
    [...text.matchAll(pattern)].find((match) => match.groups?.alias === alias)?.groups?.origin;
  const providers = (): Provider[] =>
    [...text.matchAll(/["'](@[\w/-]+)["']/g)].flatMap((match) => providerOf(match[1]) ?? []);
  if (!owner) {
    const isTools = name === "tools" || boundTo(/\b(?<origin>tools) as (?<alias>[\w$]+)/g, name);
    return isTools ? providers().find(({ framework }) => framework === "langchain") : undefined;
  }
  const origin = boundTo(/(?:const|let|var) (?<alias>[\w$]+) = (?<origin>create\w+)\(/g, owner) ?? owner;
  const cloud = /bedrock|vertex/i.exec(origin)?.[0].toLowerCase();
  return /anthropic|claude/i.test(origin)
    ? providers().find((one) => one.framework === "ai-sdk" && one.cloud === cloud)
    : undefined;
}

function requestAround(analysis: Analysis, point: Point): Request | undefined {
  const offset = sourceOffset(analysis, point) ?? -1;
  const sent = analysis.requests.filter(({ exact }) => exact);
  return sent.find(({ at }) => covers(at, analysis.source, offset)) ?? (sent.length === 1 ? sent[0] : undefined);
}
