import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { sdkModule } from "../../../bench/inputs/sources.mjs";
import { Stage } from "../../../server/src/evaluate/stage";
import { alarms, analyse, findings, fixed } from "../../support/check";

const CLOCK = '{"name": "clock", "description": "Returns the time as text.", "input_schema": {"type": "object"}}';
const SEARCH = '{"type": "web_search_20250305", "name": "web_search"}';
const RESULT = '{"type": "tool_result", "tool_use_id": call.id, "content": "Noon."}';

const rules = (...args: Parameters<typeof findings>) => findings(...args).map((one) => one.split(":")[0]);
const messages = (language, text) => analyse(language, text).analysis.findings.map(({ message }) => message);

function python(
  body,
  { tools = CLOCK, more = "", model = "claude-sonnet-4-6", ending = 'reply.stop_reason != "tool_use"' } = {},
) {
  return `import anthropic

def run(messages):
    while True:
        reply = anthropic.Anthropic().messages.create(model="${model}", max_tokens=2048, tools=[${tools}], messages=messages${more})
        if ${ending}:
            return reply
        messages.append({"role": "assistant", "content": reply.content})
        calls = [block for block in reply.content if block.type == "tool_use"]
        ${body.replaceAll("\n", "\n        ")}
`;
}

const ANSWER_ALL = `messages.append({"role": "user", "content": [${RESULT} for call in calls]})`;
const ANSWER_FIRST = `call = calls[0]\nmessages.append({"role": "user", "content": [${RESULT}]})`;

function script(handling, parameters = 'model: "claude-opus-5-6"') {
  return `import Anthropic from "@anthropic-ai/sdk";
const reply = await new Anthropic().messages.create({ ${parameters}, max_tokens: 2048, messages: [{ role: "user", content: "Hi" }] });
${handling}`;
}

test("a loop with every mistake", () => {
  expect(rules("py", readFileSync(new URL("loop.py", import.meta.url), "utf8"))).toEqual(
    expect.arrayContaining([
      "warning unfinished-turn",
      "information ignored-pause",
      "warning first-block-not-text",
      "warning stale-handler",
      "information stale-handler",
      "error misplaced-tool-result",
      "error invalid-message",
      "error invalid-tool-result",
    ]),
  );
});

test("a file of one-shot calls is not evaluated again", () => {
  const watch = vi.spyOn(Stage.prototype, "watch");
  analyse("ts", sdkModule(1000));
  expect(watch).not.toHaveBeenCalled();
  analyse("py", python(ANSWER_ALL));
  expect(watch).toHaveBeenCalledOnce();
  watch.mockRestore();
});

describe("two calls in one turn", () => {
  test("the warning names the reply and the line", () => {
    expect(messages("py", python(ANSWER_FIRST))).toEqual([
      expect.stringMatching(/^If Claude makes two calls in one turn, only the first is answered.* \(line 5\)\./),
    ]);
  });

  test.each([
    ["all are answered", python(ANSWER_ALL)],
    [
      "parallel calls are off",
      python(ANSWER_FIRST, { more: ', tool_choice={"type": "auto", "disable_parallel_tool_use": True}' }),
    ],
    ["the choice is out of sight", python(ANSWER_FIRST, { more: ", tool_choice=load_choice()" })],
    ["code out of sight answers", python("answer(messages, calls)")],
    ["the results are out of sight", python('messages.append({"role": "user", "content": run_all(calls)})')],
    ["the program refuses a second call", python(`if len(calls) > 1:\n    raise ValueError()\n${ANSWER_FIRST}`)],
    [
      "a test that we cannot decide comes first",
      python(`if sum(1 for _ in calls) > 1:\n    return None\n${ANSWER_FIRST}`),
    ],
    ["there is no next request", python("return calls[0]")],
  ])("nothing is raised where %s", (_, text) => {
    expect(findings("py", text)).toEqual([]);
  });

  test("a long counted loop may ask through a helper", () => {
    const text = python(ANSWER_FIRST)
      .replace("while True", "for _ in range(40)")
      .replace("anthropic.Anthropic().messages.create(", "ask(")
      .concat("\ndef ask(**params):\n    return anthropic.Anthropic().messages.create(**params)\n");
    expect(rules("py", text)).toEqual(["warning unanswered-tool-call"]);
  });

  test("a loop over HTTP is followed too", () => {
    const text = `const messages = [{ role: "user", content: "Hi" }];
for (;;) {
  const body = JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 9, tools: [${CLOCK}], messages });
  const reply = await (await fetch("https://api.anthropic.com/v1/messages", { method: "POST", body })).json();
  const call = reply.content.find(({ type }) => type === "tool_use");
  if (!call) break;
  messages.push({ role: "assistant", content: reply.content }, { role: "user", content: [${RESULT}] });
}`;
    expect(rules("ts", text)).toEqual(["warning unanswered-tool-call"]);
  });
});

describe("a loop with tests that we cannot decide", () => {
  const ANSWER_ONE = `messages.append({"role": "user", "content": [${RESULT}]})`;
  const startingWith = (start, body) => python(body).replace("(messages):", `(history):\n    messages = ${start}`);

  test.each(["list(history) if history else []", "history or []"])("may start from %s", (start) => {
    expect(rules("py", startingWith(start, ANSWER_FIRST))).toEqual(["warning unanswered-tool-call"]);
    expect(findings("py", startingWith(start, ANSWER_ALL))).toEqual([]);
  });

  test("is judged on the only path that answers a call", () => {
    const each = (echo) =>
      `for call in calls:\n    if not find_handler(call.name):\n        break\n    ${ANSWER_ONE}${echo}`;
    expect(findings("py", python(each("")))).toEqual([]);
    expect(rules("py", python(each('\n    messages.append({"role": "assistant", "content": reply.content})')))).toEqual(
      ["warning unanswered-tool-call"],
    );
  });

  test("may answer a call in either of two ways", () => {
    const body = `for call in calls:\n    if allows(call):\n        ${ANSWER_ONE}\n    if refuses(call):\n        ${ANSWER_ONE}`;
    expect(findings("py", python(body))).toEqual([]);
  });

  test("that asks in two arms of a test never mixes their replies", () => {
    const text = `import anthropic
client = anthropic.Anthropic()
def run(rounds, beta=False):
    messages = [{"role": "user", "content": "Hi"}]
    count = 0
    while count < rounds:
        count += 1
        args = {"model": "claude-sonnet-4-6", "max_tokens": 99, "tools": [${CLOCK}], "messages": messages}
        if beta:
            reply = client.beta.messages.create(**args)
        else:
            reply = client.messages.create(**args)
        call = text = None
        for block in reply.content:
            if block.type == "tool_use":
                call = block
            elif block.type == "text":
                text = block
        if text and not call:
            return text.text
        if call:
            messages.append({"role": "assistant", "content": reply.content})
            ${ANSWER_ONE}
`;
    expect(rules("py", text)).toEqual(["warning unanswered-tool-call"]);
  });
});

describe("a reply is followed out of a response", () => {
  const URL = '"https://api.anthropic.com/v1/messages"';
  const REST = '"max_tokens": 999, "messages": [{"role": "user", "content": "Hi"}]';
  const BODY = `{"model": "claude-opus-5-6", ${REST}}`;
  const ID = '"global.anthropic.claude-opus-5-5"';
  const INVOKED = `{"anthropic_version": "bedrock-2023-05-31", ${REST}}`;

  test.each([
    [
      "requests",
      "py",
      `import requests\nr = requests.post(${URL}, json=${BODY})\nif r.status_code == 200:\n    print(r.json()["content"][0]["text"])`,
    ],
    [
      "urllib",
      "py",
      `import json, urllib.request as web\nwith web.urlopen(web.Request(${URL}, data=json.dumps(${BODY}).encode())) as r:\n    print(json.loads(r.read())["content"][0]["text"])`,
    ],
    [
      "boto3",
      "py",
      `import json, boto3\nr = boto3.client("bedrock-runtime").invoke_model(modelId=${ID}, body=json.dumps(${INVOKED}))\nprint(json.loads(r["body"].read())["content"][0]["text"])`,
    ],
    [
      "axios",
      "ts",
      `import axios from "axios";\nconsole.log((await axios.post(${URL}, ${BODY})).data.content[0].text);`,
    ],
    [
      "the AWS SDK",
      "ts",
      `import { InvokeModelCommand } from "@aws-sdk/client-bedrock-runtime";
const { body } = await client.send(new InvokeModelCommand({ modelId: ${ID}, body: JSON.stringify(${INVOKED}) }));
console.log(JSON.parse(new TextDecoder().decode(body)).content[0].text);`,
    ],
  ])("of %s", (_, language, text) => {
    expect(rules(language, text)).toEqual(["warning first-block-not-text"]);
  });

  test("but not through code that may rewrite it", () => {
    const text = `import json, requests\nr = requests.post(${URL}, json=${BODY})\nprint(json.loads(tidy(r.text))["content"][0]["text"])`;
    expect(findings("py", text)).toEqual([]);
  });
});

describe("a cut of the history", () => {
  test.each([
    "messages = messages[-9:]",
    "if len(messages) > 30:\n    messages = messages[-21:]",
    "if len(messages) > 8:\n    messages.pop(1)",
  ])("%j parts a pair", (cut) => {
    expect(messages("py", python(`${ANSWER_ALL}\n${cut}`))).toEqual([
      expect.stringContaining("this cut of the history"),
    ]);
  });

  test("one that keeps pairs whole is left alone", () => {
    expect(
      findings("py", python(`${ANSWER_ALL}\nif len(messages) > 9:\n    messages = messages[:1] + messages[-8:]`)),
    ).toEqual([]);
  });
});

describe("a history that an object keeps", () => {
  const agent = (sent, body) => `import anthropic
class Agent:
    def __init__(self):
        self.history = []
    def reset(self):
        self.history = []
    def chat(self, question):
        self.history.append({"role": "user", "content": question})
        while True:
            reply = anthropic.Anthropic().messages.create(model="claude-sonnet-4-6", max_tokens=99, tools=[${CLOCK}], messages=${sent})
            if reply.stop_reason != "tool_use":
                return reply
            self.history.append({"role": "assistant", "content": reply.content})
            calls = [block for block in reply.content if block.type == "tool_use"]
            ${body.replace("messages", "self.history").replaceAll("\n", "\n            ")}
`;

  test.each(["list(self.history)", "self.history.copy()", "[dict(one) for one in self.history]"])(
    "may be sent as %s",
    (sent) => {
      expect(rules("py", agent(sent, ANSWER_FIRST))).toEqual(["warning unanswered-tool-call"]);
      expect(findings("py", agent(sent, ANSWER_ALL))).toEqual([]);
    },
  );

  test("may be made out of sight by a callback", () => {
    const text = script(
      "console.log(reply.stop_reason, reply.content);",
      `model: "claude-opus-5", tools: [${CLOCK}]`,
    ).replace('[{ role: "user", content: "Hi" }]', "store.build((row) => row.text)");
    expect(findings("ts", text)).toEqual([]);
  });

  test("may be cut as it is sent", () => {
    expect(rules("py", agent("self.history[-21:]", ANSWER_ALL))).toEqual(["warning orphaned-tool-result"]);
    expect(findings("py", agent("self.history[:1] + self.history[1:][-20:]", ANSWER_ALL))).toEqual([]);
  });
});

describe("a paused turn", () => {
  const tools = `${SEARCH}, ${CLOCK}`;
  const ending = 'reply.stop_reason == "end_turn"';

  test("is information where the loop ends", () => {
    expect(rules("py", python(ANSWER_ALL, { tools }))).toEqual(["information ignored-pause"]);
  });

  test("is a warning where the user then speaks", () => {
    const body = `if calls:\n    ${ANSWER_ALL}\nelse:\n    messages.append({"role": "user", "content": "Go on."})`;
    expect(rules("py", python(body, { tools, ending }))).toEqual(["warning unfinished-turn"]);
  });

  test("may be sent back", () => {
    expect(findings("py", python(`if calls:\n    ${ANSWER_ALL}`, { tools, ending }))).toEqual([]);
  });
});

test("a toolset's results repeat its name", () => {
  const options = { tools: '{"type": "computer_toolset_20260801"}', model: "claude-opus-5-6" };
  expect(rules("py", python(ANSWER_ALL, options))).toEqual(["warning invalid-tool-result"]);
  expect(
    findings("py", python(ANSWER_ALL.replace('"content": "Noon."', '"toolset_name": call.toolset_name'), options)),
  ).toEqual([]);
});

describe("the first block", () => {
  test.each([
    ["console.log(reply.content[0].text);", ["warning first-block-not-text"]],
    [
      'const [first] = reply.content;\nif (first.type === "text") console.log(first.text);',
      ["information first-block-not-text"],
    ],
    ["console.log(reply.content.at(0).text);", ["warning first-block-not-text"]],
    ["console.log(reply.content[0].text ?? reply.content[1].text);", []],
    ['console.log(reply.content.filter((block) => block.type === "text")[0].text);', []],
  ])("%s", (handling, expected) => {
    expect(rules("ts", script(handling))).toEqual(expected);
  });

  test.each(['model: "claude-sonnet-4-6"', 'model: "claude-opus-5", thinking: { type: "disabled" }', "model: pick()"])(
    "is text with %s",
    (parameters) => {
      expect(findings("ts", script("console.log(reply.content[0].text);", parameters))).toEqual([]);
    },
  );
});

describe("a handler", () => {
  const waiting = (...names) =>
    script(
      `for (const block of reply.content) switch (block.name) { ${names.map((name) => `case "${name}": console.log(1); break;`).join(" ")} }`,
      `model: "claude-opus-5-6", tools: [${CLOCK}]`,
    );

  test("that misses a declared tool by a letter is mended", () => {
    expect(alarms("ts", waiting("clocks"))).toEqual(['warning stale-handler: "clocks"']);
    expect(fixed("ts", waiting("clocks"))).toBe(waiting("clock"));
  });

  test("may have spare branches", () => {
    expect(findings("ts", waiting("clock", "clocks"))).toEqual([]);
    expect(findings("ts", waiting("weather"))).toEqual([]);
  });
});
