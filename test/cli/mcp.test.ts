import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mcpTool, stdioServer } from "../mcp/servers";
import { folderOf, MISNAMED, toolvet, toolvetJson } from "./support";

const configOf = (mcpServers, files = {}) => folderOf({ ".mcp.json": { mcpServers }, ...files });

test("reports refusals and collisions by server, and the other servers when one fails", () => {
  const spaced = { type: "object", properties: { "user id": { type: "string" } } };
  const folder = configOf(
    {
      crm: stdioServer([mcpTool("search"), mcpTool("crm.get"), mcpTool("keys", spaced)]),
      broken: stdioServer([], { args: ["crash"] }),
      off: { ...stdioServer([], { args: ["crash"] }), disabled: true },
      wiki: stdioServer([mcpTool("search"), mcpTool("root", { type: "string" }), mcpTool("root")]),
    },
    { "not-asked-for.json": MISNAMED },
  );
  const { status, findings, failures, summary } = toolvetJson(folder, ["check", "--mcp", ".mcp.json"]);
  const alarms = findings.filter(({ severity }) => severity === "warning");
  expect(alarms).toMatchObject([
    { file: ".mcp.json", line: 3, column: 5, server: "crm", tool: "crm.get", rule: "invalid-tool-name" },
    { server: "crm", tool: "keys", message: expect.stringContaining('`inputSchema.properties["user id"]`') },
    { server: "wiki", tool: "root" },
    { server: "wiki", tool: "search", rule: "tool-conflict", message: expect.stringContaining("`crm`") },
    { server: "wiki", tool: "root", rule: "tool-conflict", message: expect.stringContaining("twice") },
  ]);
  expect(failures).toEqual([{ file: ".mcp.json", message: expect.stringContaining("`broken`") }]);
  expect(summary).toMatchObject({
    errors: 0,
    servers: [
      { name: "crm", tools: 3 },
      { name: "wiki", tools: 3 },
    ],
  });
  expect(status).toBe(2);
});

test("a clean server passes, and toolvet.json and paths apply as usual", () => {
  const files = { "a.json": MISNAMED, "toolvet.json": { rules: { "invalid-tool-name": "off" } } };
  const folder = configOf({ crm: stdioServer([mcpTool("crm.get")]) }, files);
  expect(toolvet(folder, ["check", "--mcp", ".mcp.json", "--fail-on", "warning"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/The server crm lists 1 tool\.\n$/),
  });
  expect(toolvet(folder, ["check", "a.json", "--mcp", ".mcp.json"]).status).toBe(1);
});

test.each([
  ["claude-opus-9", 0],
  ["claude-opus-56", 2],
])("tells of the model %s in toolvet.json, and exits %i", (model, status) => {
  const folder = configOf({ crm: stdioServer([mcpTool("search")]) }, { "toolvet.json": { model } });
  expect(toolvet(folder, ["check", "--mcp", ".mcp.json"])).toMatchObject({
    status,
    stderr: expect.stringContaining(model),
  });
  const lines = toolvet(folder, ["check", ".", "--mcp", ".mcp.json"]).stderr.split("\n");
  expect(lines.filter((line) => line.includes(model))).toHaveLength(1);
});

test("tokens gives each server, their total with one system prompt, and what tool search would leave", () => {
  const many = (prefix) => Array.from({ length: 30 }, (_, index) => mcpTool(`${prefix}_${index}`));
  const folder = configOf({ a: stdioServer(many("a")), b: stdioServer(many("b")) });
  const args = ["tokens", "--mcp", ".mcp.json", "--model", "claude-sonnet-5"];
  const { budgets, total } = toolvetJson(folder, args);
  expect(budgets).toMatchObject(
    ["a", "b"].map((server) => ({ server, model: "claude-sonnet-5", rows: { length: 30 } })),
  );
  expect(total.loaded).toBe(budgets[0].loaded + budgets[1].loaded - total.prompt);
  expect(total.afterDeferring).toBeLessThan(total.loaded / 2);
  expect(toolvet(folder, [...args, "--max", String(total.loaded - 1)])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/All servers together: over budget.*if you adopt tool search/s),
  });
});

test.each([
  ["check", "text"],
  ["check", "json"],
  ["tokens", "json"],
])("%s prints no secret as %s, even when a server repeats it", (command, format) => {
  const env = { API_KEY: "sk-live-swordfish-swordfish" };
  const mcpServers = {
    leaky: stdioServer([], { args: ["leak", "--password", "hunter22"], env }),
    colliding: stdioServer([], { args: ["leak"], env }),
    failing: stdioServer([], { args: ["error"], env }),
  };
  const folder = folderOf({ "one-line.json": JSON.stringify({ mcpServers }) });
  const { stdout, stderr } = toolvet(folder, [command, "--mcp", "one-line.json", "--format", format]);
  expect(stdout).toContain("a.a.***");
  expect(stdout + stderr).not.toMatch(/sk-live|hunter22/);
});

test("nothing is started unasked", () => {
  const folder = configOf({ crm: stdioServer([], { env: { LOG: "log" } }) });
  for (const command of ["check", "tokens"]) toolvet(folder, [command, ".", ".mcp.json"]);
  expect(existsSync(join(folder, "log"))).toBe(false);
  toolvet(folder, ["check", "--mcp", ".mcp.json"]);
  expect(existsSync(join(folder, "log"))).toBe(true);
});

test.each([
  [undefined, "it does not exist"],
  ['{\n"servers": {"a": "swordfish', "syntax error on line 2"],
  ['\uFEFF// None yet.\r\n{"servers": {},}', "no server under"],
])("refuses the configuration %j", (text, cause) => {
  expect(toolvet(folderOf(text && { "mcp.json": text }), ["check", "--mcp", "mcp.json"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
