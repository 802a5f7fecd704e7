/** Generates programs whose requests have mistakes, and whose values are shared and read in the ways that people do. */
import fc from "fast-check";

const schema = (type) => ({ type: "object", properties: { count: { type } } });
const custom = (name, rest) => ({ name, description: `Runs ${name}.`, input_schema: schema("integer"), ...rest });
const search = (rest) => ({ type: "web_search_20250305", name: "web_search", ...rest });

/** Each group holds tools of one name, so that a request takes at most one of them. */
const TOOLS = [
  [{ type: "bash_20250124" }, { type: "bash_20250124", name: "bash" }, { type: "bash_20241022", name: "bash" }],
  [
    search({ name: "search" }),
    search({ allowed_domains: ["https://docs.example.com", "example.org"] }),
    search({ maxUses: 3 }),
    search({ max_uses: "3" }),
    search({ type: "web_search_20260209" }),
  ],
  [{ type: "advisor_20260301", name: "advisor", model: "claude-opus-5" }],
  [custom("find"), custom("find", { input_schema: schema("int") }), custom("find", { strict: true })],
  [custom("count", { input_schema: schema("int") }), custom("count")],
];

const BETAS = [["context-management-2025-06-27"], ["prompt-caching-2024-07-31", "context-management-2025-06-27"]];

const request = fc.record(
  {
    model: fc.constantFrom("claude-sonnet-4-6", "claude-haiku-4-5"),
    tools: fc
      .tuple(...TOOLS.map((group) => fc.option(fc.constantFrom(...group), { freq: 2 })))
      .map((tools) => tools.filter(Boolean)),
    betas: fc.constantFrom(...BETAS),
    tool_choice: fc.constantFrom("auto", { type: "auto" }),
  },
  { requiredKeys: ["model", "tools"] },
);

export const plans = fc.record({
  requests: fc.array(request, { minLength: 1, maxLength: 3 }),
  repeatsTools: fc.boolean(),
  picks: fc.array(fc.nat(839), { minLength: 80, maxLength: 80 }),
});

const PYTHON = {
  main: "main.py",
  head: "import anthropic, json\nclient = anthropic.Anthropic()",
  literal: (value) => (value === true ? "True" : JSON.stringify(value)),
  holders: [
    (name, value) => [`${name} = ${value}`, name],
    (name, value) => [`def ${name}():\n    return ${value}`, `${name}()`],
    (name, value) => [`${name} = {"other": 1, "it": ${value}}`, `${name}["it"]`],
    (name, value) => [`class ${name}:\n    ${name}_it = ${value}`, `${name}.${name}_it`],
    (name, value) => [
      `class ${name}_type:\n    def __init__(self):\n        self.it = ${value}\n${name} = ${name}_type()`,
      `${name}.it`,
    ],
    (name, value) => [`${name}_first = ${value}\n${name} = ${name}_first`, name],
    (name, value) => [`${name} = {}\n${name}["it"] = ${value}`, `${name}.get("it")`],
    (name, value) => [`${name} = []\n${name}.append(${value})`, `${name}[0]`],
    (name, value) => [`def ${name}(it=${value}):\n    return it`, `${name}()`],
  ],
  copy: { list: (use) => `[*${use}]`, object: (use) => `{**${use}}` },
  readers: {
    any: [
      (use) => `print(json.dumps(${use}))`,
      (use) => `print(f"{[${use.replaceAll('"', "'")}]}")`,
      (use) => `show = lambda it: print(it)\nshow(${use})`,
    ],
    list: [
      (use) => `print(len(${use}))`,
      (use) => `print(${use}[-1:])`,
      (use) => `for it in ${use}:\n    print(len(it))`,
      (use) => `print([it for it in ${use}])`,
    ],
    object: [
      (use) => `print(${use}.get("name"))`,
      (use) => `print(${use}.get("type"))`,
      (use) => `print("name" in ${use})`,
      (use) => `print(list(${use}.keys()))`,
    ],
    scalar: [(use) => `print(${use} == "int")`, (use) => `print(str(${use}).upper())`],
  },
  send: (method, fields) =>
    `client.${method}.create(max_tokens=9, messages=[], ${fields.map(([key, value]) => `${key}=${value}`).join(", ")})`,
  helper: (method) => `def ask(**given):\n    client.${method}.create(max_tokens=9, messages=[], **given)`,
  ask: (fields) => `ask(${fields.map(([key, value]) => `${key}=${value}`).join(", ")})`,
};

const JAVASCRIPT = {
  main: "main.js",
  head: 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();',
  literal: (value) => JSON.stringify(value),
  holders: [
    (name, value) => [`const ${name} = ${value};`, name],
    (name, value) => [`const ${name} = () => (${value});`, `${name}()`],
    (name, value) => [`const ${name} = { other: 1, it: ${value} };`, `${name}.it`],
    (name, value) => [`const { it: ${name} } = { it: ${value} };`, name],
    (name, value) => [
      `class ${name}_type { it = ${value}; get() { return this.it; } }\nconst ${name} = new ${name}_type();`,
      `${name}.get()`,
    ],
    (name, value) => [`class ${name} { static it = ${value}; }`, `${name}.it`],
    (name, value) => [`let ${name};\n${name} = ${value};`, name],
    (name, value) => [`const ${name} = [];\n${name}.push(${value});`, `${name}[0]`],
    (name, value) => [`function ${name}(it = ${value}) { return it; }`, `${name}()`],
  ],
  copy: { list: (use) => `[...${use}]`, object: (use) => `({ ...${use} })` },
  readers: {
    any: [
      (use) => `console.log(JSON.stringify(${use}));`,
      (use) => `[${use}].forEach((it) => console.log(JSON.stringify(it)));`,
    ],
    list: [
      (use) => `console.log(${use}.length);`,
      (use) => `console.log(${use}.map((it) => it.name));`,
      (use) => `for (const { name, type } of ${use}) console.log(name, type);`,
      (use) => `console.log(${use}.filter((it) => it.name).length);`,
    ],
    object: [
      (use) => `console.log(${use}.name);`,
      (use) => `console.log(${use}.type);`,
      (use) => `console.log(Object.keys(${use}));`,
      (use) => `for (const key in ${use}) console.log(key);`,
    ],
    scalar: [(use) => `console.log(${use} === "int");`, (use) => `console.log(\`\${${use}}\`);`],
  },
  send: (method, fields) =>
    `await client.${method}.create({ max_tokens: 9, messages: [], ${fields.map(([key, value]) => `${key}: ${value}`).join(", ")} });`,
  helper: (method) => `const ask = (given) => client.${method}.create({ max_tokens: 9, messages: [], ...given });`,
  ask: (fields) => `await ask({ ${fields.map(([key, value]) => `${key}: ${value}`).join(", ")} });`,
};

export const LANGUAGES = { python: PYTHON, javascript: JAVASCRIPT };

export function render({ requests, repeatsTools, picks }, language) {
  let turn = 0;
  const pick = (count) => picks[turn++ % picks.length] % count;
  const oneOf = (options) => options[pick(options.length)];
  const [declarations, readings, named] = [[], [], new Map()];

  /** Equal values that have a name share it. */
  function write(value) {
    const kind = Array.isArray(value) ? "list" : typeof value === "object" ? "object" : "scalar";
    const known = named.get(JSON.stringify(value));
    if (known) return kind !== "scalar" && pick(4) === 0 ? language.copy[kind](known) : known;
    const text = {
      list: () => `[${value.map(write).join(", ")}]`,
      object: () =>
        `{${Object.entries(value)
          .map(([key, inner]) => `"${key}": ${write(inner)}`)
          .join(", ")}}`,
      scalar: () => language.literal(value),
    }[kind]();
    if (pick(kind === "scalar" ? 7 : 2) > 0) return text;
    const [declaration, use] = (pick(2) === 0 ? language.holders[0] : oneOf(language.holders))(`v${named.size}`, text);
    declarations.push(declaration);
    named.set(JSON.stringify(value), use);
    if (pick(3) === 0) readings.push(oneOf([...language.readers.any, ...language.readers[kind]])(use));
    return use;
  }

  const calls = requests.map((one) => {
    const fields = Object.entries(repeatsTools ? { ...one, tools: requests[0].tools } : one).map(([key, value]) => [
      key,
      write(value),
    ]);
    if (pick(4) === 0) return language.ask(fields);
    return language.send(one.betas || pick(2) === 0 ? "beta.messages" : "messages", fields);
  });
  return `${[language.head, language.helper("beta.messages"), ...declarations, ...calls, ...readings].join("\n")}\n`;
}
