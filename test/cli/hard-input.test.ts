import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import {
  CLASHING,
  COMMAND,
  copyDist,
  customTools,
  folderOf,
  MISNAMED,
  read,
  request,
  toolvet,
  toolvetJson,
} from "./support";

const isWindows = process.platform === "win32";
const CAPPED = { node: ["--max-old-space-size=512"] };

function errorsIn({ findings }) {
  return findings.filter(({ severity }) => severity === "error").map(({ file, rule }) => `${file} ${rule}`);
}

test("a binary file is skipped in a folder and refused when named", () => {
  const folder = folderOf({ "video.ts": Buffer.from([0x47, 0, 0xff, 0x10]) });
  expect(toolvetJson(folder, ["check"])).toMatchObject({ status: 0, summary: { files: 0, skipped: 1 } });
  expect(toolvet(folder, ["check", "video.ts"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("binary"),
  });
});

test("a request saved as UTF-16 does not pass as clean", () => {
  const folder = folderOf({ "a.json": Buffer.from(`\uFEFF${JSON.stringify(MISNAMED)}`, "utf16le") });
  expect(toolvet(folder, ["check"])).toMatchObject({ status: 2, stderr: expect.stringMatching(/^a\.json: .*UTF-16/) });
});

test.skipIf(isWindows)("a loop of links ends", () => {
  const folder = folderOf({ "app/a.json": MISNAMED });
  symlinkSync("..", `${folder}/app/up`);
  symlinkSync("self.json", `${folder}/self.json`);
  expect(errorsIn(toolvetJson(folder, ["check"]))).toEqual(["app/a.json wrong-tool-name"]);
});

test.skipIf(isWindows)("what cannot be read or written is named, and the rest is checked", () => {
  const folder = folderOf({ "app/closed/a.json": "", "app/secret.json": "", "app/fixed.json": CLASHING });
  // Root may read anything, so the CLI then runs as nobody, from a copy that nobody can reach.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  copyDist(folder);
  const modes = { ".": 0o755, app: 0o777, "app/closed": 0, "app/secret.json": 0, "app/fixed.json": 0o444 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(`${folder}/${name}`, mode);
  onTestFinished(() => chmodSync(`${folder}/app/closed`, 0o755));
  const { status, stdout, stderr } = toolvet(`${folder}/app`, ["check", "--fix"], {
    ...user,
    command: [`${folder}/dist/cli.js`],
  });
  expect(stderr.split("\n")).toEqual([
    "closed: Not checked: it cannot be read (permission denied).",
    "secret.json: Not checked: it cannot be read (permission denied).",
    "fixed.json: Not changed: it cannot be written (permission denied).",
    "",
  ]);
  expect([status, stdout]).toEqual([2, expect.stringContaining("tool-conflict")]);
});

test("a closed pipe ends the run quietly, with the status of its findings", async () => {
  const cwd = folderOf({ "a.jsonl": `${JSON.stringify(MISNAMED)}\n`.repeat(1000) });
  const child = spawn(process.execPath, [...COMMAND, "check"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [1, null]]);
});

test("an oversized file fails the run only if it shows a sign of Claude", () => {
  const folder = folderOf({ "ours.json": '{"model": "claude-opus-5"', "dump.json": "[", "a.json": MISNAMED });
  for (const name of ["ours.json", "dump.json"]) truncateSync(`${folder}/${name}`, 32 * 1024 * 1024 + 1);
  const result = toolvetJson(folder, ["check"], CAPPED);
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^ours\.json: Not checked: it is over the limit of 32 MB; .*max-old-space-size.*\n$/),
    summary: { skipped: 1 },
  });
  expect(errorsIn(result)).toEqual(["a.json wrong-tool-name"]);
});

test.each(["json", "ts", "py"])("deep nesting in %s is refused with the limit", (extension) => {
  const nested = `{"model": "claude-opus-5", "tools": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const text = extension === "json" ? nested : `body = ${nested}`;
  const result = toolvetJson(folderOf({ [`deep.${extension}`]: text, "z.json": MISNAMED }), ["check"], CAPPED);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^deep\.\w+: .*nested more than \d+/) });
  expect(errorsIn(result)).toEqual(["z.json wrong-tool-name"]);
});

test("a request with a 20 MB image is checked and fixed", () => {
  const source = { type: "base64", media_type: "image/png", data: "QUJD".repeat(5 * 1024 * 1024) };
  const body = JSON.stringify({ ...CLASHING, messages: [{ role: "user", content: [{ type: "image", source }] }] });
  const folder = folderOf({ "a.json": body });
  const { status, stdout } = toolvet(folder, ["check"], CAPPED);
  expect([status, stdout.length < 2000]).toEqual([1, true]);
  expect(toolvet(folder, ["check", "--fix"], CAPPED).status).toBe(0);
  expect(read(folder, "a.json") === body.replace("20250825", "20260120")).toBe(true);
});

test("10,000 tools are checked, also with a mistake in each", () => {
  const tools = customTools(9999);
  const folder = folderOf({
    "one.json": request([...tools, ...MISNAMED.tools]),
    "each.json": request(tools.map((tool) => ({ ...tool, name: `app.${tool.name}` }))),
  });
  expect(errorsIn(toolvetJson(folder, ["check", "one.json"], CAPPED))).toEqual(["one.json wrong-tool-name"]);
  expect(errorsIn(toolvetJson(folder, ["check", "each.json"], CAPPED))).toHaveLength(9999);
});
