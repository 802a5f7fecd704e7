/** Whether a project calls Claude, which decides if the tools of a vendor-neutral library are meant for it. */
import type { Project } from "../project";
import { Names } from "./names";
import { stringOf } from "./outline";
import { FileQuestion } from "./questions";

const CLAUDE_MODULE =
  /^(?:anthropic|claude_agent_sdk|langchain_anthropic|pydantic_ai\.\w+\.anthropic)(?:\.|$)|^@anthropic-ai\/|^@(?:ai-sdk|langchain)\/(?:[\w-]+\/)?anthropic$/;

/** Frameworks put the provider before the id. With a slash, so do gateways. */
export const PROVIDER = /^anthropic[:/]/;

export function isClaudeModule(specifier: string): boolean {
  return CLAUDE_MODULE.test(specifier);
}

export interface ClaudeUse {
  /** Undefined where the project may not be read yet. */
  readonly isInUse: boolean | undefined;
  /** The files that the answer rests on. */
  readonly basis: readonly string[];
}

/** `library`: it imports one of Anthropic's libraries or a framework's adapter. `model`: it has a model's id as a string. */
type Sign = "library" | "model";

const SIGN = new FileQuestion<Sign | undefined>((project, path) => {
  const { text = "", cells } = project.document(path) ?? {};
  if (!cells && !/claude|anthropic/.test(text)) return undefined;
  const { catalog } = project.host.optionsFor(path);
  const nodes = new Names(project).outlineOf(path)?.occurrences.map(({ node }) => node) ?? [];
  if (nodes.some((node) => node.kind === "import" && isClaudeModule(node.module))) return "library";
  const ids = nodes.map((node) => (stringOf(node) ?? "").replace(PROVIDER, ""));
  return ids.some((id) => id.includes("claude") && catalog.matchModel(id)?.spec) ? "model" : undefined;
});

/** The file and its own imports are tried before the rest of its project is read. */
export function claudeUseAround(
  project: Project,
  path: string,
  signs: readonly Sign[] = ["library", "model"],
): ClaudeUse {
  const { index, host } = project;
  const showsClaude = (one: string): boolean => index.sketchOf(one).showsClaude && !/\.jsonl?$/.test(one);
  const counts = (sign: Sign | undefined): boolean => sign !== undefined && signs.includes(sign);
  const isUser = (one: string): boolean => counts(SIGN.answerOf(project, one));
  const near = [path, ...index.importsOf(path)].filter(showsClaude).find(isUser);
  if (near) return { isInUse: true, basis: [near] };
  if (!project.mayReadAll(path)) return { isInUse: undefined, basis: [] };
  const files = host.projectFiles(path);
  const earlier = SIGN.findEarlier(project, counts, (one) => files.has(one) && isUser(one));
  const candidates = earlier ? [earlier] : [...files].filter(showsClaude);
  const user = candidates.find(isUser);
  return { isInUse: user !== undefined, basis: user ? [user] : candidates };
}
