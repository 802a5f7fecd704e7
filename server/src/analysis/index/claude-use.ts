/** Whether a project calls Claude, which decides if the tools of a vendor-neutral library are meant for it. */
import type { Catalog } from "../../catalog/types";
import { getOrCompute } from "../../values/memo";
import type { Project } from "../project";
import { Names } from "./names";
import { type Occurrence, stringOf } from "./outline";
import type { ProjectIndex } from "./project-index";

const CLAUDE_MODULE =
  /^(?:anthropic|claude_agent_sdk|langchain_anthropic|pydantic_ai\.\w+\.anthropic)(?:\.|$)|^@anthropic-ai\/|^@(?:ai-sdk|langchain)\/(?:[\w-]+\/)?anthropic$/;

export interface ClaudeUse {
  /** Undefined where the project may not be read yet. */
  readonly isInUse: boolean | undefined;
  /** The files that the answer rests on. */
  readonly basis: readonly string[];
}

/** By file, with the index's revision at which it was read. */
const verdicts = new WeakMap<ProjectIndex, Map<string, { revision: number; isUser: boolean }>>();

/** The file and its own imports are tried before the rest of its project is read. */
export function claudeUseAround(project: Project, path: string, catalog: Catalog): ClaudeUse {
  const { index, host } = project;
  const known = getOrCompute(verdicts, index, () => new Map());
  const showsClaude = (one: string): boolean => index.sketchOf(one).showsClaude && !/\.jsonl?$/.test(one);
  const isUser = (one: string): boolean => {
    const earlier = known.get(one);
    if (earlier && !index.hasChangedSince(earlier.revision, [one])) return earlier.isUser;
    const verdict = usesClaude(project, one, catalog);
    if (!project.isEdited) known.set(one, { revision: index.revision, isUser: verdict });
    return verdict;
  };
  const near = [path, ...index.importsOf(path)].filter(showsClaude).find(isUser);
  if (near) return { isInUse: true, basis: [near] };
  if (!project.mayReadAll(path)) return { isInUse: undefined, basis: [] };
  const files = host.projectFiles(path);
  const earlier = [...known].flatMap(([one, verdict]) => (verdict.isUser && files.has(one) ? [one] : [])).find(isUser);
  const candidates = earlier ? [earlier] : [...files].filter(showsClaude);
  const user = candidates.find(isUser);
  return { isInUse: user !== undefined, basis: user ? [user] : candidates };
}

/** It imports one of Anthropic's libraries or a framework's adapter, or has a model's id as a string. */
function usesClaude(project: Project, path: string, catalog: Catalog): boolean {
  const { text = "", cells } = project.document(path) ?? {};
  if (!cells && !/claude|anthropic/.test(text)) return false;
  const isSign = ({ node }: Occurrence): boolean => {
    if (node.kind === "import") return CLAUDE_MODULE.test(node.module);
    // Frameworks put the provider before the id.
    const id = (stringOf(node) ?? "").replace(/^anthropic[:/]/, "");
    return id.includes("claude") && catalog.matchModel(id)?.spec !== undefined;
  };
  return new Names(project).outlineOf(path)?.occurrences.some(isSign) ?? false;
}
