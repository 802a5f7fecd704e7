import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLEAN, folderOf, MISNAMED, toolvet } from "./support";

/** The settings in the manual, so that the recipe itself is what runs. */
const [recipe] = JSON.parse(/```json\n(\{\n {2}"hooks".*?)```/s.exec(readFileSync("docs/ci.md", "utf8"))[1]).hooks
  .PostToolUse;
const args = recipe.hooks[0].command.replace(/^npx --no toolvet /, "").split(" ");

function afterEdit(folder, tool_name, tool_input, ...flags) {
  expect(tool_name).toMatch(new RegExp(`^(?:${recipe.matcher})$`));
  const input = JSON.stringify({ hook_event_name: "PostToolUse", cwd: folder, tool_name, tool_input });
  return toolvet(folder, [...args, ...flags], { input });
}

test("tells the agent what is wrong with the file that it wrote, and with no other", () => {
  const folder = folderOf({ "my app/a.json": MISNAMED, "b.json": MISNAMED });
  const { status, stdout, stderr } = afterEdit(folder, "Write", { file_path: join(folder, "my app/a.json") });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^my app\/a\.json:7:15: error wrong-tool-name: .*Fix with .*toolvet explain/s);
  expect(stderr).not.toContain("b.json");
});

test("reads a notebook's path", () => {
  const source = readFileSync("test/editor/workspace/request.ipynb", "utf8");
  const { stderr } = afterEdit(folderOf({ "a.ipynb": source }), "NotebookEdit", { notebook_path: "a.ipynb" });
  expect(stderr).toContain("wrong-tool-name");
});

test.each(["clean.json", "README.md", "main.go", "ignored.json"])("is silent on %s", (file_path) => {
  const folder = folderOf({
    "clean.json": CLEAN,
    "README.md": "claude-2",
    "main.go": "",
    "ignored.json": MISNAMED,
    "toolvet.json": { ignore: ["ignored.json"] },
  });
  expect(afterEdit(folder, "Edit", { file_path })).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("leaves out what a baseline covers", () => {
  const folder = folderOf({ "a.json": MISNAMED });
  toolvet(folder, ["check", "--write-baseline", "known.json"]);
  expect(afterEdit(folder, "Edit", { file_path: "a.json" }, "--baseline", "known.json").status).toBe(0);
});

test("says what it expects on stdin", () => {
  expect(toolvet(folderOf(), args, { input: "" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("JSON"),
  });
});
