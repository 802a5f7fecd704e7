// One person's session, over the protocol, in each language and each way that a file may be written.
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { tools } from "../rules/advice/requests";
import { inEachLanguage } from "../support/check";
import { applied, startServer } from "./client";

const json = (tool) =>
  `{\n  "model": "claude-opus-4-7",\n  "max_tokens": 9,\n  "betas": [],\n  "system": "é 😀", "tools": [${tool}\n  ],\n  "messages": []\n}\n`;
const ts = (tool) =>
  `import Anthropic from "@anthropic-ai/sdk";\nawait new Anthropic().beta.messages.create({\n  model: "claude-opus-4-7",\n  max_tokens: 9,\n  system: "é 😀", tools: [${tool.replace(/"(\w+)":/g, "$1:")}\n  ],\n});\n`;
const py = (tool) =>
  `import anthropic\nanthropic.Anthropic().beta.messages.create(\n    model="claude-opus-4-7",\n    max_tokens=9,\n    system="é 😀", tools=[${tool}\n    ],\n)\n`;
const sh = (tool) =>
  `curl https://api.anthropic.com/v1/messages \\\n  -H "x-api-key: $KEY" \\\n  -d '${json(tool).replace(/.*betas.*\n/, "")}'\n`;

const windows = (write) => (tool) => `\uFEFF${write(tool).replaceAll("\n", "\r\n")}`;
const singleQuoted = (write) => (tool) => write(tool).replaceAll('"', "'");

/** Opens one text, as a document or as a notebook's only cell, and keeps it in step with the server. */
async function editor(languageId, text) {
  const server = await startServer({ capabilities: { textDocument: { hover: { contentFormat: ["markdown"] } } } });
  const isCell = languageId === "notebook";
  const uri = isCell ? "vscode-notebook-cell:/a.ipynb#0" : "untitled:Untitled-1";
  const notebook = { uri: server.uriOf("a.ipynb"), notebookType: "jupyter-notebook", version: 1 };
  let version = 1;
  if (isCell) {
    await server.notify("notebookDocument/didOpen", {
      notebookDocument: { ...notebook, cells: [{ kind: 2, document: uri }] },
      cellTextDocuments: [{ uri, languageId: "python", version, text }],
    });
  } else await server.open(uri, languageId, text);
  const published = async () => (await server.next("textDocument/publishDiagnostics", uri)).diagnostics;
  const after = (mark) => TextDocument.create("", "", 0, self.text).positionAt(self.text.indexOf(mark) + mark.length);
  const self = {
    text,
    diagnostics: await published(),
    ask: (method, mark) => server.request(`textDocument/${method}`, { textDocument: { uri }, position: after(mark) }),
    async apply(edits) {
      self.text = applied(self.text, edits);
      const changes = [{ text: self.text }];
      const textContent = [{ document: { uri, version: ++version }, changes }];
      if (isCell)
        await server.notify("notebookDocument/didChange", {
          notebookDocument: notebook,
          change: { cells: { textContent } },
        });
      else await server.change(uri, changes[0]);
      self.diagnostics = await published();
    },
    async act(mark, title, only) {
      const range = { start: after(mark), end: after(mark) };
      const params = { textDocument: { uri }, range, context: { diagnostics: [], only } };
      const actions = await server.request("textDocument/codeAction", params);
      expect(actions.map((action) => action.title)).toContainEqual(expect.stringContaining(title));
      await self.apply(actions.find((action) => action.title.includes(title)).edit.changes[uri]);
    },
  };
  return self;
}

const rules = ({ diagnostics }) => diagnostics.map(({ code }) => code);

describe.each([
  ["JSON", "jsonc", json],
  ["JSON with CRLF and a BOM", "jsonc", windows(json)],
  ["TypeScript", "typescript", ts],
  ["JavaScript with single quotes, CRLF and a BOM", "javascript", windows(singleQuoted(ts))],
  ["Python", "python", py],
  ["Python with single quotes, CRLF and a BOM", "python", windows(singleQuoted(py))],
  ["a notebook", "notebook", py],
  ["a shell script", "shellscript", sh],
])("in %s", (_, languageId, write) => {
  test.each(['{"type": "compu"}', '{"type": "compu}', '{"type": compu}', "compu"])(
    "completing %s gives a clean request",
    async (entry) => {
      const open = await editor(languageId, write(entry));
      const item = (await open.ask("completion", "compu")).find(({ label }) => label === "computer_20251124");
      await open.apply([item.textEdit, ...item.additionalTextEdits]);
      expect(rules(open)).toEqual([]);
      expect(open.text).toMatch(/display_width_px/);
      expect(open.text).toContain("computer-use-2025-11-24");
      expect(/[^\r]\n/.test(open.text)).toBe(!write(entry).includes("\r"));
      expect(open.text.includes('"')).toBe(write(entry).includes('"'));
      expect((await open.ask("hover", "computer_2")).contents.value).toMatch(/^\*\*Supported on Claude Opus 4\.7/);
    },
  );

  test("a finding is fixed, fixed with all others, or ignored, and a valid tool is upgraded", async () => {
    const text = write('{"type": "web_fetch_20250910", "name": "getter"}');
    const open = await editor(languageId, text);
    const whole = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
    for (const [title, only] of [
      ["Ignore wrong-tool-name here"],
      ["in this file"],
      ["all", ["source.fixAll.toolvet"]],
      ["Name it"],
    ]) {
      await open.apply([{ range: whole, newText: text }]);
      expect(rules(open)).toEqual(["wrong-tool-name"]);
      await open.act("gett", title, only);
      expect(rules(open), open.text).toEqual([]);
      expect(open.text.lastIndexOf("\uFEFF")).toBe(text.indexOf("\uFEFF"));
    }
    expect(open.text).toBe(text.replace("getter", "web_fetch"));
    await open.act("web_fetch_2", "Upgrade to web_fetch_20260318");
    expect([open.text, rules(open)]).toEqual([write('{"type": "web_fetch_20260318", "name": "web_fetch"}'), []]);
  });
});

const sixty = inEachLanguage({ model: "claude-opus-5", max_tokens: 9, tools: tools(60), messages: [] });

test.each([
  ["json", sixty.json],
  ["typescript", sixty.ts],
  ["python", sixty.py],
])(
  "adopting tool search on 60 tools in %s gives a clean file, and the lens shows the drop",
  async (languageId, text) => {
    const open = await editor(languageId, text);
    const loaded = async () => {
      const { title } = (await open.ask("codeLens", "tools"))[1].command;
      return Number(/([\d,]+) tokens loaded/.exec(title)[1].replace(",", ""));
    };
    const before = await loaded();
    expect(rules(open)).toEqual(["tool-search-advised"]);
    await open.act("tools", "BM25");
    expect(rules(open)).toEqual([]);
    expect(await loaded()).toBeLessThan(before / 5);
  },
);
