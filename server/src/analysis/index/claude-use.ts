/** Whether a project calls Claude, which decides if the tools of a vendor-neutral library are meant for it. */
import type { Catalog } from "../../catalog/types";
import { getOrCompute } from "../../values/memo";
import type { Project } from "../project";
import { Names } from "./names";
import { type Occurrence, stringOf } from "./outline";
import type { Sketch } from "./sketch";

const CLAUDE_MODULE =
  /^(?:anthropic|claude_agent_sdk|langchain_anthropic|pydantic_ai\.\w+\.anthropic)(?:\.|$)|^@anthropic-ai\/|^@(?:ai-sdk|langchain)\/(?:[\w-]+\/)?anthropic$/;

/** A file has a new sketch whenever its text changes. */
const verdicts = new WeakMap<Sketch, boolean>();

/** A file of this one's project that calls Claude. Its own imports are tried before the rest of the project is read. */
export function findClaudeUser(project: Project, path: string, catalog: Catalog): string | undefined {
  const { index, host } = project;
  const isUser = (one: string): boolean => {
    const sketch = index.sketchOf(one);
    return sketch.showsClaude && getOrCompute(verdicts, sketch, () => usesClaude(project, one, catalog));
  };
  return [path, ...index.importsOf(path)].find(isUser) ?? host.projectFiles(path).find(isUser);
}

/** It imports one of Anthropic's libraries or a framework's adapter, or has a model's id as a string. */
function usesClaude(project: Project, path: string, catalog: Catalog): boolean {
  const isSign = ({ node }: Occurrence): boolean => {
    if (node.kind === "import") return CLAUDE_MODULE.test(node.module);
    // Frameworks put the provider before the id.
    const id = (stringOf(node) ?? "").replace(/^anthropic[:/]/, "");
    return id.includes("claude") && catalog.matchModel(id)?.spec !== undefined;
  };
  return new Names(project).outlineOf(path)?.occurrences.some(isSign) ?? false;
}
