import { customTool, example } from "../../../server/src/rules/examples";
import { findings, fixed, json } from "../../support/check";

export { closedObject, manyProperties, strictTool } from "../../../server/src/rules/definitions/strict/examples";
export { customTool };

export const OPTIONS = { name: "test.claude-request.json" };
export const TEXT = { type: "string" };

export function withProperties(properties, fields = {}, keywords = {}) {
  return customTool("act", { input_schema: { type: "object", properties, ...keywords }, ...fields });
}

export function found(tools, fields) {
  return findings("json", JSON.stringify(example([tools].flat(), fields)), OPTIONS);
}

export function alarmsOf(tools, fields) {
  return found(tools, fields).filter((finding) => /^(error|warning)/.test(finding));
}

export function fixedTool(tool, fields) {
  return JSON.parse(fixed("json", json(example([tool], fields)), OPTIONS)).tools[0];
}

/** A TypeScript file that sends these tools, given as source. */
export function sending(tools, prelude = "") {
  return `import Anthropic from "@anthropic-ai/sdk";
${prelude}
await new Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 9, messages: [], tools: [${tools}] });`;
}
