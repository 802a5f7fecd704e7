/** The compiler judges every edit of TypeScript against the real SDK, also those that would not be offered. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { FixWriter, withImportsTidied } from "../../server/src/analysis/edits/writer";
import { PLACEHOLDER } from "../../server/src/features/completion";
import { insertExamples } from "../../server/src/features/examples";
import { refactoringsAt } from "../../server/src/features/refactorings";
import { TWINNED } from "../../server/src/libraries/anthropic/types";
import { RULES } from "../../server/src/rules/registry";
import { applyEdits } from "../../server/src/syntax/write/changes";
import { analyse } from "../support/check";
import { completions } from "../support/cursor";
import { INPUTS, input } from "./support";

const HEAD = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const literal = (value) => JSON.stringify(value, null, 2).replace(/^(\s*)"([a-z_]+)":/gm, "$1$2:");
const FIND =
  '{ name: "find", description: "Finds an order.", input_schema: { type: "object", properties: { id: { type: "string" } } } }';
const ADVISOR = '{ type: "advisor_20260301", name: "advisor", model: "claude-opus-5" }';
const dozen = (tool) => Array.from({ length: 12 }, (_, index) => tool.replace("find", `find_${index}`)).join(",\n");
const send = (rest, method = "messages") =>
  `await client.${method}.create({ model: "claude-sonnet-4-6", max_tokens: 9, messages: [], ${rest} })`;

/** The ways in which programs type their tools and responses. */
const TYPED = [
  `const tools: Anthropic.Tool[] = [${dozen(FIND)}];\n${send("tools")};`,
  `const tools: Array<Anthropic.Messages.Tool> = [${FIND}];\n${send("tools")};`,
  `const tools: Anthropic.Beta.BetaTool[] = [${FIND}];\n${send("tools", "beta.messages")};`,
  `import type { Tool } from "@anthropic-ai/sdk/resources/messages";\nconst tools: Tool[] = [${FIND}];\n${send("tools")};`,
  `import type { Tool } from "@anthropic-ai/sdk/resources";\nconst find: Tool = ${FIND};\nconst tools: Tool[] = [find];\n${send("tools")};`,
  `const tools = [${FIND}] satisfies Anthropic.Tool[];\n${send("tools")};`,
  `const tools = [${FIND}] as Anthropic.Tool[];\n${send("tools")};`,
  `const tools = [${dozen(FIND.replace('"object"', '"object" as const'))}];\n${send("tools")};`,
  `function list(): Anthropic.Tool[] { return [${FIND}]; }\n${send("tools: list()")};`,
  `async function ask(tools: Anthropic.Tool[]) { ${send("tools")}; }\nawait ask([${FIND}]);`,
  `class Agent { private tools: Anthropic.Tool[];\n constructor() { this.tools = [${FIND}]; }\n async run() { ${send("tools: this.tools")}; } }`,
  `const make = (name: string): Anthropic.Tool => ({ name, description: "Finds it.", input_schema: { type: "object" } });\n${send(`tools: [${dozen('make("find")')}]`)};`,
  `const tools: Anthropic.Tool[] = [${dozen(FIND)}];\nawait client.messages.countTokens({ model: "claude-sonnet-4-6", messages: [], tools });\n${send("tools")};`,
  `const bash: Anthropic.Beta.BetaToolBash20241022 = { type: "bash_20241022", name: "bash" };\n${send("tools: [bash]", "beta.messages")};`,
  `const search: Anthropic.WebSearchTool20250305 = { type: "web_search_20250305", name: "web_search" };\n${send("tools: [search]")};`,
  `const log: Anthropic.MessageParam[] = [];\nconst reply: Anthropic.Message = ${send(`tools: [${ADVISOR}]`).replace("[]", "log")};\nlog.push({ role: "assistant", content: reply.content });`,
  `import type { Message } from "@anthropic-ai/sdk/resources/messages";\nasync function one() { const reply: Message = ${send(`tools: [${ADVISOR}]`)}; }\nasync function other() { const reply: Message = ${send("")}; }`,
  `const betas = ["context-management-2025-06-27"];\n${send(`betas, tools: [${ADVISOR}]`, "beta.messages")};\n${send("betas", "beta.messages")};`,
].map((body) => HEAD + body);

const COMPLETED = [
  `${send("tools: [$0]")};`,
  `${send('tools: [{ type: "$0" }]', "beta.messages")};`,
  `const tools: Anthropic.Tool[] = [${FIND}, $0];\nconst reply: Anthropic.Message = ${send("tools")};`,
].map((body) => HEAD + body);

function programs() {
  const examples = RULES.flatMap(({ docs }) => {
    const { bad } = docs;
    if (!bad.model || !bad.messages || bad.anthropic_version) return [];
    return [`${HEAD}await client.${bad.betas?.length ? "beta." : ""}messages.create(${literal(bad)});\n`];
  });
  const cases = new URL("../cases/", import.meta.url);
  const recorded = readdirSync(cases, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(new URL(name, cases), "utf8"));
  return [...examples, ...recorded, ...INPUTS.filter((name) => name.endsWith(".ts")).map(input), ...TYPED];
}

function editsOf(before) {
  const { project, analysis } = analyse("ts", before);
  const writer = new FixWriter(project, analysis);
  const tools = analysis.requests.flatMap((request) => request.tools.slice(0, 2));
  const proposed = [
    ...analysis.findings.flatMap((finding) => (finding.fixes?.() ?? []).map((fix) => writer.plan(fix, finding))),
    ...tools.flatMap(({ object }) => refactoringsAt(analysis, object.at.start + 1)).map((fix) => writer.plan(fix)),
    ...tools.flatMap((tool) => (tool.kind === "custom" && insertExamples(tool)) || []).map((fix) => writer.plan(fix)),
  ];
  return proposed.flatMap((fix) =>
    fix ? [{ title: fix.title, before, after: applyEdits(before, withImportsTidied(project, fix.edits)) }] : [],
  );
}

function completionsOf(marked) {
  const before = marked.replace('{ type: "$0" }', "").replace("$0", "");
  return completions("ts", marked)
    .filter(({ isUnsuitable }) => !isUnsuitable)
    .map(({ label, edit, furtherEdits }) => ({
      title: label,
      before,
      after: applyEdits(marked.replace("$0", ""), [edit, ...furtherEdits]).replace(PLACEHOLDER, "$1"),
    }));
}

/** The errors of each text, all compiled as one program. */
function compile(texts) {
  const folder = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");
  const files = new Map([...new Set(texts)].map((text, index) => [`${folder}virtual-${index}.mts`, text]));
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2022,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => files.get(path) ?? readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  const errorsIn = (file) =>
    [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, " ").slice(-300),
    );
  return new Map([...files].map(([path, text]) => [text, errorsIn(program.getSourceFile(path))]));
}

test("no fix, refactoring or completion brings a new type error", () => {
  const edits = [...programs().flatMap(editsOf), ...COMPLETED.flatMap(completionsOf)];
  const twins = `${HEAD}type All = [${TWINNED.flatMap((name) => [`Anthropic.${name}`, `Anthropic.Beta.Beta${name}`]).join(", ")}];`;
  const moved = editsOf(input("plain_create_beta.ts"))[0].after;
  const errors = compile([twins, ...edits.flatMap(({ before, after }) => [before, after])]);

  expect(edits.length).toBeGreaterThan(200);
  expect([errors.get(twins), errors.get(moved)]).toEqual([[], []]);
  expect(errors.get(input("plain_create_beta.ts"))).not.toEqual([]);
  const typedErrors = TYPED.filter((text) => !text.includes(ADVISOR)).flatMap(
    (text) => errors.get(text) ?? `no edit of ${text}`,
  );
  expect(typedErrors).toEqual([]);
  const worse = edits.filter(({ before, after }) => errors.get(after).length > errors.get(before).length);
  expect(worse.map(({ title, after }) => `${title}: ${errors.get(after).join("\n")}\n${after}`)).toEqual([]);
});
