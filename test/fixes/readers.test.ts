/** A fix is safe only where all that reads what it changes is a request that wants the change. */
import { describe, expect, test } from "vitest";
import { fixed, fixesOf } from "../support/check";
import { afterFixAll } from "./support";

const PY = "import anthropic, json\nclient = anthropic.Anthropic()\n";
const TS = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const NAMELESS = '{"type": "bash_20250124"}';
const ADVISOR = '{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}';
const py = (rest) => `client.beta.messages.create(model="claude-sonnet-4-6", max_tokens=9, messages=[], ${rest})\n`;
const ts = (rest) =>
  `client.beta.messages.create({ model: "claude-sonnet-4-6", max_tokens: 9, messages: [], ${rest} });\n`;

describe("a missing name is added on save", () => {
  test.each(
    Object.entries({
      "a constant": ["py", `TOOLS = [${NAMELESS}]\n${py("tools=TOOLS")}`],
      "two requests": ["py", `TOOLS = [${NAMELESS}]\n${py("tools=TOOLS")}${py("tools=list(TOOLS)")}`],
      "a list that is counted and tested": [
        "py",
        `TOOLS = [${NAMELESS}]\nif TOOLS:\n    print(len(TOOLS))\n${py("tools=TOOLS")}`,
      ],
      "another key is read": [
        "py",
        `TOOLS = [${NAMELESS}]\nprint([t["type"] for t in TOOLS])\nfor t in TOOLS:\n    print(t.get("type"))\n${py("tools=TOOLS")}`,
      ],
      "an appended tool": ["py", `tools = []\ntools.append(${NAMELESS})\n${py("tools=tools")}`],
      "a function's result": ["py", `def tools():\n    return [${NAMELESS}]\n${py("tools=tools()")}`],
      "a parameter": [
        "py",
        `def ask(tools):\n    ${py("tools=tools")}ask([${NAMELESS}])\nask(tools=[{"type": "memory_20250818", "name": "memory"}])\n`,
      ],
      "a member": [
        "py",
        `class Agent:\n    def __init__(self):\n        self.tools = [${NAMELESS}]\n    def run(self):\n        self.log()\n        ${py("tools=self.tools")}`,
      ],
      keywords: [
        "py",
        `params = {"model": "claude-sonnet-4-6"}\nparams["tools"] = [${NAMELESS}]\nprint(params["model"])\nclient.messages.create(**params)\n`,
      ],
      "a spread": [
        "ts",
        `const base = [${NAMELESS}];\nconsole.log(base.length, base.map((t) => t.type));\n${ts("tools: [...base]")}`,
      ],
      "a class's field": [
        "ts",
        `class Agent { private tools = [${NAMELESS}];\n run() { ${ts("tools: this.tools")} } }`,
      ],
    }),
  )("through %s", (_, [extension, body]) => {
    const text = (extension === "py" ? PY : TS) + body;
    expect(afterFixAll(extension, text)).toBe(text.replace('"bash_20250124"', '"bash_20250124", "name": "bash"'));
  });
});

describe("the fix is unsafe and names the reader", () => {
  test.each([
    ["print(TOOLS)", "print(TOOLS)"],
    ["print(json.dumps(TOOLS))", "print(json.dumps(TOOLS))"],
    ['for t in TOOLS:\n    print(t.get("name"))', 't.get("name")'],
    ["def show(tools):\n    return len(tools[0])\nshow(TOOLS)", "len(tools[0])"],
    ['alias = {"all": TOOLS}\nprint("name" in alias["all"][0])', '"name" in alias["all"][0]'],
  ])("%s", (reading, reader) => {
    const text = `${PY}TOOLS = [${NAMELESS}]\n${py("tools=TOOLS")}${reading}\n`;
    expect(fixesOf("py", text)).toMatchObject([{ safe: false, caveat: expect.stringContaining(`\`${reader}\``) }]);
  });

  test.each([
    `class Agent { tools = [${NAMELESS}];\n run() { const { tools } = this; console.log(tools); ${ts("tools: this.tools")} } }`,
    `const agent = { tools: [${NAMELESS}], show() { console.log(this.tools); } };\nagent.show();\n${ts("tools: agent.tools")}`,
  ])("through `this`: %s", (body) => {
    expect(fixesOf("ts", TS + body)).toMatchObject([{ safe: false, caveat: expect.stringContaining("`console.log(") }]);
  });

  test("in an imported helper that sends the value", () => {
    const helper = (first) => ({ files: { "ask.py": `${PY}def ask(tools):\n    ${first}\n    ${py("tools=tools")}` } });
    const text = `from ask import ask\nask([${NAMELESS}])\n`;
    expect(fixesOf("py", text, helper("print(tools)"))).toMatchObject([
      { safe: false, caveat: expect.stringContaining("ask.py:4") },
    ]);
    expect(fixesOf("py", text, helper("pass"))).toMatchObject([{ safe: true }]);
  });

  test("in a file that imports the value", () => {
    const files = { "report.py": "from main import TOOLS as ALL\nprint(ALL)\n" };
    const [fix] = fixesOf("py", `${PY}TOOLS = [${NAMELESS}]\n${py("tools=TOOLS")}`, { files });
    expect(fix).toMatchObject({ safe: false, caveat: expect.stringContaining("report.py:2") });
  });

  test("where it compares something with the name that changes", () => {
    const tool = '{"type": "web_search_20250305", "name": NAME}';
    const text = `${PY}NAME = "search"\nreply = ${py(`tools=[${tool}]`)}print(reply.content[0].name == NAME)\n`;
    expect(afterFixAll("py", text)).toBe(text);
  });
});

describe("a value that another request sends is changed at the request", () => {
  test("a list", () => {
    const program = (betas) =>
      `${PY}BETAS = ["context-management-2025-06-27"]\n${py(`betas=${betas}, tools=[${ADVISOR}]`)}${py("betas=BETAS")}`;
    expect(afterFixAll("py", program("BETAS"))).toBe(program('[*BETAS, "advisor-tool-2026-03-01"]'));
  });

  test("a list in shorthand", () => {
    const program = (betas) =>
      `${TS}const betas = ["context-management-2025-06-27"];\n${ts(`${betas}, tools: [${ADVISOR}]`)}${ts("betas")}`;
    expect(afterFixAll("ts", program("betas"))).toBe(program('betas: [...betas, "advisor-tool-2026-03-01"]'));
  });

  test("an object", () => {
    const program = (tool) =>
      `${PY}SEARCH = {"type": "web_search_20260209", "name": "web_search"}\n${py("tools=[SEARCH]")}${py(`tools=[${tool}]`).replace("sonnet-4-6", "haiku-4-5")}`;
    expect(afterFixAll("py", program("SEARCH"))).toBe(program('{**SEARCH, "allowed_callers": ["direct"]}'));
  });

  test("a client's header", () => {
    const client =
      'import anthropic\nclient = anthropic.Anthropic(default_headers={"anthropic-beta": "context-management-2025-06-27"})\n';
    const after = afterFixAll("py", client + py(`tools=[${ADVISOR}]`) + py("tools=[]"));
    expect(after).toContain(client);
    expect(after).toContain('betas=["context-management-2025-06-27", "advisor-tool-2026-03-01"]');
  });
});

describe("an import that a fix leaves unused goes", () => {
  const tool = (width, height) =>
    `{"type": "computer_20251124", "name": "computer", "display_width_px": ${width}, "display_height_px": ${height}}`;
  const send = { py: (one) => py(`tools=[${one}]`), ts: (one) => ts(`tools: [${one}]`) };
  test.each([
    ["py", "from screen import W, H\n", ""],
    ["py", "from screen import W, scale, H\n", "from screen import scale\n"],
    ["py", "from screen import (\n    W,\n    H,\n    scale,\n)\n", "from screen import (\n    scale,\n)\n"],
    ["py", "from screen import W, H\nprint(H)\n", "from screen import H\nprint(H)\n"],
    ["ts", 'import { W, H } from "screen";\n', ""],
    ["ts", 'import screen, { W, H } from "screen";\n', 'import screen from "screen";\n'],
    ["ts", 'import W, { type Size, H } from "screen";\n', 'import { type Size } from "screen";\n'],
  ])("%s: %s", (extension, before, after) => {
    const head = extension === "py" ? PY : TS;
    const text = head + before + send[extension](tool("W", "H")).replace("sonnet-4-6", "opus-5-6");
    expect(fixed(extension, text).split(/^client\.beta/m)[0]).toBe(head + after);
  });
});
