import { describe, expect, test } from "vitest";
import { checkRequest } from "../../../server/src/api";
import { alarms, fixed, inEachLanguage, json } from "../../support/check";

const tool = { name: "clock", description: "Returns the time as text.", input_schema: { type: "object" } };
const SEARCH = { type: "web_search_20250305", name: "web_search" };
const FROM_CODE = {
  tools: [
    { type: "code_execution_20260120", name: "code_execution" },
    { ...tool, allowed_callers: ["code_execution_20260120"] },
  ],
};
const ASYNC = { model: "claude-opus-5-6", tools: [tool, { type: "wait_20261101", name: "wait" }] };
const BROWSER = { tools: [{ type: "browser_toolset_20260801" }] };

const user = (...content) => ({ role: "user", content });
const claude = (...content) => ({ role: "assistant", content });
const text = (words = "Go on.") => ({ type: "text", text: words });
const call = (id, more = {}) => ({ type: "tool_use", id, name: "clock", input: {}, ...more });
const result = (id, more = {}) => ({ type: "tool_result", tool_use_id: id, content: "Noon.", ...more });
const server = (name) => ({ type: "server_tool_use", id: "srvtoolu_1", name, input: {} });
const image = { type: "image", source: { type: "url", url: "https://example.com/a.png" } };
const found = (enabled) => ({
  type: "search_result",
  source: "a",
  title: "A",
  content: [text()],
  citations: { enabled },
});
const scripted = [
  server("code_execution"),
  call("a", { caller: { type: "code_execution_20260120", tool_id: "srvtoolu_1" } }),
];
const member = call("a", { name: "screenshot", toolset_name: "browser" });
const running = result("a", { status: "running" });

function bodyOf(messages, fields = {}) {
  return { model: "claude-opus-5", max_tokens: 1024, tools: [tool], ...fields, messages: [user(text()), ...messages] };
}

function problems(body) {
  return checkRequest({ body, today: "2026-12-01" })
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ rule, path }) => `${rule} ${path}`);
}

describe("a history that the API refuses", () => {
  test.each([
    [
      "one of two calls answered",
      [claude(call("a"), call("b")), user(result("a"))],
      "unanswered-tool-call messages[1].content[1]",
    ],
    [
      "text in place of a result",
      [claude(call("a")), { role: "user", content: "Well?" }],
      "unanswered-tool-call messages[1].content[0]",
    ],
    ["a call as the last message", [claude(call("a"))], "unanswered-tool-call messages[1].content[0]"],
    ["a result without a call", [claude(text()), user(result("a"))], "orphaned-tool-result messages[2].content[0]"],
    ["a wrong id", [claude(call("a")), user(result("b"))], "orphaned-tool-result messages[2].content[0].tool_use_id"],
    ["two results", [claude(call("a")), user(result("a"), result("a"))], "orphaned-tool-result messages[2].content[1]"],
    [
      "a result for a server call",
      [claude(server("web_search"), call("a")), user(result("a"), result("srvtoolu_1"))],
      "orphaned-tool-result messages[2].content[1]",
      { tools: [tool, SEARCH] },
    ],
    [
      "two async results with no reply between",
      [claude(call("a")), user(running, result("a"))],
      "orphaned-tool-result messages[2].content[1]",
      ASYNC,
    ],
    [
      "text before a result",
      [claude(call("a")), user(text(), result("a"))],
      "misplaced-tool-result messages[2].content[1]",
    ],
    [
      "a system message before a result",
      [claude(call("a")), { role: "system", content: "Be brief." }, user(result("a"))],
      "misplaced-tool-result messages[3].content[0]",
    ],
    [
      "a result a turn late",
      [claude(call("a")), user(text()), claude(text()), user(result("a"))],
      "misplaced-tool-result messages[4].content[0]",
    ],
    ["the role tool", [claude(call("a")), { role: "tool", content: "Noon." }], "invalid-message messages[2].role"],
    ["an empty text block", [claude(text(""), call("a")), user(result("a"))], "invalid-message messages[1].content[0]"],
    ["an id with a colon", [claude(call("a:1")), user(result("a:1"))], "invalid-message messages[1].content[0].id"],
    [
      "input as text",
      [claude(call("a", { input: "{}" })), user(result("a"))],
      "invalid-message messages[1].content[0]",
    ],
    ["one id twice", [claude(call("a"), call("a")), user(result("a"))], "invalid-message messages[1].content[1]"],
    [
      "data as content",
      [claude(call("a")), user(result("a", { content: [{ hour: 12 }] }))],
      "invalid-tool-result messages[2].content[0].content",
    ],
    ["no toolset_name", [claude(member), user(result("a"))], "invalid-tool-result messages[2].content[0]", BROWSER],
    [
      "a toolset_name on another tool",
      [claude(call("a")), user(result("a", { toolset_name: "browser" }))],
      "invalid-tool-result messages[2].content[0]",
    ],
    [
      "search results beside text",
      [claude(call("a")), user(result("a", { content: [found(true), text()] }))],
      "invalid-tool-result messages[2].content[0]",
    ],
    [
      "citations for some",
      [claude(call("a")), user(result("a", { content: [found(true), found(false)] }))],
      "invalid-tool-result messages[2].content[0]",
    ],
    [
      "an image for code",
      [claude(...scripted), user(result("a", { content: [image] }))],
      "invalid-tool-result messages[2].content[0]",
      { ...FROM_CODE, container: "c" },
    ],
    ["no container", [claude(...scripted), user(result("a"))], "unfinished-turn messages[1].content[1]", FROM_CODE],
    [
      "text after a pause",
      [claude(server("web_search")), user(text())],
      "unfinished-turn messages[2].content[0]",
      { tools: [SEARCH] },
    ],
    ["a paused tool that is gone", [claude(server("web_search"))], "unfinished-turn messages[1].content[0]"],
  ])("%s", (_, messages, expected, fields = {}) => {
    expect(problems(bodyOf(messages, fields))).toEqual([expected]);
  });
});

describe("a history that only looks wrong", () => {
  test.each([
    ["calls in two messages", [claude(call("a")), claude(call("b")), user(result("b"), result("a"))]],
    ["results in two messages", [claude(call("a"), call("b")), user(result("a")), user(result("b"), text())]],
    ["a tool that is no longer declared", [claude(call("a", { name: "old" })), user(result("a"))]],
    ["a paused turn", [claude(server("web_search"))], { tools: [SEARCH] }],
    [
      "a server call beside a client call",
      [claude(server("web_search"), call("a")), user(result("a"))],
      { tools: [tool, SEARCH] },
    ],
    [
      "an earlier server call without a result",
      [claude(server("web_search")), user(text()), claude(text()), user(text())],
    ],
    ["a late async result", [claude(call("a")), user(running), claude(text()), user(result("a"))], ASYNC],
    ["a toolset's result", [claude(member), user(result("a", { toolset_name: "browser", content: [image] }))], BROWSER],
  ])("%s", (_, messages, fields = {}) => {
    expect(problems(bodyOf(messages, fields))).toEqual([]);
  });
});

describe.each(["json", "ts", "py"])("in %s", (language) => {
  test.each([
    ["unanswered-tool-call", [claude(call("a"), call("b")), user(result("a"), text())]],
    ["unanswered-tool-call", [claude(call("a")), { role: "user", content: "Well?" }]],
    ["unanswered-tool-call", [claude(call("a"))]],
    ["orphaned-tool-result", [claude(text()), user(result("a"), text())]],
    ["misplaced-tool-result", [claude(call("a")), user(text(), result("a"))]],
  ])("%s is found and repaired", (rule, messages) => {
    const source = inEachLanguage(bodyOf(messages))[language];
    expect(alarms(language, source)).toEqual([expect.stringContaining(`error ${rule}:`)]);
    expect(fixed(language, source)).toContain("Go on.");
  });
});

test("each line of JSON Lines is a history of its own", () => {
  const lines = [[claude(call("a")), user(result("a"))], [user(result("a"))]].map((one) => JSON.stringify(bodyOf(one)));
  expect(alarms("jsonl", lines.join("\n"))).toEqual([expect.stringContaining("orphaned-tool-result")]);
});

test("a saved transcript may end in a call", () => {
  expect(alarms("json", json({ ...bodyOf([claude(call("a"))]), max_tokens: undefined }))).toEqual([]);
});

test.each([
  ["earlier messages", `[...earlier, ${json(user(result("a")))}]`],
  ["results", `[${json(claude(call("a")))}, { role: "user", content: earlier }]`],
  ["an id", `[${json(claude(call("a")))}, { role: "user", content: [{ type: "tool_result", tool_use_id: earlier }] }]`],
])("%s out of sight may complete the pair", (_, messages) => {
  const source = `import Anthropic from "@anthropic-ai/sdk";
export const ask = (earlier) => new Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 9, messages: ${messages} });`;
  expect(alarms("ts", source)).toEqual([]);
});
