import { describe, expect, test } from "vitest";
import { BASH, CLEAN, folderOf, MISNAMED, request, sdkCall, toolvet, toolvetJson } from "./support";

const OLD_COMPUTER = { type: "computer_20250124", name: "computer", display_width_px: 800, display_height_px: 600 };

test("shows the place, the rule, an excerpt, the other party, the fix and the link", () => {
  const { status, stdout } = toolvet(folderOf({ "src/a.json": MISNAMED }), ["check"]);
  expect(status).toBe(1);
  expect(stdout.split("\n")).toEqual([
    expect.stringMatching(/^src\/a\.json:7:15: error wrong-tool-name: `bash_20250124` must/),
    '  7 |       "name": "shell"',
    "    |               ^^^^^^^",
    expect.stringMatching(/^ {4}= src\/a\.json:6:15: /),
    expect.stringMatching(/^ {4}= Fix with --.*`bash`/),
    expect.stringMatching(/^ {4}= https:\/\//),
    "",
    "Found 1 error.",
    "Read 1 file and saw 1 request to Claude.",
    "",
  ]);
});

test("JSON has positions from 1, whatever the line ends and BOM", () => {
  const text = JSON.stringify(MISNAMED, null, 2);
  const { findings, summary } = toolvetJson(
    folderOf({ "a.json": text, "b.json": `\uFEFF${text.replaceAll("\n", "\r\n")}` }),
    ["check"],
  );
  const finding = { line: 7, column: 15, endLine: 7, endColumn: 22, rule: "wrong-tool-name", severity: "error" };
  expect(findings).toMatchObject([
    { file: "a.json", ...finding },
    { file: "b.json", ...finding },
  ]);
  expect(summary).toMatchObject({ errors: 2, files: 2, requests: 2, modelsUnknown: 0 });
});

test("the summary tells a clean run from one that understood nothing", () => {
  const clean = toolvet(folderOf({ "a.json": CLEAN }), ["check"]);
  expect(clean).toEqual({
    status: 0,
    stderr: "",
    stdout: "No problems found.\nRead 1 file and saw 1 request to Claude.\n",
  });
  const nothing = toolvet(folderOf({ "a.ts": "export {};", "tests/a.json": MISNAMED }), ["check"]);
  expect(nothing.stdout).toMatch(/^Nothing to report\.\nRead 1 file and saw no request to Claude\.\nSkipped 1 file /);
  expect(toolvet(folderOf({ "a.json": [BASH] }), ["check"]).stdout).toContain("The model of 1 request is unknown.");
});

test("--all includes tests", () => {
  expect(toolvet(folderOf({ "tests/a.json": MISNAMED }), ["check", "--all"]).status).toBe(1);
});

test("--fail-on sets the threshold", () => {
  const folder = folderOf({ "a.json": MISNAMED, "toolvet.json": { rules: { "wrong-tool-name": "warning" } } });
  const statuses = ["error", "warning", "hint"].map((least) => toolvet(folder, ["check", "--fail-on", least]).status);
  expect(statuses).toEqual([0, 1, 1]);
});

describe("declarations", () => {
  const rules = (folder, ...flags) => toolvetJson(folder, ["check", ...flags]).findings.map(({ rule }) => rule);

  test("--model is repeatable, takes a list and outranks toolvet.json", () => {
    const folder = folderOf({ "a.json": [OLD_COMPUTER], "toolvet.json": { model: "claude-haiku-4-5" } });
    expect(rules(folder)).not.toContain("unsupported-model");
    expect(rules(folder, "--model", "claude-haiku-4-5,claude-opus-5-6")).toContain("unsupported-model");
    expect(rules(folder, "--model", "claude-opus-5-6", "--model", "claude-haiku-4-5")).toContain("unsupported-model");
  });

  test("--beta meets a need", () => {
    const folder = folderOf({ "a.json": request([OLD_COMPUTER], { model: "claude-haiku-4-5", betas: [] }) });
    expect(rules(folder)).toContain("missing-beta");
    expect(rules(folder, "--beta", "computer-use-2025-01-24")).not.toContain("missing-beta");
  });

  test("--platform brings its own limits", () => {
    const folder = folderOf({ "a.json": [{ type: "web_search_20250305", name: "web_search" }] });
    expect(rules(folder)).toEqual([]);
    expect(rules(folder, "--platform", "bedrock")).toEqual(["unsupported-platform"]);
  });

  test("--model knows the models of a toolvet.json below the working folder", () => {
    const catalog = { models: [{ id: "ours", refuses: [BASH.type] }] };
    expect(rules(folderOf({ "app/a.json": [BASH], "app/toolvet.json": { catalog } }), "--model", "ours")).toEqual([
      "unsupported-model",
    ]);
  });
});

describe("stdin", () => {
  const input = JSON.stringify(MISNAMED);

  test("is JSON without a name", () => {
    expect(toolvetJson(folderOf(), ["check", "-"], { input }).findings).toMatchObject([{ file: "<stdin>" }]);
  });

  test("takes its language and configuration from its name", () => {
    const folder = folderOf({ "app/toolvet.json": { rules: { "wrong-tool-name": "hint" } } });
    const result = toolvetJson(folder, ["check", "-", "--stdin-filename", "app/a.ts"], {
      input: sdkCall(JSON.stringify(MISNAMED.tools)),
    });
    expect(result).toMatchObject({ status: 0, findings: [{ file: "app/a.ts", line: 3, severity: "hint" }] });
  });
});

test("a mistake in an imported constant is told once and where it is written, whichever file is checked", () => {
  const folder = folderOf({
    "tools.ts": `export const tools = ${JSON.stringify(MISNAMED.tools)};`,
    "main.ts": sdkCall("tools", { imports: 'import { tools } from "./tools";' }),
  });
  expect(toolvetJson(folder, ["check"]).findings).toMatchObject([{ file: "tools.ts", rule: "wrong-tool-name" }]);
  expect(toolvetJson(folder, ["check", "main.ts"]).findings).toEqual(toolvetJson(folder, ["check"]).findings);
  expect(toolvetJson(folder, ["check", "tools.ts"]).findings).toEqual(toolvetJson(folder, ["check"]).findings);
});

test("a finding in a notebook is placed in the .ipynb file", () => {
  const source = [
    "import anthropic\n",
    `anthropic.Anthropic().messages.create(model="claude-sonnet-5", max_tokens=9, messages=[],\n`,
    "  tools=[{'type': 'bash_20250124', 'name': 'shell'}])",
  ];
  const folder = folderOf({ "a.ipynb": { cells: [{ cell_type: "code", source }], nbformat: 4 } });
  expect(toolvetJson(folder, ["check"]).findings).toMatchObject([{ file: "a.ipynb", line: 8, column: 53 }]);
});

describe("exit status 2", () => {
  test("a missing path outranks findings, and the other files are checked", () => {
    const { status, stdout, stderr } = toolvet(folderOf({ "a.json": MISNAMED }), ["check", "nope", "a.json"]);
    expect([status, stderr]).toEqual([2, "nope: Not checked: it does not exist.\n"]);
    expect(stdout).toContain("wrong-tool-name");
  });

  test("a wrong toolvet.json is shown with its place", () => {
    const folder = folderOf({ "a.json": CLEAN, "toolvet.json": { rules: { "legacy-tools": "off" } } });
    const { status, stdout, stderr } = toolvet(folder, ["check", "a.json"]);
    expect([status, stderr]).toEqual([
      2,
      "toolvet.json:3:5: There is no rule `legacy-tools`. Did you mean `legacy-tool`?\n",
    ]);
    expect(stdout).not.toContain("No problems");
  });

  test.each([
    ["check --model gpt-5", "`gpt-5` is not a Claude model id"],
    ["check --platform vertx", "Did you mean `vertex`?"],
    ["check --format xml", "Allowed choices are"],
    ["check --stdin-filename a.ts", "needs - as a path"],
    ["check - --stdin-filename a.rb", "a.rb"],
    ["check - --fix", "stdin"],
    ["chek", "Did you mean check?"],
  ])("toolvet %s", (line, message) => {
    expect(toolvet(folderOf(), line.split(" "))).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("--help and --version succeed", () => {
  expect(toolvet(folderOf(), ["check", "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--fail-on"),
  });
  expect(toolvet(folderOf(), ["--version"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+/),
  });
});
