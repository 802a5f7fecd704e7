import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { checkRequest } from "../../server/src/api";
import { RULES } from "../../server/src/rules/registry";
import { BASH, CLEAN, DIST, MISNAMED, request } from "../cli/support";

const today = "2026-12-25";
const MESSAGES = "https://api.anthropic.com/v1/messages";
const ADVISED = request([{ type: "advisor_20260301", name: "advisor", model: "claude-opus-5" }]);
const BETA = "advisor-tool-2026-03-01";

const found = (input) =>
  checkRequest({ today, ...input }).map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);

test("gives a finding with its path, from an object, a string or bytes", () => {
  const json = JSON.stringify(MISNAMED);
  for (const body of [MISNAMED, json, `\uFEFF${json}`, new TextEncoder().encode(json)]) {
    expect(checkRequest({ body, today })).toEqual([
      {
        rule: "wrong-tool-name",
        severity: "error",
        path: "tools[0].name",
        message: expect.stringContaining("`bash`"),
        url: expect.stringMatching(/^https:/),
      },
    ]);
  }
  expect(found({ body: CLEAN })).toEqual([]);
});

test("has paths to odd keys, into batches and to the header", () => {
  expect(found({ body: request([{ ...BASH, "a.b": 1 }]) })).toEqual(['error unknown-field tools[0]["a.b"]']);
  const requests = [CLEAN, MISNAMED].map((params, index) => ({ custom_id: `${index}`, params }));
  for (const url of [undefined, `${MESSAGES}/batches`]) {
    expect(found({ body: { requests }, url })).toEqual(["error wrong-tool-name requests[1].params.tools[0].name"]);
  }
  const headers = { "anthropic-beta": "x-2030-01-01, token-efficient-tools-2025-02-19" };
  expect(found({ body: CLEAN, headers, url: MESSAGES })).toContain('hint needless-beta headers["anthropic-beta"]');
});

describe("headers", () => {
  test.each([
    [{ "Anthropic-Beta": `other,${BETA}` }],
    [{ "anthropic-beta": ["other", BETA], accept: undefined }],
    [
      [
        ["anthropic-beta", BETA],
        ["anthropic-beta", "other"],
      ],
    ],
    [new Headers({ "anthropic-beta": BETA })],
    [new Map([["anthropic-beta", BETA]])],
  ])("are read from %o", (headers) => {
    expect(found({ body: ADVISED, headers, url: new URL(MESSAGES) }).join()).not.toContain("missing-beta");
  });

  test("prove a missing beta only when they are passed", () => {
    expect(found({ body: ADVISED, headers: {} })).toEqual(["error missing-beta tools[0].type"]);
    expect(found({ body: ADVISED })).toEqual(["information missing-beta tools[0].type"]);
    expect(found({ body: { ...ADVISED, betas: [BETA] } })).toEqual([]);
    expect(found({ body: ADVISED, url: MESSAGES }).join()).not.toContain("error");
  });
});

describe("urls", () => {
  test.each([MESSAGES, "http://localhost:4010/v1/messages?beta=true", "https://proxy.example/llm", "/v1/messages"])(
    "%s is checked in full",
    (url) => {
      expect(found({ body: ADVISED, headers: {}, url })).toEqual(["error missing-beta tools[0].type"]);
    },
  );

  test.each([
    "https://api.anthropic.com/v1/files",
    "https://api.anthropic.com/v1/agents",
    "http://localhost:4010/v1/chat/completions",
    "https://bedrock-runtime.us-east-1.amazonaws.com/model/anthropic.claude-sonnet-5/converse",
  ])("%s is another endpoint", (url) => {
    expect(found({ body: MISNAMED, headers: {}, url })).toEqual([]);
  });

  test("a call with no JSON body has no findings", () => {
    for (const body of [undefined, null, new FormData(), "a=1"]) expect(found({ body, url: "/v1/files" })).toEqual([]);
  });

  test("Bedrock's shows the platform, and other vendors' models there are left alone", () => {
    const at = (model) => `https://bedrock-runtime.us-east-1.amazonaws.com/model/${encodeURIComponent(model)}/invoke`;
    const body = {
      anthropic_version: "bedrock-2023-05-31",
      messages: [],
      tools: [{ type: "web_search_20250305", name: "web_search" }],
    };
    expect(found({ body, headers: {}, url: at("us.anthropic.claude-haiku-4-5-20251001-v1:0") })).toEqual([
      "error unsupported-platform tools[0].type",
    ]);
    expect(found({ body: { messages: [], tools: [{ type: "function" }] }, url: at("mistral.large") })).toEqual([]);
  });
});

test("judges retirement by the given day", () => {
  const input = { body: { ...CLEAN, model: "claude-3-7-sonnet-20250219", tools: [] }, url: MESSAGES };
  expect(found(input)).toEqual(["error retired-model model"]);
  expect(found({ ...input, today: "2025-03-01" }).join()).not.toContain("error");
});

test("sees the data as JSON.stringify would send it", () => {
  const tool = { toJSON: () => ({ ...BASH, extra: undefined, run() {} }) };
  expect(found({ body: request([tool]) })).toEqual([]);
});

test("throws on what cannot be checked", () => {
  const cyclic = { ...CLEAN };
  cyclic.metadata = cyclic;
  expect(() => found({ body: cyclic })).toThrow(/circular/);
  expect(() => found({ body: '{"model":' })).toThrow(SyntaxError);
  expect(() => found({ body: `${"[".repeat(500)}${"]".repeat(500)}` })).toThrow(/nested more than/);
});

test("throws when a rule fails", () => {
  const spy = vi.spyOn(RULES[0], "check").mockImplementationOnce(() => {
    throw new Error("broken");
  });
  expect(() => found({ body: CLEAN })).toThrow(/broken/);
  spy.mockRestore();
});

test.each(RULES.filter(({ docs }) => typeof docs.bad !== "string"))(
  "raises $id on its bad example",
  ({ id, docs: { bad } }) => {
    expect(found("body" in bad ? bad : { body: bad }).join()).toContain(` ${id} `);
  },
);

test("the bundle holds no parser", () => {
  const marks = ["tree-sitter", "PropertyNameExpected"];
  const marksIn = (name) => marks.filter((mark) => readFileSync(join(DIST, name), "utf8").includes(mark));
  expect([marksIn("cli.bundle.js"), marksIn("api.cjs")]).toEqual([marks, []]);
});

test.each([
  ["2026-10-21", ["unsupported-sampling"]],
  ["2023-06-01", []],
])("the header of API version %s counts", (version, expected) => {
  const body = { model: "claude-sonnet-4-6", max_tokens: 9, temperature: 0.5, messages: [] };
  const headers = new Headers({ "Anthropic-Version": version });
  expect(checkRequest({ body, headers, today: "2026-12-25" }).map(({ rule }) => rule)).toEqual(expected);
});
