/** Composes agent loops from the ways in which people write each step, right and wrong, and the replies to run them with. */
import { randomOf } from "./random";

const indent = (text, by) => text.replaceAll("\n", `\n${" ".repeat(by)}`);
const tool = (name, more = "") =>
  `{"name": "${name}", "description": "Returns ${name} as text.", "input_schema": {"type": "object"}${more}}`;

const TOOLS = {
  plain: `${tool("clock")}, ${tool("weather")}`,
  search: `{"type": "web_search_20250305", "name": "web_search"}, ${tool("clock")}, ${tool("weather")}`,
  code: `{"type": "code_execution_20260120", "name": "code_execution"}, ${tool("clock", ', "allowed_callers": ["direct", "code_execution_20260120"]')}, ${tool("weather")}`,
};

/** Each step has its usual forms first, and after `null` those that are often, though not always, wrong. */
const JAVASCRIPT = {
  ask: [
    "await client.messages.create(%PARAMS)",
    "await client.messages.stream(%PARAMS).finalMessage()",
    "await send(%PARAMS)",
    "(process.env.BETA ? await client.beta.messages.create(%PARAMS) : await send(%PARAMS))",
  ],
  stop: [
    'reply.stop_reason !== "tool_use"',
    '!reply.content.some((block) => block.type === "tool_use")',
    null,
    'reply.stop_reason === "end_turn"',
  ],
  echo: [
    'messages.push({ role: "assistant", content: reply.content });',
    "messages.push({ role: reply.role, content: [...reply.content] });",
    'messages.push({ role: "assistant", content: reply.content.map((block) => ({ ...block })) });',
    null,
    'messages.push({ role: "assistant", content: reply.content.filter((block) => block.type === "text") });',
    'messages.push({ role: "assistant", content: calls.slice(0, 1) });',
    "",
  ],
  content: [
    "String(runTool(call))",
    "JSON.stringify(runTool(call))",
    '[{ type: "text", text: `Got ${runTool(call)}` }]',
    null,
    "runTool(call)",
  ],
  key: ["tool_use_id: call.id", null, "id: call.id", "tool_use_id: calls[0].id", "tool_use_id: reply.id"],
  answer: [
    'messages.push({ role: "user", content: calls.map((call) => (%RESULT)) });',
    'const results = [];\nfor (const call of calls) {\n  try {\n    results.push(%RESULT);\n  } catch (error) {\n    results.push({ type: "tool_result", tool_use_id: call.id, is_error: true, content: String(error) });\n  }\n}\nmessages.push({ role: "user", content: results });',
    'for (const call of calls) messages.push({ role: "user", content: [%RESULT] });',
    'messages.push({ role: "user", content: await Promise.all(calls.map(async (call) => (%RESULT))) });',
    'if (calls.length > 0) messages.push({ role: "user", content: [...calls.map((call) => (%RESULT)), { type: "text", text: "Go on." }] });',
    'for (const call of calls) {\n  if (!Date.now()) break;\n  messages.push({ role: "user", content: [%RESULT] });\n}',
    null,
    'for (const call of calls) {\n  if (!Date.now()) break;\n  if (call !== calls[0]) messages.push({ role: "assistant", content: reply.content });\n  messages.push({ role: "user", content: [%RESULT] });\n}',
    'const [call] = calls;\nif (call) messages.push({ role: "user", content: [%RESULT] });',
    'let result;\nfor (const call of calls) result = %RESULT;\nif (result) messages.push({ role: "user", content: [result] });',
    'messages.push({ role: "user", content: [{ type: "text", text: "Results:" }, ...calls.map((call) => (%RESULT))] });',
    'messages.push({ role: "user", content: calls.filter(({ name }) => name === "clock").map((call) => (%RESULT)) });',
    'messages.push({ role: "user", content: "Done: " + calls.length });',
  ],
  cut: [
    "",
    "",
    "if (messages.length > 9) messages.splice(1, 2);",
    null,
    "messages = messages.slice(-7);",
    "while (messages.length > 11) messages.shift();",
    "if (messages.length > 12) messages = messages.slice(-6);",
  ],
  frame: [
    "async function main(messages) {\n  let container;\n  while (true) {\n    const reply = %ASK;\n    if (%STOP) return;\n    %STEPS\n  }\n}\nawait main(%START);",
    "async function main() {\n  let messages = %START;\n  let container;\n  for (let round = 0; round < 40; round++) {\n    const reply = %ASK;\n    if (%STOP) break;\n    %STEPS\n  }\n}\nawait main();",
    "let messages = %START;\nlet container;\nlet reply = %ASK;\nwhile (!(%STOP)) {\n    %STEPS\n    reply = %ASK;\n}",
    "async function step(messages, container) {\n    const reply = %ASK;\n    if (%STOP) return;\n    %STEPS\n    await step(messages, container);\n}\nawait step(%START);",
  ],
  calls: 'const calls = reply.content.filter((block) => block.type === "tool_use");',
  keep: "container = reply.container?.id ?? container;",
  result: '{ type: "tool_result", %KEY, content: %CONTENT }',
  params: '{ model: "claude-sonnet-4-6", max_tokens: 1024, tools, messages, container%SINGLE }',
  single: ', tool_choice: { type: "auto", disable_parallel_tool_use: true }',
  head: 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\nconst tools = [%TOOLS];\nconst send = (params) => client.messages.create(params);\nconst runTool = ({ name }) => ({ name, ok: true });\n',
  depth: 4,
};

const PYTHON = {
  ask: [
    "client.messages.create(%PARAMS)",
    "streamed(%PARAMS)",
    "client.messages.create(**dict(%PARAMS))",
    '(client.beta.messages.create(%PARAMS) if os.getenv("BETA") else client.messages.create(%PARAMS))',
  ],
  stop: [
    'reply.stop_reason != "tool_use"',
    'not any(block.type == "tool_use" for block in reply.content)',
    null,
    'reply.stop_reason == "end_turn"',
  ],
  echo: [
    'messages.append({"role": "assistant", "content": reply.content})',
    'messages += [{"role": reply.role, "content": list(reply.content)}]',
    'messages.append({"role": "assistant", "content": [block.model_dump() for block in reply.content]})',
    null,
    'messages.append({"role": "assistant", "content": reply.content[0].text})',
    'messages.append({"role": "assistant", "content": calls[:1]})',
    "pass",
  ],
  content: [
    "str(run_tool(call))",
    "json.dumps(run_tool(call))",
    '[{"type": "text", "text": f"Got {run_tool(call)}"}]',
    null,
    "run_tool(call)",
  ],
  key: ['"tool_use_id": call.id', null, '"id": call.id', '"tool_use_id": calls[0].id', '"tool_use_id": reply.id'],
  answer: [
    'messages.append({"role": "user", "content": [%RESULT for call in calls]})',
    'results = []\nfor call in calls:\n    try:\n        results.append(%RESULT)\n    except Exception as error:\n        results.append({"type": "tool_result", "tool_use_id": call.id, "is_error": True, "content": str(error)})\nmessages.append({"role": "user", "content": results})',
    'for call in calls:\n    messages.append({"role": "user", "content": [%RESULT]})',
    'if calls:\n    messages.append({"role": "user", "content": [%RESULT for call in calls] + [{"type": "text", "text": "Go on."}]})',
    'for call in calls:\n    if not os.getpid():\n        break\n    messages.append({"role": "user", "content": [%RESULT]})',
    null,
    'for index, call in enumerate(calls):\n    if not os.getpid():\n        break\n    if index > 0:\n        messages.append({"role": "assistant", "content": reply.content})\n    messages.append({"role": "user", "content": [%RESULT]})',
    'call = next(iter(calls), None)\nif call:\n    messages.append({"role": "user", "content": [%RESULT]})',
    'by_name = {call.name: %RESULT for call in calls}\nmessages.append({"role": "user", "content": list(by_name.values())})',
    'messages.append({"role": "user", "content": [{"type": "text", "text": "Results:"}] + [%RESULT for call in calls]})',
    'messages.append({"role": "user", "content": [%RESULT for call in calls if call.name == "clock"]})',
    'messages.append({"role": "tool", "content": "Done."})',
  ],
  cut: [
    "",
    "",
    "if len(messages) > 9:\n    messages = messages[:1] + messages[-6:]",
    null,
    "messages = messages[-7:]",
    "while len(messages) > 11:\n    messages.pop(0)",
    "if len(messages) > 12:\n    del messages[:2]",
  ],
  frame: [
    "def main(messages):\n    container = None\n    while True:\n        reply = %ASK\n        if %STOP:\n            return\n        %STEPS\n\nmain(%START)",
    "def main(question, history=None):\n    messages, container = list(history) if history else [], None\n    messages.extend(question)\n    while True:\n        reply = %ASK\n        if %STOP:\n            return\n        %STEPS\n\nmain(%START, json.loads(os.getenv('HISTORY', '[]')))",
    "def main():\n    messages, container = %START, None\n    for _ in range(40):\n        reply = %ASK\n        if %STOP:\n            break\n        %STEPS\n\nmain()",
    "messages, container = %START, None\nreply = %ASK\nwhile not (%STOP):\n        %STEPS\n        reply = %ASK",
    "class Agent:\n    def step(self, messages, container=None):\n        reply = %ASK\n        if %STOP:\n            return\n        %STEPS\n        self.step(messages, container)\n\nAgent().step(%START)",
  ],
  calls: 'calls = [block for block in reply.content if block.type == "tool_use"]',
  keep: "container = reply.container.id if reply.container else container",
  result: '{"type": "tool_result", %KEY, "content": %CONTENT}',
  params: 'model="claude-sonnet-4-6", max_tokens=1024, tools=tools, messages=messages, container=container%SINGLE',
  single: ', tool_choice={"type": "auto", "disable_parallel_tool_use": True}',
  head: 'import json\nimport os\nimport anthropic\n\nclient = anthropic.Anthropic()\ntools = [%TOOLS]\n\ndef streamed(**params):\n    with client.messages.stream(**params) as stream:\n        return stream.get_final_message()\n\ndef run_tool(call):\n    return {"name": call.name, "ok": True}\n\n',
  depth: 8,
};

const SLIP = 0.13;

export function loopOf(language: "mjs" | "py", seed: number) {
  const { pick, chance } = randomOf(seed);
  const forms = language === "py" ? PYTHON : JAVASCRIPT;
  const choose = (options) => {
    const border = options.indexOf(null);
    return pick(border < 0 ? options : chance(SLIP) ? options.slice(border + 1) : options.slice(0, border));
  };
  const kind = pick(["plain", "plain", "search", "code"]);
  const isSingle = kind !== "code" && chance(0.2);
  const steps = [
    forms.calls,
    chance(2 * SLIP) ? "" : forms.keep,
    choose(forms.echo),
    choose(forms.answer),
    choose(forms.cut),
  ];
  const holes = {
    STEPS: indent(steps.filter(Boolean).join("\n"), forms.depth),
    ASK: choose(forms.ask),
    STOP: choose(forms.stop),
    RESULT: forms.result,
    KEY: choose(forms.key),
    CONTENT: choose(forms.content),
    PARAMS: forms.params,
    SINGLE: isSingle ? forms.single : "",
    TOOLS: TOOLS[kind],
    START: '[{"role": "user", "content": "Plan my day."}]',
  };
  const fill = (text) => text.replace(/%([A-Z]+)/g, (_, name) => fill(holes[name]));
  return { text: `${fill(forms.head + choose(forms.frame))}\n`, conversations: conversationsFor(kind, isSingle) };
}

/** Runs of replies that the request allows. The stub ends each with a plain answer. */
function conversationsFor(kind, isSingle) {
  let count = 0;
  const text = { type: "text", text: "Let me look." };
  const call = (name, more = {}) => ({ type: "tool_use", id: `toolu_${++count}`, name, input: {}, ...more });
  const calling = (...names) => ({ stop_reason: "tool_use", content: [text, ...names.map((name) => call(name))] });
  const server = (name) => ({ type: "server_tool_use", id: "srvtoolu_1", name, input: {} });
  const long = (...names) => Array.from({ length: 12 }, () => calling(...names));
  const caller = { type: "code_execution_20260120", tool_id: "srvtoolu_1" };
  const fromCode = {
    stop_reason: "tool_use",
    container: { id: "c" },
    content: [text, server("code_execution"), call("clock", { caller })],
  };
  const paused = {
    stop_reason: "pause_turn",
    content: [text, server(kind === "code" ? "bash_code_execution" : "web_search")],
  };
  return [
    long("clock"),
    [calling("weather")],
    ...(isSingle ? [] : [long("clock", "clock"), [calling("clock", "weather"), ...long("clock")]]),
    ...(kind === "plain" ? [] : [[paused]]),
    ...(kind === "code" ? [[fromCode]] : []),
  ];
}
