import { expect, onTestFinished, test, vi } from "vitest";
import { bestFixes, soundFixes } from "../../server/src/analysis/fixes";
import { Project } from "../../server/src/analysis/project";
import { analyse } from "../support/check";

const call = (more) =>
  `client.messages.create(model="claude-3-opus-20240229", max_tokens=9, messages=[]${more ? `, ${more}` : ""})`;
const SAMPLED = "temperature=0.5";
const LINES = ["import anthropic", "client = anthropic.Anthropic()", ...[SAMPLED, "", SAMPLED, SAMPLED, ""].map(call)];

test.each([
  ["py", LINES.join("\n")],
  ["ipynb", JSON.stringify({ nbformat: 4, cells: LINES.map((source) => ({ cell_type: "code", source })) })],
])("in a .%s file, the fixes that a new error points at are dropped after one trial", (extension, text) => {
  const { project, analysis } = analyse(extension, text);
  const retired = analysis.findings.filter(({ rule }) => rule === "retired-model");
  const alone = retired.map((finding) => soundFixes(project, analysis, finding.fixes(), finding).length > 0);
  expect(alone).toEqual([false, true, false, false, true]);

  const trials = vi.spyOn(Project.prototype, "edited");
  onTestFinished(() => trials.mockRestore());
  const best = bestFixes(project, analysis, retired);
  expect(retired.map((finding) => best.has(finding))).toEqual(alone);
  expect(trials).toHaveBeenCalledTimes(2);
});
