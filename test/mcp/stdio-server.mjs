// An MCP server that lists the tools in TOOLS, one a page. Its argument makes it misbehave.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [behaviour] = process.argv.slice(2);
const tools = JSON.parse(process.env.TOOLS ?? "[]");
const log = (line) => process.env.LOG && appendFileSync(process.env.LOG, `${line}\n`);

log(`pid ${process.pid}`);
console.error(`Starting with ${process.env.API_KEY}`);
if (behaviour === "crash") process.exit(1);
if (behaviour === "mute") {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}

function answer({ method, params }) {
  if (method === "initialize") {
    const capabilities = behaviour === "toolless" ? {} : { tools: {} };
    return { result: { ...params, capabilities, serverInfo: { name: "test", version: "1" } } };
  }
  if (behaviour === "error") return { error: { code: -32603, message: `Bad key ${process.env.API_KEY}` } };
  if (behaviour === "endless") return { result: { tools: [], nextCursor: "again" } };
  if (behaviour === "leak") {
    const name = `${"a.".repeat(35)}${process.env.API_KEY}`;
    return { result: { tools: [{ name, description: process.argv.join(" "), inputSchema: { type: "object" } }] } };
  }
  const index = Number(params?.cursor ?? 0);
  const nextCursor = index + 1 < tools.length ? String(index + 1) : undefined;
  return { result: { tools: tools.slice(index, index + 1), nextCursor } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  log(message.method);
  if (message.id !== undefined && behaviour !== "mute")
    console.log(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...answer(message) }));
}
