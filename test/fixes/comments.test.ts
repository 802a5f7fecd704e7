import { expect, test } from "vitest";
import { quickFixesIn } from "../../server/src/features/actions";
import { applyEdits } from "../../server/src/syntax/write/changes";
import { fixed } from "../support/check";
import { projectOf } from "../support/project";

const request = (lines) =>
  `{ "model": "claude-sonnet-5", "tools": [{\n${lines.map((line) => `  ${line}\n`).join("")}}] }`;
const [TYPE, NAME, STRAY] = ['"type": "bash_20250124",', '"name": "bash",', '"stray": 1,'];

test.each([
  ["the comment after it goes", [TYPE, `${STRAY} // why`, NAME], [TYPE, NAME]],
  ["the comment above it goes", [TYPE, NAME, "// why", STRAY], [TYPE, NAME]],
  ["a heading of other entries stays", [TYPE, "// settings", STRAY, NAME], [TYPE, "// settings", NAME]],
  ["an entry that is switched off stays", [TYPE, NAME, '// "old": 2,', STRAY], [TYPE, NAME, '// "old": 2,']],
])("when a field is removed, %s", (_, before, after) => {
  expect(fixed("jsonc", request(before))).toBe(request(after));
});

test("an ignore comment goes below a cell magic", () => {
  const path = "/app/main.ipynb";
  const call = 'anthropic.Anthropic().messages.create(model="claude-sonnet-5", tools=[{"type": "bash_20250124"}])';
  const cell = { path: `${path}#1`, language: "python", text: `%%time\nimport anthropic; ${call}\n` };
  const project = projectOf({});
  project.open({ path, language: "notebook", text: "", cells: [cell] });
  const offered = quickFixesIn(project, project.analyze(path), { file: cell, start: 0, end: cell.text.length }, true);
  project.close(path);
  const texts = offered.filter(({ ignores }) => ignores).map(({ edits }) => applyEdits(cell.text, edits));
  expect(texts.map((text) => text.split("\n").slice(0, 2))).toEqual([
    ["%%time", "# toolvet-ignore missing-field"],
    ["%%time", "# toolvet-ignore-file missing-field"],
  ]);
});
