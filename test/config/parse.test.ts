import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../server/src/config/parse";
import { textAt } from "../../server/src/values/source";

function parse(content) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return parseConfig({ path: "/app/toolvet.json", language: "json", text });
}

function configOf(content) {
  const { config, problems } = parse(content);
  expect(problems).toEqual([]);
  return config;
}

describe("settings", () => {
  test.each(["", "// nothing yet", '\uFEFF{\r\n  /* why */ "$schema": "x",\r\n}'])("takes %j", (text) => {
    expect(configOf(text).optionsFor("a.ts", {})).toMatchObject({
      declared: { models: [], betas: [] },
      severities: {},
    });
  });

  const layered = {
    model: "claude-opus-5",
    platform: "claude_api",
    betas: ["a"],
    rules: { "legacy-tool": "error", "needless-beta": "off" },
    overrides: [
      { files: ["aws"], platform: "bedrock", rules: { "legacy-tool": "off" }, betas: [] },
      { files: ["aws/cheap/*.{py,ts}"], models: ["claude-haiku-4-5"], ignore: ["old.*"] },
    ],
  };

  test("overrides apply in order to the files that they match", () => {
    const config = configOf(layered);
    expect(config.optionsFor("a.py", {}).declared).toEqual({
      models: ["claude-opus-5"],
      platforms: ["claude_api"],
      betas: ["a"],
    });
    expect(config.optionsFor("aws/cheap/a.py", {})).toMatchObject({
      declared: { models: ["claude-haiku-4-5"], platforms: ["bedrock_mantle", "bedrock_runtime"], betas: [] },
      severities: { "legacy-tool": "off", "needless-beta": "off" },
    });
    expect(["aws/cheap/old.py", "aws/old.py"].map(config.ignores)).toEqual([true, false]);
  });

  test("flags outrank the file unless they are empty", () => {
    const { declared } = configOf(layered).optionsFor("a.py", { models: ["claude-sonnet-5"], platform: "", betas: [] });
    expect(declared).toEqual({ models: ["claude-sonnet-5"], platforms: ["claude_api"], betas: ["a"] });
  });

  test.each([
    [["old"], "src/old/a.ts", true],
    [["old/"], "old/.hidden/a.ts", true],
    [["old"], "older/a.ts", false],
    [["./old"], "old/a.ts", true],
    [["/old"], "src/old/a.ts", false],
    [["src/*.ts"], "src/deep/a.ts", false],
    [["src/**/*.ts"], "src/deep/a.ts", true],
    [["old", "!old/kept.ts"], "old/kept.ts", false],
    [["."], "src/a.ts", true],
    [["./"], "a.ts", true],
    [["app/(shop)/[id]"], "app/(shop)/[id]/route.ts", true],
  ])("ignore %j and %s: %s", (ignore, path, isIgnored) => {
    expect(configOf({ ignore }).ignores(path)).toBe(isIgnored);
  });

  test("the user's catalog entries are known to the rest of the file", () => {
    const catalog = { models: [{ id: "our-deployment" }], tools: [{ type: "bash_20270101", like: "bash_20250124" }] };
    const options = configOf({ model: "our-deployment", catalog }).optionsFor("a.ts", {});
    expect(options.catalog.tool("bash_20270101").name).toBe("bash");
  });
});

describe("problems", () => {
  test.each([
    ['{ "model" "x" }', '"x"', "This is not valid JSON: colon expected."],
    ["[]", "[]", "The configuration must be an object."],
    ["null", "null", "The configuration must be an object."],
    [{ rule: {} }, '"rule"', "There is no key `rule`. Did you mean `rules`?"],
    [{ "a/b ü%": 1 }, '"a/b ü%"', "The keys here are `$schema`"],
    ['{ "__proto__": 1 }', '"__proto__"', "There is no key `__proto__`."],
    [
      { rules: { missing_betas: "off" } },
      '"missing_betas"',
      "There is no rule `missing_betas`. Did you mean `missing-beta`?",
    ],
    [{ rules: { "missing-beta": "warn" } }, '"warn"', "must be `error`, `warning`, `information`, `hint` or `off`."],
    [{ models: "claude-opus-5" }, '"claude-opus-5"', "`models` must be a list."],
    [{ ignore: ["a", 7] }, "7", "Each entry of `ignore` must be a string."],
    [{ ignore: [""] }, '""', "must not be empty."],
    [{ models: ["claude-opus-5", "gpt-5"] }, '"gpt-5"', "`gpt-5` is not a Claude model id."],
    [{ model: "opus-5" }, '"opus-5"', "Did you mean `claude-opus-5`?"],
    [{ overrides: [{ files: ["a"], platform: "bedrok" }] }, '"bedrok"', "Did you mean `bedrock`?"],
    [{ overrides: [{}] }, "{}", "Each entry of `overrides` must have `files`."],
    [{ catalog: { models: [{ id: "m", retires: "soon" }] } }, '"soon"', "YYYY-MM-DD"],
    [{ catalog: { tools: [{ type: "a_20270101", like: "b" }] } }, '"b"', "is not a tool type"],
  ])("%j", (content, place, message) => {
    expect(parse(content).problems.map((problem) => [textAt(problem.at), problem.message])).toEqual([
      [place, expect.stringContaining(message)],
    ]);
  });

  test("one wrong key leaves the others in force", () => {
    const { config, problems } = parse({ betas: 1, rules: { "legacy-tool": "off" } });
    expect(problems).toHaveLength(1);
    expect(config.optionsFor("a.ts", {}).severities).toEqual({ "legacy-tool": "off" });
  });

  test("one wrong value leaves its neighbours in force", () => {
    const { config, problems } = parse({
      rules: { "legacy-tool": "warn", "needless-beta": "off", "no-such": "off" },
      ignore: [7, "old"],
      overrides: [
        { files: "a", betas: ["lost"] },
        { files: ["*.ts"], platform: 1, models: [1, "claude-opus-56", "claude-opus-5"] },
      ],
    });
    expect(problems.map(({ at }) => textAt(at))).toEqual([
      '"warn"',
      '"no-such"',
      "7",
      '"a"',
      "1",
      "1",
      '"claude-opus-56"',
    ]);
    expect(config.ignores("old/a.ts")).toBe(true);
    expect(config.optionsFor("a.ts", {}).severities).toEqual({ "needless-beta": "off" });
    expect(config.optionsFor("a.ts", {}).declared).toEqual({ models: ["claude-opus-5"], betas: [] });
  });

  test.each([
    ["claude-opus-56", "claude-opus-5-6"],
    ["claude-opsu-5-6", "claude-opus-5-6"],
    ["us.anthropic.claude-sonnet-46", "claude-sonnet-4-6"],
    ["claude-opus-4-9", "claude-opus-4-"],
  ])("%s is a slip, and masks no other layer", (id, intended) => {
    const { config, problems } = parse({ model: "claude-haiku-4-5", overrides: [{ files: ["*"], model: id }] });
    expect(problems).toMatchObject([
      { message: expect.stringContaining(`Did you mean \`${intended}`), isNotice: false },
    ]);
    expect(config.optionsFor("a.ts", { models: [id] }).declared.models).toEqual(["claude-haiku-4-5"]);
  });

  test.each(["claude-opus-5-7", "claude-opus-7", "claude-haiku-5-6", "claude-ballad-6"])(
    "%s may be newer, and stays in force",
    (id) => {
      const { config, problems } = parse({ model: id });
      expect(problems).toMatchObject([{ message: expect.stringContaining("newer than our data"), isNotice: true }]);
      expect(config.optionsFor("a.ts", {}).declared.models).toEqual([id]);
    },
  );

  test("endless nesting is a problem and not a crash", () => {
    expect(parse("[".repeat(100_000)).problems[0].message).toMatch(/nested/);
  });

  test("any value under any key gives a usable configuration, and problems inside the text", () => {
    const key = fc.constantFrom("rules", "ignore", "model", "models", "platform", "betas", "overrides", "catalog");
    const property = fc.property(fc.dictionary(key, fc.oneof(fc.jsonValue(), fc.array(fc.string()))), (content) => {
      const { config, problems } = parse(content);
      expect(config.optionsFor("a.ts", {}).declared.models).toBeInstanceOf(Array);
      for (const { at } of problems) expect(textAt(at)).not.toBe("");
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
