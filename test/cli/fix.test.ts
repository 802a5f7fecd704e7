import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { CLASHING, COMMAND, folderOf, read, request, sdkCall, toolvet } from "./support";

const SAVED = `\uFEFF// ours\n${JSON.stringify(CLASHING, null, "\t")}`.replaceAll("\n", "\r\n");
const FIXED = SAVED.replace("code_execution_20250825", "code_execution_20260120");

test("--fix keeps comments, BOM, line ends and mode, and a second run changes nothing", () => {
  const folder = folderOf({ "a.jsonc": SAVED });
  chmodSync(`${folder}/a.jsonc`, 0o750);
  const { mode } = statSync(`${folder}/a.jsonc`);
  expect(toolvet(folder, ["check", "--fix"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Fixed 1 file\.\nNo problems/),
  });
  expect(read(folder, "a.jsonc")).toBe(FIXED);
  const { mtimeMs } = statSync(`${folder}/a.jsonc`);
  expect(toolvet(folder, ["check", "--fix"]).stdout).toMatch(/^No problems/);
  expect(statSync(`${folder}/a.jsonc`)).toMatchObject({ mode, mtimeMs });
});

test("--diff changes nothing, and Git applies what it prints", () => {
  const names = ["a.jsonc", "my app/é.json"];
  const folder = folderOf(Object.fromEntries(names.map((name) => [name, SAVED])));
  const { status, stdout } = toolvet(folder, ["check", "--diff"]);
  expect([status, read(folder, "a.jsonc")]).toEqual([1, SAVED]);
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: folder, input: stdout, stdio: "pipe" });
  expect(names.map((name) => read(folder, name))).toEqual([FIXED, FIXED]);
  expect(toolvet(folder, ["check", "--diff"])).toMatchObject({ status: 0, stdout: "" });
});

test("a fix that needs other changes waits for --unsafe-fixes", () => {
  const computer = { type: "computer_20251124", name: "computer", display_width_px: 800, display_height_px: 600 };
  const folder = folderOf({ "a.json": request([computer], { model: "claude-opus-5-6" }) });
  expect(toolvet(folder, ["check", "--fix"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Fix with --unsafe-fixes"),
  });
  expect(toolvet(folder, ["check", "--diff"])).toMatchObject({ status: 1, stdout: "" });
  expect(toolvet(folder, ["check", "--fix", "--unsafe-fixes"]).status).toBe(0);
  expect(read(folder, "a.json")).toContain("computer_toolset_20260801");
});

test("an imported constant is fixed only when its file is among those checked", () => {
  const [search, execution] = CLASHING.tools.map((tool) => JSON.stringify(tool));
  const folder = folderOf({
    "tools.ts": `export const execution = ${execution};\n`,
    "main.ts": sdkCall(`[${search}, execution]`, { imports: 'import { execution } from "./tools";' }),
  });
  expect(toolvet(folder, ["check", "--unsafe-fixes", "main.ts"]).stderr).toBe("");
  expect(read(folder, "tools.ts")).toContain("code_execution_20250825");
  const whole = folderOf({
    "tools.ts": read(folder, "tools.ts"),
    "main.ts": sdkCall(`[${search}, execution]`, { imports: 'import { execution } from "./tools";' }),
  });
  expect(toolvet(whole, ["check", "--unsafe-fixes"]).status).toBe(0);
  expect(read(whole, "tools.ts")).toContain("code_execution_20260120");
});

test("a file that is not valid UTF-8 is checked but not written", () => {
  const bytes = Buffer.from(`// café\n${JSON.stringify(CLASHING)}`, "latin1");
  const folder = folderOf({ "a.jsonc": bytes });
  expect(toolvet(folder, ["check", "--fix"])).toEqual({
    status: 2,
    stdout: expect.stringContaining("tool-conflict"),
    stderr: "a.jsonc: Not changed: it is not valid UTF-8.\n",
  });
  expect(readFileSync(`${folder}/a.jsonc`)).toEqual(bytes);
});

test("nothing is written under a wrong toolvet.json", () => {
  const folder = folderOf({ "a.jsonc": SAVED, "toolvet.json": { ignored: ["a.jsonc"] } });
  expect([toolvet(folder, ["check", "--fix"]).status, read(folder, "a.jsonc")]).toEqual([2, SAVED]);
});

test.skipIf(process.platform === "win32")(
  "a write that is cut short leaves the file as it was, and fails the run",
  () => {
    const text = SAVED + "\n// filler".repeat(4000);
    const folder = folderOf({ "a.jsonc": text });
    const limited = ["-c", 'ulimit -f 8 && exec "$@"', "sh", process.execPath, ...COMMAND, "check", "--fix"];
    const { status, stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot be written (file too large)")]);
    expect([readdirSync(folder), read(folder, "a.jsonc")]).toEqual([["a.jsonc"], text]);
  },
);

test("a link's target outside the given paths is not changed", () => {
  const folder = folderOf({ "other/a.jsonc": SAVED, "app/b.txt": "" });
  symlinkSync("../other/a.jsonc", `${folder}/app/a.jsonc`);
  expect(toolvet(folder, ["check", "--fix", "app"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("outside the given paths"),
  });
  expect(read(folder, "other/a.jsonc")).toBe(SAVED);
});
