// A finding shows where its mistake is written, whichever of the files are open.
import { expect, test } from "vitest";
import { call, startServer, TOOLSET, WATCHING } from "./client";

const TOOLS = `export const TOOLS = [${TOOLSET}];\n`;
const sender = (model) => `import { TOOLS } from "./tools";\n${call(`"${model}"`, "...TOOLS")}`;
const [REFUSING, TAKING] = [sender("claude-sonnet-4-6"), sender("claude-opus-5")];
const UNRELATED = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`lib/m${index}.ts`, "export {};"]));

test("a closed module shows the mistake that an open request meets in it, for as long as it does", async () => {
  const server = await startServer({ files: { "tools.ts": TOOLS, "main.ts": TAKING } });
  await server.open("main.ts", "typescript", REFUSING);
  expect(await server.rules("tools.ts")).toEqual(["unsupported-model"]);
  await server.change("main.ts", { text: TAKING });
  expect(await server.rules("tools.ts")).toEqual([]);
  await server.change("main.ts", { text: REFUSING });
  expect(await server.rules("tools.ts")).toEqual(["unsupported-model"]);
  await server.notify("textDocument/didClose", server.at("main.ts"));
  expect(await server.rules("tools.ts")).toEqual([]);
});

test("in a large project a module is answered at once, and again when its importers have been read", async () => {
  const server = await startServer({ files: { ...UNRELATED, "a.ts": TAKING, "b.ts": REFUSING, "tools.ts": TOOLS } });
  await server.open("tools.ts", "typescript");
  expect([await server.rules("tools.ts"), await server.rules("tools.ts")]).toEqual([[], ["unsupported-model"]]);
});

test("a client that pulls gets what every importer in a small project finds", async () => {
  const files = { "a.ts": TAKING, "b.ts": TAKING, "c.ts": REFUSING, "tools.ts": TOOLS };
  const server = await startServer({ files, capabilities: { textDocument: { diagnostic: {} } } });
  await server.open("tools.ts", "typescript");
  const { items } = await server.request("textDocument/diagnostic", server.at("tools.ts"));
  expect(items.map(({ code }) => code)).toEqual(["unsupported-model"]);
});

test("a module hears of a file that begins to import it", async () => {
  const server = await startServer({ files: { "tools.ts": TOOLS, "main.ts": "" }, capabilities: WATCHING });
  await server.open("tools.ts", "typescript");
  expect(await server.rules("tools.ts")).toEqual([]);
  server.write("main.ts", REFUSING);
  await server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf("main.ts"), type: 2 }] });
  expect(await server.rules("tools.ts")).toEqual(["unsupported-model"]);
});

test("a module hears of an importer that comes with a new folder", async () => {
  const server = await startServer({ files: { "tools.ts": TOOLS }, capabilities: WATCHING });
  await server.open("tools.ts", "typescript");
  expect(await server.rules("tools.ts")).toEqual([]);
  server.write("agents/desk/main.ts", REFUSING.replace("./tools", "../../tools"));
  await server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf("agents"), type: 1 }] });
  expect(await server.rules("tools.ts")).toEqual(["unsupported-model"]);
});

test("the workspace check counts a mistake in a file with no sign of Claude once", async () => {
  const plain =
    'export const TOOLS = [{ name: "a.b", description: "Looks up an order by its number.", ["input" + "_schema"]: { type: "object" } }];';
  const server = await startServer({ files: { "tools.ts": plain, "z.ts": TAKING, "zz.ts": TAKING } });
  expect(await server.request("toolvet/checkWorkspace", {})).toEqual({ files: 3, findings: 1, failures: [] });
  expect(await server.rules("tools.ts")).toEqual(["invalid-tool-name"]);
});

test("hover and completion in a module go by the importer's model", async () => {
  const server = await startServer({ files: { "tools.ts": TOOLS, "main.ts": REFUSING } });
  await server.open("tools.ts", "typescript");
  const at = server.at("tools.ts", 0, TOOLS.indexOf("computer") + 1);
  expect((await server.request("textDocument/hover", at)).contents.value).toMatch(/^Refused on Claude Sonnet 4\.6/);
  const items = await server.request("textDocument/completion", at);
  expect(items.find(({ label }) => label === "computer_toolset_20260801").detail).toContain(
    "not for Claude Sonnet 4.6",
  );
});
