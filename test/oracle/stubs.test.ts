import { expect, test } from "vitest";
import { describeWithPython } from "../support/python";
import { runJavaScript } from "./stubs/javascript";
import { runPython } from "./stubs/python";

const call = { type: "tool_use", id: "toolu_1", name: "find", input: { query: "x" } };
const script = {
  environments: [{ MODEL: "a" }, { MODEL: "b" }],
  replies: [{ stop_reason: "tool_use", content: [call] }],
};

function expectTwoTurns([[first, second]]) {
  expect(first.requests.map(({ body }) => body.messages)).toEqual([[], [{ role: "assistant", content: [call] }]]);
  expect(first.output).toBe("tool_use\nend_turn\n");
  expect(first.error).toBe("Error: over");
  expect(second.requests[0].body).toEqual({ model: "b", messages: [] });
  expect(second.requests[0].headers).toEqual({ "anthropic-beta": "one,two" });
}

test("the JavaScript stub records requests as they were sent, and gives the scripted replies", async () => {
  const main = `import Anthropic from "@anthropic-ai/sdk";
import { messages } from "./state.js";
for (const _ of [1, 2]) {
  const reply = await new Anthropic().beta.messages.create({ model: process.env.MODEL!, messages, betas: ["one", "two"] });
  messages.push({ role: "assistant", content: reply.content });
  console.log(reply.stop_reason);
}
throw new Error("over");`;
  expectTwoTurns(
    await runJavaScript([{ files: { "main.ts": main, "state.ts": "export const messages = [];" }, ...script }]),
  );
});

describeWithPython("the Python stub", [], () => {
  test("records requests as they were sent, and gives the scripted replies", () => {
    const main = `import anthropic, os
from state import messages
for _ in [1, 2]:
    reply = anthropic.Anthropic().beta.messages.create(model=os.environ["MODEL"], messages=messages, betas=["one", "two"])
    messages.append({"role": "assistant", "content": reply.content})
    print(reply.stop_reason)
class Error(Exception): pass
raise Error("over")`;
    expectTwoTurns(runPython([{ files: { "main.py": main, "state.py": "messages = []" }, ...script }]));
  });
});
