/**
 * The mistakes that programs make or narrowly avoid. Every tool is valid by itself, so that only the values that meet
 * in a request decide.
 */
export interface Subject {
  readonly parameter: string;
  readonly good: unknown;
  readonly bad: unknown;
}

export interface Theme {
  /** The parameters that never vary. */
  readonly fixed: Record<string, unknown>;
  /** The request is refused when all of these are bad. Of two lists, one is the other with an item added. */
  readonly subjects: readonly Subject[];
}

const tool = (name) => ({ name, description: `Runs ${name}.`, input_schema: { type: "object" } });
const [FIND, SAVE] = [tool("find"), tool("save")];
const SEARCH = { type: "web_search_20260209", name: "web_search" };
const ADVISOR = { type: "advisor_20260301", name: "advisor", model: "claude-opus-5" };
const OTHER_BETA = "context-management-2025-06-27";
const SONNET = "claude-sonnet-4-6";
const forced = (name) => ({ type: "tool", name });

const smallModel = { parameter: "model", good: SONNET, bad: "claude-haiku-4-5" };
const advisorBeta = { parameter: "betas", good: [OTHER_BETA, "advisor-tool-2026-03-01"], bad: [OTHER_BETA] };
const missingTool = { parameter: "tools", good: [FIND, SAVE], bad: [FIND] };
const extraTool = (extra) => ({ parameter: "tools", good: [FIND], bad: [FIND, extra] });

export const THEMES: readonly Theme[] = [
  { fixed: {}, subjects: [{ parameter: "model", good: "claude-opus-5", bad: "claude-3-opus-20240229" }] },
  { fixed: { tools: [SEARCH] }, subjects: [smallModel] },
  { fixed: {}, subjects: [smallModel, extraTool(SEARCH)] },
  { fixed: { model: SONNET, tools: [ADVISOR] }, subjects: [advisorBeta] },
  { fixed: { model: SONNET }, subjects: [advisorBeta, extraTool(ADVISOR)] },
  { fixed: { model: SONNET, tool_choice: forced("save") }, subjects: [missingTool] },
  {
    fixed: { model: SONNET },
    subjects: [missingTool, { parameter: "tool_choice", good: forced("find"), bad: forced("save") }],
  },
  {
    fixed: { model: "claude-fable-5-1", tools: [FIND] },
    subjects: [{ parameter: "tool_choice", good: { type: "auto" }, bad: { type: "any" } }],
  },
];
