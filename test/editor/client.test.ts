import { describe, expect, test } from "vitest";
import type { TextDocumentContentChangeEvent, TextDocument as VsDocument } from "vscode";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { concernsClaude, DOCUMENT_SELECTOR, editConcernsClaude } from "../../client/src/documents";
import { isStale } from "../../client/src/stale-edits";
import { describeStatus } from "../../client/src/status-text";
import manifest from "../../package.json";

function open(uri: string, languageId: string, text: string): VsDocument {
  const document = TextDocument.create(uri, languageId, 1, text);
  return {
    uri: URI.parse(uri),
    languageId,
    getText: document.getText.bind(document),
    positionAt: document.positionAt.bind(document),
  } as unknown as VsDocument;
}

function insertion(rangeOffset: number, text: string): TextDocumentContentChangeEvent {
  const range = { with: (start: unknown, end: unknown) => ({ start, end }) };
  return { range, rangeOffset, rangeLength: 0, text } as TextDocumentContentChangeEvent;
}

describe("starting the server", () => {
  test.each([
    [true, "file:///a.py", "python", "import anthropic"],
    [true, "untitled:Untitled-1", "json", '{ "model": "claude-opus-5-6" }'],
    [true, "vscode-notebook-cell:/a.ipynb#W0", "python", "import anthropic"],
    [true, "file:///a.claude-tools.json", "json", ""],
    [true, "file:///app/toolvet.json", "jsonc", ""],
    [true, "file:///a.md", "markdown", "Use `web_search_20250305`."],
    [false, "file:///a.md", "markdown", "Claude, by Anthropic"],
    [false, "file:///a.ts", "typescript", "const tools = [];"],
    [false, "file:///not-toolvet.json", "json", "{}"],
    [false, "file:///a.go", "go", "// anthropic"],
    [false, "git:/a.py", "python", "import anthropic"],
  ])("%s on opening %s (%s) holding %j", (expected, uri, language, text) => {
    expect(concernsClaude(open(uri, language, text))).toBe(expected);
  });

  test("on the keystroke that completes a sign", () => {
    expect(editConcernsClaude(open("file:///a.py", "python", "import anthropi"), [insertion(14, "i")])).toBe(false);
    expect(editConcernsClaude(open("file:///a.py", "python", "import anthropic"), [insertion(15, "c")])).toBe(true);
  });

  test("only the text near an edit is read, wherever other changes have moved it", () => {
    const gap = " ".repeat(1000);
    const document = open("file:///a.py", "python", `${gap}${gap}claude-3`);
    expect(editConcernsClaude(document, [insertion(0, gap)])).toBe(false);
    expect(editConcernsClaude(document, [insertion(1007, "3"), insertion(0, gap)])).toBe(true);
  });

  test("the manifest activates on every language that the client serves", () => {
    const events = new Set(DOCUMENT_SELECTOR.map(({ language }) => `onLanguage:${language}`));
    expect(manifest.activationEvents).toEqual([...events, "onNotebook:jupyter-notebook"]);
  });
});

test.each([
  [false, 3, { version: 3, isDirty: true }],
  [true, 3, { version: 4, isDirty: true }],
  [true, 3, undefined],
  [false, null, undefined],
  [false, null, { version: 1, isDirty: false }],
  [true, null, { version: 2, isDirty: true }],
])("stale is %s for edits of version %s and the open document %j", (expected, version, document) => {
  expect(isStale(version, document)).toBe(expected);
});

describe("the status item", () => {
  const status = { uri: "file:///a.py", catalogDate: "2026-12-25", requests: 3, modelsUnknown: 1 };
  const running = { state: "running", crashes: 0, catalogDate: "2026-12-25", status } as const;

  test("counts requests and unknown models", () => {
    expect(describeStatus(running)).toEqual({
      text: "Toolvet: 3 requests, 1 model unknown",
      detail: "Catalog of 2026-12-25",
      severity: "Information",
    });
  });

  test("says that a file is ignored", () => {
    expect(describeStatus({ ...running, status: { ...status, isIgnored: true } }).text).toBe("Toolvet: ignored");
  });

  test("shows a failure, and makes no link of what it quotes", () => {
    expect(describeStatus({ ...running, status: { ...status, failure: "Bad `key` [a](command:b)" } })).toEqual({
      text: "Toolvet: not fully checked",
      detail: "Bad key [a] (command:b) · Catalog of 2026-12-25",
      severity: "Warning",
    });
  });
});
