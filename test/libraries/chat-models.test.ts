import { expect, test } from "vitest";
import { alarms } from "../support/check";

const bound = (model) => `import os
from langchain.chat_models import init_chat_model
init_chat_model(${model}).bind_tools([{"name": "a.b", "description": "Does it.", "parameters": {"type": "object"}}])`;

test.each([
  ['"claude-opus-5", model_provider="anthropic"', ['error invalid-tool-name: "a.b"']],
  ['os.environ["MODEL"]', ['warning invalid-tool-name: "a.b"']],
  ['os.environ["MODEL"], model_provider="openai"', []],
  ['"openai:gpt-5"', []],
])("tools bound to init_chat_model(%s) in a project that calls Claude", (model, expected) => {
  expect(alarms("py", bound(model), { files: { "llm.py": "import anthropic" } })).toEqual(expected);
});

test("npm's `langchain` takes a tool's schema from its options, and not from a signature as Python's does", () => {
  const text = (key) => `import { tool } from "langchain"; import { z } from "zod"; import "@langchain/anthropic";
export const find = tool(async ({ query }, config) => query, { name: "find", schema: z.object({ ${key}: z.string() }) });`;
  expect(alarms("ts", text("query"))).toEqual([]);
  expect(alarms("ts", text("$query"))).toEqual(["warning invalid-property-key: $query"]);
});
