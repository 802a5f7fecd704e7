/** Programs that a fix once damaged. */
import { expect, test } from "vitest";
import { refactorings } from "../../server/src/features/actions";
import { applyEdits } from "../../server/src/syntax/write/changes";
import { alarms, analyse, fixed, fixesOf } from "../support/check";
import { afterFixAll, input } from "./support";

const source = (name) => [name.split(".").at(-1), input(name)];
const saved = (name, options) => afterFixAll(...source(name), options);

test.each([
  "block_list.ts",
  "mcp_switched_off.ts",
  "index_shift.py",
  "spread_set.ts",
  "shared_list.mjs",
  "reads_the_entry.py",
])("saving leaves %s as it is", (name) => expect(saved(name)).toBe(input(name)));

test.each([
  [
    "hole.sh",
    '"description": "Files of $USER", "input_schema": {"type": "object", "properties": {"n": {"type": "integer", "maximum": $MAX}}}}',
  ],
  ["hole.py", '{{"name": "f", "description": "Files of {input()}", "input_schema": {{"type": "object"}}}}'],
  ["hole.mjs", '{"name": "f", "description": "Files of ${process.env.USER}", "input_schema": {"type": "object"}}'],
])("%s keeps its expansions byte for byte", (name, converted) => {
  expect(saved(name)).toContain(converted);
  expect(alarms(source(name)[0], saved(name))).toEqual([]);
});

test("another word for a block list suggests the block list, as a guess", () => {
  expect(fixesOf(...source("block_list.ts"))[0]).toMatchObject({
    title: "Rename it to `blocked_domains`",
    safe: false,
  });
});

test.each(["disalowed_domains", "unblocked_domains", "min_uses"])("%s never suggests its opposite", (key) => {
  const text = input("block_list.ts").replace("disallowed_domains", key);
  expect(fixesOf("ts", text).map(({ title }) => title)).toEqual([`Remove \`${key}\``]);
});

test("a toolset is offered, with what it lets Claude do", () => {
  expect(fixesOf(...source("mcp_switched_off.ts"))).toMatchObject([
    { safe: false, caveat: expect.stringContaining("every tool") },
  ]);
});

test("a tool that the program handles is not renamed on save", () => {
  const options = { files: { "handlers.py": input("handler-elsewhere/handlers.py") } };
  const text = input("handler-elsewhere/agent.py");
  expect(afterFixAll("py", text, options)).toBe(text);
  expect(fixesOf("py", text, options)[0].caveat).toContain("must expect the name");
});

test.each([
  ["shared_domain.py", "[DOCS]", '["docs.example.com"]'],
  ["shared_choice_openai.py", "tool_choice=CHOICE, tools", 'tool_choice={"type": "auto"}, tools'],
  ["shared_json_type.py", '{"type": KIND}', '{"type": "integer"}'],
])("%s is changed at the request alone", (name, before, after) => {
  expect(saved(name)).toBe(input(name).replace(before, after));
});

test("a list's readers are named where a member goes", () => {
  expect(fixesOf(...source("index_shift.py"))[0].caveat).toContain("`BETAS[1]` (line 4)");
});

test("no key is written twice", () => {
  expect(saved("duplicate_key.py", { unsafe: true })).toBe(input("duplicate_key.py"));
});

test("a move keeps a run-time flag, names who reads a dropped field, and takes that field's comment along", () => {
  const after = fixed(...source("reads_the_entry.py"));
  expect(after).toContain('"configs": {"zoom": {"enabled": os.getenv("ZOOM") != "off"}}');
  expect(after).not.toContain("screen width");
  expect(fixesOf(...source("reads_the_entry.py"))[0].caveat).toContain('`SCREEN["display_width_px"]` (line 15)');
});

test("a beta tool moves a plain call to the beta method", () => {
  const expected = input("plain_create_beta.ts")
    .replace(".messages.create", ".beta.messages.create")
    .replace("}],\n});", '}],\n  betas: ["advisor-tool-2026-03-01"],\n});');
  expect(fixed(...source("plain_create_beta.ts"))).toBe(expected);
  expect(saved("plain_create_beta.ts")).toBe(expected);
});

test("a list of custom tools is widened when a built-in tool joins it", () => {
  const text = input("typed_list.ts");
  const { project, analysis } = analyse("ts", text);
  const offered = refactorings(project, analysis, { file: analysis.source, offset: text.indexOf("query_orders") });
  const { edits } = offered.find(({ title }) => title.includes("callable from code"));
  expect(applyEdits(text, edits)).toContain("const tools: Anthropic.ToolUnion[] = [");
});
