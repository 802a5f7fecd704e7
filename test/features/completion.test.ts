import { describe, expect, onTestFinished, test, vi } from "vitest";
import { completionsAt } from "../../server/src/features/completion";
import { alarms } from "../support/check";
import { accepted, atCursor, completions, labels } from "../support/cursor";

const ts = (tools, model = "claude-opus-5", rest = "") =>
  `import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\nawait client.beta.messages.create({ model: "${model}", max_tokens: 9, ${rest}tools: [${tools}], messages: [] });\nconsole.log("done");\n`;
const py = (tools, model = "claude-opus-5") =>
  `import anthropic\nclient = anthropic.Anthropic()\nclient.beta.messages.create(model="${model}", max_tokens=9, tools=[${tools}], messages=[])\nprint("done")\n`;
const body = (tools, model = "claude-opus-5") =>
  `{\n  "model": "${model}",\n  "max_tokens": 9,\n  "tools": [${tools}],\n  "messages": []\n}\n`;
const curl = (tools) =>
  `curl https://api.anthropic.com/v1/messages \\\n  -H "x-api-key: $KEY" \\\n  -d '${body(tools)}'\n`;
const LANGUAGES = { json: body, ts, py, sh: curl };

describe.each(Object.entries(LANGUAGES))("in %s", (extension, request) => {
  test.each([
    ["an empty string", '{"type": "$0"}'],
    ["a begun string", '{"type": "web_se$0"}'],
    ["the middle of a type", '{"type": "web_$0fetch_20250910"}'],
    ["an unclosed string", '{"type": "web_se$0}'],
    ["a value not yet begun", '{"type": $0}'],
    ["a word without quotes", '{"type": web_se$0}'],
  ])("a type in %s brings its name", (_, entry) => {
    expect(accepted(extension, request(entry), "web_search_20260209")).toBe(
      request('{"type": "web_search_20260209", "name": "web_search"}'),
    );
  });

  test("a type brings its required fields and its beta", () => {
    const text = accepted(extension, request('{"type": "$0"}'), "computer_20251124");
    expect(text).toMatch(/"name": "computer", "display_width_px": \d+, "display_height_px": \d+/);
    expect(text.includes("computer-use-2025-11-24")).toBe(extension !== "json");
    expect(alarms(extension, text)).toEqual([]);
  });

  test("another type changes the name with it", () => {
    expect(accepted(extension, request('{"type": "$0bash_20250124", "name": "bash"}'), "memory_20250818")).toBe(
      request('{"type": "memory_20250818", "name": "memory"}'),
    );
  });

  test.each(["computer_2025$01124", "computer_$0"])("another version at %s takes the old fields away", (type) => {
    const entry = `{"type": "${type}", "name": "computer", "display_width_px": 9, "display_height_px": 9, "cache_control": null}`;
    expect(accepted(extension, request(entry), "computer_toolset_20260801")).toBe(
      request('{"type": "computer_toolset_20260801", "cache_control": null}'),
    );
  });

  test.each([
    '{"type": "web_search_20250305", "name": "web_search"}',
    '{"type": "code_execution_20250825", "name": "code_execution"}',
    '{"type": "web_fetch_20260209", "name": "web_fetch"}',
    '{"type": "computer_toolset_20260801"}, {"name": "bash", "input_schema": {"type": "object"}}',
  ])("beside %s, just the types that would conflict are marked, and they come late", (others) => {
    const text = request(`${others}, {"type": "$0"}`);
    const offered = completions(extension, text).filter(({ mark = "clashes" }) => mark.startsWith("clashes"));
    const conflicts = offered.map(({ label }) =>
      alarms(extension, accepted(extension, text, label))
        .join()
        .includes("tool-conflict"),
    );
    expect(conflicts).toEqual(offered.map(({ mark }) => mark !== undefined));
    expect(conflicts).toEqual(conflicts.toSorted());
    expect(conflicts).toContain(true);
  });

  test("the key `type` leads on to the list of types", () => {
    expect(completions(extension, request('{"$0"}'))[0]).toMatchObject({ label: "type", opensList: true });
  });

  test("a whole tool is offered in the list", () => {
    const text = accepted(extension, request("$0"), "advisor_20260301");
    expect(text).toMatch(/\{ ?"?type"?: "advisor_20260301", "?name"?: "advisor", "?model"?: "claude-[\w-]+" ?\}/);
    expect(text).not.toContain("\uE000");
  });

  test.each(['"$0"', '"max$0"', '"max$0', "max$0"])("the fields of the version are offered at %s", (key) => {
    const text = request(`{"type": "web_fetch_20250910", "name": "web_fetch", ${key}}`);
    expect(labels(extension, text)).toContain("max_content_tokens");
    expect(labels(extension, text)).not.toContain("use_cache");
    expect(labels(extension, text)).not.toContain("name");
    expect(accepted(extension, text, "max_uses")).toMatch(/"name": "web_fetch", "?max_uses"?: \d+\}/);
  });

  test("callers that are not yet listed are offered", () => {
    const text = request('{"type": "bash_20250124", "name": "bash", "allowed_callers": ["direct", "$0"]}');
    expect(labels(extension, text)).toEqual([
      "code_execution_20260120",
      "code_execution_20260521",
      "code_execution_20250825",
    ]);
  });

  test("a caller brings its quotes", () => {
    const tool = (caller) => request(`{"type": "bash_20250124", "name": "bash", "allowed_callers": [${caller}]}`);
    expect(accepted(extension, tool("$0"), "direct")).toBe(tool('"direct"'));
  });

  test("a tool on a new line brings the comma that the one before it lacks", () => {
    const text = accepted(extension, request('{"type": "bash_20250124", "name": "bash"}\n$0'), "memory_20250818");
    expect(text).toContain('"bash"},\n{"type": "memory_20250818"');
  });

  test("properties and enum values are offered inside an example", () => {
    const tool = (example) =>
      `{"name": "f", "input_schema": {"type": "object", "properties": {"unit": {"enum": ["c", "f"]}}}, "input_examples": [${example}]}`;
    expect(accepted(extension, request(tool('{"$0"}')), "unit")).toBe(request(tool('{"unit": "c"}')));
    expect(completions(extension, request(tool('{"unit": "$0"}'))).map(({ edit }) => edit.text)).toEqual([
      '"c"',
      '"f"',
    ]);
  });

  test.each([
    '{"name": "f", "description": "$0", "input_schema": {"type": "object"}}',
    '{"name": "f", "input_schema": {"type": "$0"}}',
    '{"name": "f", "input_schema": {"type": $0}}',
    '{"type": "bash_20250124", "name": "bash" $0}',
    '{"name": "f", "input_schema": {"type": "object", "properties": {"a": {"type": "$0"}}}}',
  ])("nothing is offered in %s", (tool) => {
    expect(labels(extension, request(tool))).toEqual([]);
  });
});

describe("half-typed code", () => {
  test.each([
    ["json", '{"model": "claude-opus-5", "tools": [{"type": "web_se$0'],
    [
      "json",
      '{\n  "model": "claude-opus-5",\n  "max_tokens": 9,\n  "tools": [\n    { "type": "web_se$0\n  ],\n  "messages": []\n}',
    ],
    ["ts", 'client.messages.create({ model: "claude-opus-5", tools: [{ type: "web_se$0'],
    [
      "ts",
      'function f() {\n  client.messages.create({ model: "claude-opus-5", tools: [{ type: "web_se$0\n}\nconst later = /[(]/; // )\n',
    ],
    ["ts", "client.messages.create({\n  model: 'claude-opus-5',\n  tools: [\n    { type: 'web_se$0\n  ],\n});\n"],
    ["py", 'client.messages.create(model="claude-opus-5", tools=[{"type": "web_se$0'],
    ["py", 'def f():\n    client.messages.create(model="claude-opus-5", tools=[{"type": "web_se$0\n\nprint(1)\n'],
  ])("%s: %s", (extension, text) => {
    expect(accepted(extension, text, "web_search_20250305")).toMatch(
      /web_search_20250305["'],\s+"?name"?: ["']web_search["']/,
    );
  });

  test("a first key in Python, where it would make a set", () => {
    expect(labels("py", py('\n{"ty$0\n'))).toContain("type");
  });

  test("a regular expression further up opens no comment", () => {
    expect(labels("ts", `const glob = /a\\/*/;\n${ts('{ type: "$0" }')}`)).toContain("bash_20250124");
  });

  test("a cast stays with its type", () => {
    expect(accepted("ts", ts('{ type: "$0" as const }'), "bash_20250124")).toBe(
      ts('{ type: "bash_20250124" as const, name: "bash" as const }'),
    );
  });

  test("a tool gets its comma although a comment stands before the next", () => {
    const text = ts('\n$0\n// The shell.\n{ type: "bash_20250124", name: "bash" }');
    expect(accepted("ts", text, "memory_20250818")).toContain('name: "memory" },\n//');
  });

  test.each(["console.$0", "let total = 1 -$0", "const sum = add(first$0"])("%s costs no further analysis", (line) => {
    const { project, analysis, point } = atCursor("ts", `${ts("")}${"step();\n".repeat(100)}${line}`);
    const edited = vi.spyOn(project, "edited");
    onTestFinished(() => edited.mockRestore());
    expect(analysis.syntaxErrors).not.toEqual([]);
    expect(completionsAt(project, analysis, point)).toEqual([]);
    expect(edited).not.toHaveBeenCalled();
  });

  test("the beta is added although the string is unclosed", () => {
    expect(accepted("ts", ts('{ type: "adv$0 }'), "advisor_20260301")).toContain(
      'messages: [], betas: ["advisor-tool-2026-03-01"] })',
    );
  });
});

describe("order and marks", () => {
  const of = (model, family) =>
    completions("json", body('{"type": "$0"}', model)).filter(({ label }) => label.startsWith(family));

  test("what the model takes comes first, and the rest is marked", () => {
    expect(of("claude-sonnet-4-6", "computer").map(({ label, isUnsuitable }) => [label, isUnsuitable])[0]).toEqual([
      "computer_20251124",
      false,
    ]);
    expect(of("claude-sonnet-4-6", "computer_toolset")[0].mark).toBe("not for Claude Sonnet 4.6");
    expect(of("claude-opus-5-6", "computer")[0].label).toBe("computer_toolset_20260801");
  });

  test("all thirty types are offered, each with what it adds", () => {
    expect(of("claude-opus-5", "").filter(({ detail }) => detail)).toHaveLength(30);
  });

  test("a type's details give its header and its docs", () => {
    expect(of("claude-opus-5", "advisor")[0].documentation).toMatch(/^Header `advisor-tool-2026-03-01` · .*\[Docs\]/);
  });

  test("a filtering web tool on Haiku 4.5 comes with direct calls", () => {
    expect(alarms("json", accepted("json", body('{"type": "$0"}', "claude-haiku-4-5"), "web_search_20260209"))).toEqual(
      [],
    );
  });

  test("an entry on several lines stays so", () => {
    expect(accepted("ts", ts('{\n    type: "$0",\n  }'), "bash_20250124")).toBe(
      ts('{\n    type: "bash_20250124",\n    name: "bash",\n  }'),
    );
  });
});

describe("betas and models", () => {
  const advisor = '{ type: "advisor_20260301", name: "advisor", model: "claude-opus-5" }';

  test("the beta that the request needs comes first", () => {
    expect(labels("ts", ts(advisor, "claude-opus-5", 'betas: ["$0"], '))[0]).toBe("advisor-tool-2026-03-01");
  });

  test.each([
    [
      "ts",
      'fetch(url, { headers: { "anthropic-beta": "a-b, comp$0" } });',
      'fetch(url, { headers: { "anthropic-beta": "a-b, compact-2026-01-12" } });',
    ],
    ["sh", 'curl -H "anthropic-beta: $0" x', 'curl -H "anthropic-beta: compact-2026-01-12" x'],
    ["sh", "curl -H 'anthropic-beta: $0' x", "curl -H 'anthropic-beta: compact-2026-01-12' x"],
    ["py", 'import anthropic\nBETAS = ["comp$0]', 'import anthropic\nBETAS = ["compact-2026-01-12"]'],
  ])("%s: %s", (extension, text, expected) => {
    expect(accepted(extension, text, "compact-2026-01-12")).toBe(expected);
  });

  test("current models are offered, newest first", () => {
    const offered = labels("ts", ts("", "$0"));
    expect(offered[0]).toBe("claude-opus-5-6");
    expect(offered.join()).not.toContain("claude-3");
  });

  test("Bedrock's ids keep the typed region", () => {
    const text = 'import anthropic\nanthropic.AnthropicBedrock().messages.create(model="eu.$0", max_tokens=9)';
    expect(labels("py", text)).toContain("eu.anthropic.claude-sonnet-4-6");
  });

  test("advisors that the executor refuses come last", () => {
    const offered = completions("ts", ts(advisor.replace("claude-opus-5", "$0")));
    expect(offered.at(-1).mark).toBe("cannot advise Claude Opus 5");
  });
});

describe("beyond a request in sight", () => {
  test("a list named tools in a file about Claude", () => {
    expect(
      labels("ts", 'import Anthropic from "@anthropic-ai/sdk";\nexport const tools = [{ type: "$0" }];'),
    ).toContain("bash_20250124");
  });

  test("a file named as a tool list", () => {
    expect(labels("json", '[{"type": "$0"}]', { name: "my.claude-tools.json" })).toContain("bash_20250124");
  });

  test("the AI SDK's factories", () => {
    const text = 'import { anthropic } from "@ai-sdk/anthropic";\nconst tool = anthropic.tools.$0;';
    expect(accepted("ts", text, "computer_20251124")).toMatch(
      /computer_20251124\(\{ display\w+Px: \d+, display\w+Px: \d+ \}\);$/,
    );
  });

  test.each([
    [
      "ts",
      'import { createAnthropic } from "@ai-sdk/anthropic";\nconst ai = createAnthropic();\nai.tools.$0',
      "bash_20250124",
    ],
    ["ts", 'import { tools as builtIn } from "@langchain/anthropic";\nbuiltIn.$0', "bash_20250124"],
    ["py", 'from langchain_anthropic import ChatAnthropic\nChatAnthropic(model="$0")', "claude-opus-5"],
  ])("%s: %s", (extension, text, label) => {
    expect(labels(extension, text)).toContain(label);
  });

  test("a tool that stands alone", () => {
    expect(accepted("py", "import anthropic\nSHELL_TOOL = {\n  'type': '$0',\n}", "bash_20250124")).toContain(
      "{\n  'type': 'bash_20250124',\n  'name': 'bash',\n}",
    );
  });

  test("LangChain's factories", () => {
    expect(labels("ts", 'import { tools } from "@langchain/anthropic";\nconst tool = tools.$0')).toContain(
      "toolSearchBM25_20251119",
    );
  });

  test.each([
    ["ts", 'const shape = { type: "$0" }; // not about claude'],
    ["ts", 'import "@anthropic-ai/sdk";\nopenai.responses.create({ model: "gpt-5", tools: [{ type: "$0" }] });'],
    ["ts", ts("").replace("messages: []", 'messages: [{ role: "user", content: [{ type: "text$0" }] }]')],
    ["ts", ts('\n// { type: "$0" }\n')],
    ["json", '{"tools": [{"type": "$0"}]}'],
    ["ts", 'import "@anthropic-ai/sdk";\nconst delta = { type: "text_$0" };'],
    ["py", py("").replace('"done"', '"$0"')],
  ])("nothing in an unrelated string: %s %s", (extension, text) => {
    expect(labels(extension, text)).toEqual([]);
  });
});

describe("another version in an entry with a beta", () => {
  const entry = (type) => `{ type: "${type}", name: "computer", display_width_px: 9, display_height_px: 9 }`;
  const OLD = 'betas: ["files-api-2025-04-14", "computer-use-2025-01-24"], ';

  test.each([
    ["computer_20251124", '["files-api-2025-04-14", "computer-use-2025-11-24"]'],
    ["computer_toolset_20260801", '["files-api-2025-04-14"]'],
  ])("%s leaves %s", (label, betas) => {
    for (const typed of ["computer_$020250124", "comp$0"])
      expect(accepted("ts", ts(entry(typed), "claude-opus-5", OLD), label)).toContain(`betas: ${betas},`);
  });

  test("keeps a beta that a tool out of sight may need", () => {
    const text = ts(`${entry("computer_$020250124")}, ...load()`, "claude-opus-5", OLD);
    expect(accepted("ts", text, "computer_toolset_20260801")).toContain(OLD);
  });
});
