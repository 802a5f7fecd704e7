import { expect, test } from "vitest";
import { CLASHING, folderOf, MISNAMED, read, sdkCall, toolvet, toolvetJson } from "./support";

function applied(text, edits) {
  const lines = text.split(/(?<=\n)/);
  const offset = (line, column) => lines.slice(0, line - 1).join("").length + column - 1;
  return edits
    .map((edit) => [offset(edit.line, edit.column), offset(edit.endLine, edit.endColumn), edit.text])
    .sort(([one], [other]) => other - one)
    .reduce((result, [start, end, insert]) => result.slice(0, start) + insert + result.slice(end), text);
}

const notebook = (source) => JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source }] }, null, 1);

test.each([
  ["a.json", JSON.stringify(CLASHING, null, 2)],
  ["crlf.json", JSON.stringify({ system: "日本😀", ...MISNAMED }, null, 2).replaceAll("\n", "\r\n")],
  ["a.ts", sdkCall('[{ type: "bash_20250124", name: /* 😀 */ "sh" }]')],
  ["a.ipynb", notebook(["import anthropic\n", `anthropic.Anthropic().messages.create(**${JSON.stringify(MISNAMED)})`])],
])("applying fix.edits to %s gives what --unsafe-fixes writes", (name, text) => {
  const folder = folderOf({ [name]: text });
  const [{ fix }] = toolvetJson(folder, ["check"]).findings.filter(({ severity }) => severity === "error");
  expect(new Set(fix.edits.map(({ file }) => file))).toEqual(new Set([name]));
  expect(toolvet(folder, ["check", "--unsafe-fixes"]).status).toBe(0);
  expect(applied(text, fix.edits)).toBe(read(folder, name));
});
