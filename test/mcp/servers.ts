import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("stdio-server.mjs", import.meta.url));

/** An entry of a configuration that starts the test server. */
export function stdioServer(tools = [], { args = [], env = {} } = {}) {
  return { command: process.execPath, args: [SCRIPT, ...args], env: { TOOLS: JSON.stringify(tools), ...env } };
}

export function mcpTool(name, inputSchema = { type: "object", properties: {} }) {
  return { name, description: `Looks up the ${name} of a customer, and returns it as a line of text.`, inputSchema };
}
