import { expect, test } from "vitest";
import { applied, call, startServer } from "./client";

const OUTDATED = call('"claude-opus-5"', '{ type: "text_editor_20250124", name: "str_replace_editor" }');
const ON_TYPE = [1, OUTDATED.split("\n")[1].indexOf("text_editor") + 1];

async function opened(options) {
  const server = await startServer(options);
  await server.open("a.ts", "typescript", OUTDATED);
  return server;
}

const hoverOf = async (server) => (await server.request("textDocument/hover", server.at("a.ts", ...ON_TYPE))).contents;

test.each([[["plaintext"]], [undefined]])(
  "a client that takes %j gets a hover without markup",
  async (contentFormat) => {
    const { kind, value } = await hoverOf(
      await opened({ capabilities: { textDocument: { hover: { contentFormat } } } }),
    );
    expect(kind).toBe("plaintext");
    expect(value).toMatch(/^Refused on Claude Opus 5\. Use text_editor_20250728\.\n\nVersion {2,}Opus 5 {2,}Version/);
    expect(value).toContain("Docs: https://");
    expect(value).not.toMatch(/[`*|&]|\]\(/);
  },
);

test("our extension's hover links to the full card, and no other client's does", async () => {
  const capabilities = { textDocument: { hover: { contentFormat: ["markdown"] } } };
  expect((await hoverOf(await opened({ capabilities }))).value).not.toContain("command:");
  const server = await opened({ capabilities, initializationOptions: { vscode: true } });
  const [, query] = /\[Full card\]\(command:toolvet\.showCard\?(\S+)/.exec((await hoverOf(server)).value);
  const card = await server.request("toolvet/card", JSON.parse(decodeURIComponent(query))[0]);
  expect(card).toMatchObject({ title: "text_editor_20250124", markdown: expect.stringContaining("**Platforms:**") });
});

test("a client without action literals gets commands, which edit and then tell the caveat", async () => {
  const server = await opened({ capabilities: { workspace: { applyEdit: true } } });
  expect(server.capabilities.codeActionProvider).toBe(true);
  const { diagnostics } = await server.next("textDocument/publishDiagnostics", "a.ts");
  const params = { ...server.at("a.ts"), range: diagnostics[0].range, context: { diagnostics } };
  const commands = await server.request("textDocument/codeAction", params);
  for (const one of commands) expect(Object.keys(one)).toEqual(["title", "command", "arguments"]);
  expect(server.capabilities.executeCommandProvider.commands).toContain(commands[0].command);
  await server.request("workspace/executeCommand", commands[0]);
  const { edit } = await server.next("workspace/applyEdit");
  expect(applied(OUTDATED, edit.changes[server.uriOf("a.ts")])).toContain("text_editor_20250728");
  expect((await server.next("window/showMessage")).message).toMatch(/^[^`]*undo_edit[^`]*$/);
});

test("a refactoring that is withheld is a disabled action with the reason", async () => {
  const codeAction = { disabledSupport: true, codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };
  const server = await startServer({ capabilities: { textDocument: { codeAction } } });
  const text = call(
    '"claude-haiku-4-5"',
    '{ name: "find", description: "Finds it.", input_schema: { type: "object" } }',
  );
  await server.open("a.ts", "typescript", text);
  const start = { line: 1, character: text.split("\n")[1].indexOf("find") };
  const context = { diagnostics: [], only: ["refactor"] };
  const actions = await server.request("textDocument/codeAction", {
    ...server.at("a.ts"),
    range: { start, end: start },
    context,
  });
  expect(actions.filter(({ disabled }) => disabled)).toMatchObject([
    { title: "Make it callable from code", disabled: { reason: expect.stringContaining("no calls from code") } },
  ]);
});
