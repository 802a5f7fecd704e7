import { describe, expect, test } from "vitest";
import { BASH, folderOf, MISNAMED, request, toolvet } from "./support";

describe("excerpts", () => {
  function excerpt(before, after = "") {
    const text = `{"model": "claude-sonnet-5", "messages": [], "tools": [{"type": "bash_20250124",\n${before}"name": "sh"}]${after}}`;
    return toolvet(folderOf({ "a.json": text }), ["check"])
      .stdout.split("\n")
      .slice(1, 3)
      .map((line) => line.slice(6));
  }

  test("keep the carets in place after tabs, wide characters and accents", () => {
    expect(excerpt("\t/* 日本😀e\u0301 */")).toEqual([
      '    /* 日本😀e\u0301 */"name": "sh"}]}',
      `${" ".repeat(25)}^^^^`,
    ]);
  });

  test("cut a huge line around the finding", () => {
    const padding = `/* ${"x".repeat(100_000)} */`;
    const [line, carets] = excerpt(padding, padding);
    expect(line).toMatch(/^…x{1,60} \*\/"name": "sh"}]\/\* x{1,70}…$/);
    expect(carets.indexOf("^")).toBe(line.indexOf('"sh"'));
  });

  test("pass no control character on", () => {
    expect(excerpt("/*\x1b[2J\u202e*/")[0]).toBe('/*\uFFFD[2J\uFFFD*/"name": "sh"}]}');
  });
});

test("github: an annotation for each finding and failure, with users' text escaped", () => {
  const folder = folderOf({ "a,100%.json": request([{ ...BASH, name: "%0A\n::error::x" }]) });
  const { stdout } = toolvet(folder, ["check", "--format", "github", ".", "nope"]);
  const commands = stdout.split("\n").filter((line) => line.startsWith("::"));
  expect(commands).toEqual([
    "::error file=nope,title=toolvet::Not checked: it does not exist.",
    expect.stringMatching(
      /^::error file=a%2C100%25\.json,line=7,endLine=7,col=15,endColumn=32,title=toolvet wrong-tool-name::.*%250A ::error::x.*%0Ahttps:/,
    ),
  ]);
});

describe("sarif", () => {
  function sarif(files, ...paths) {
    return JSON.parse(toolvet(folderOf(files), ["check", "--format", "sarif", ...paths]).stdout);
  }

  test("has rules, places and failures", () => {
    const log = sarif({ "my app/a#1.json": MISNAMED }, ".", "nope");
    const [{ tool, results, invocations }] = log.runs;
    expect(log.version).toBe("2.1.0");
    expect(results).toMatchObject([{ ruleId: "wrong-tool-name", level: "error", relatedLocations: [{ id: 0 }] }]);
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe("wrong-tool-name");
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "my%20app/a%231.json" },
      region: { startLine: 7, startColumn: 15, endLine: 7, endColumn: 22 },
    });
    expect(invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ level: "error" }] },
    ]);
  });

  test("describes each rule as GitHub requires", () => {
    const files = { "a.json": MISNAMED, "b.py": "# toolvet-ignore missing-beta\nx = 1\n" };
    const { rules } = sarif(files).runs[0].tool.driver;
    const text = expect.stringMatching(/^.{20,1024}$/s);
    const described = { shortDescription: { text }, fullDescription: { text }, help: { text: expect.any(String) } };
    expect(rules).toMatchObject([
      { id: "wrong-tool-name", ...described, helpUri: expect.stringMatching(/^https:/) },
      { id: "unused-ignore", ...described },
    ]);
    expect(rules[0].help.markdown).toContain("```json");
  });

  test("keeps users' text from becoming a link or a placeholder", () => {
    const log = sarif({ "a.json": request([{ ...BASH, name: "[a](b){0}" }]) });
    expect(log.runs[0].results[0].message.text).toContain("\\[a\\](b){{0}}");
  });
});
