import { ADVICE_RULES } from "../../../server/src/rules/advice";
import { findings, fixed, json } from "../../support/check";

export { builtin, customTool as tool } from "../../../server/src/rules/examples";
export * from "../../../server/src/rules/usage/examples";

export const OPTIONS = { severities: Object.fromEntries(ADVICE_RULES.map(({ id }) => [id, "off"])) };

const FILE = { ...OPTIONS, name: "test.claude-request.json" };

export const MARKER = { type: "ephemeral" };
export const INLINE = "inline-tools-2026-09-15";

/** SDK parameters, so that every header is in sight. */
export function request(tools, fields = {}) {
  const messages = [{ role: "user", content: "Hello" }];
  return { model: "claude-opus-5", max_tokens: 1024, betas: [], tools, messages, ...fields };
}

export function found(body, options = {}) {
  return findings("json", JSON.stringify(body), { ...FILE, ...options });
}

export function afterFix(body, title = "") {
  return JSON.parse(fixed("json", json(body), { ...FILE, title }));
}

export function turn(role, ...content) {
  return { role, content };
}

export function define(definition, fields = {}) {
  return { type: "tool_addition", tool: { type: "tool_definition", definition }, ...fields };
}

export function offer(name) {
  return { type: "tool_addition", tool: { type: "tool_reference", name } };
}
