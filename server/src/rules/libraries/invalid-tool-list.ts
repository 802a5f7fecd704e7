import { get, keyAt, proven } from "../../values/read";
import type { Rule } from "../rule";

export const invalidToolList: Rule = {
  id: "invalid-tool-list",
  severity: "error",
  scope: "request",
  docs: {
    summary: "A request's `tools` is an object rather than a list.",
    details:
      "The usual cause is the whole reply of an MCP client's `listTools()`. Its list is under `tools`, and each entry still needs `inputSchema` renamed to `input_schema`.",
    bad: `import Anthropic from "@anthropic-ai/sdk";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";

const tools = await new Client({ name: "app", version: "1" }).listTools();
await new Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 1024, messages: [], tools });`,
    good: `import Anthropic from "@anthropic-ai/sdk";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";

const reply = await new Client({ name: "app", version: "1" }).listTools();
const tools = reply.tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema }));
await new Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 1024, messages: [], tools });`,
  },
  check({ request, catalog, report }) {
    // Settings files have a `model` and a table of `tools` too.
    if (request.via !== "sdk" && request.via !== "http") return;
    for (const { value, when } of proven("object", get(request.body, "tools"))) {
      const advice = value.fields.has("tools")
        ? "Send the list that it has under `tools`."
        : "Put the tools in a list.";
      report({
        at: keyAt(request.body, "tools"),
        when,
        message: `\`tools\` is an object here, not a list, so the API will refuse the request. ${advice}`,
        url: catalog.url("define-tools"),
      });
    }
  },
};
