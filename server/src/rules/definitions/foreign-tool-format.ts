import { asSafe } from "../../fixes/fix";
import type { Tool } from "../../requests/request";
import { isForeignFormat } from "../../requests/tool-fields";
import { isOpenAiShaped } from "../../requests/tools";
import { mayBeForOtherVendor } from "../../requests/verdicts";
import { ALWAYS, type Guard, isForEachMember } from "../../values/guard";
import { get, keyAt, provenOptions } from "../../values/read";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { convertInPlace, unwrap } from "./schema/conversion";

export const foreignToolFormat: Rule = {
  id: "foreign-tool-format",
  severity: "error",
  scope: "request",
  fix: { safe: "converts a tool and drops none of its fields" },
  docs: {
    summary: "A tool is written in the format of OpenAI, MCP or Bedrock Converse.",
    details:
      "The Messages API takes `name`, `description` and `input_schema` at the top level of a tool. It has no `function` type or wrapper, and does not read `parameters`, `inputSchema` or `toolSpec`. SDK helpers and gateways that take those formats are not reported.",
    bad: example([
      {
        type: "function",
        function: { name: "get_time", description: "Gives the time.", parameters: { type: "object", properties: {} } },
      },
    ]),
    good: example([customTool("get_time")]),
  },
  check({ request, catalog, report }) {
    for (const tool of request.entries) {
      if (tool.form !== "wire" || !(isForeignFormat(tool) || isOpenAiShaped(tool))) continue;
      if (mayBeForOtherVendor(request, tool.at)) continue;
      const keys = tool.kind === "custom" ? ["function", "toolSpec", "inputSchema", "parameters"] : ["function"];
      const key = keys.find((name) => whenSent(tool, name));
      const isFunctionType = tool.kind === "unrecognised" && tool.type?.value === "function";
      if ((!key && !isFunctionType) || (key === "toolSpec" && request.endpoint === "converse")) continue;
      const isWrapper = (key === "function" || key === "toolSpec") && !tool.object.fields.has("input_schema");
      const fix = isWrapper ? unwrap(tool, key, catalog) : convertInPlace(tool, catalog);
      const when = (key && whenSent(tool, key)) || tool.when;
      report({
        at: key && !isFunctionType ? keyAt(tool.object, key) : tool.at,
        when: isForEachMember(when) ? ALWAYS : when,
        message: explain(tool, isFunctionType ? "type" : (key ?? "type")),
        url: tool.spec?.docs ?? catalog.url("define-tools"),
        fixes: fix && [asSafe(fix)],
      });
    }
  },
};

function whenSent({ object, when }: Tool, key: string): Guard | undefined {
  if (!object.fields.has(key)) return undefined;
  return provenOptions(get(object, key), when).find(({ value }) => value.kind !== "absent")?.when;
}

function explain({ object, spec }: Tool, key: string): string {
  const refusal = "so the API will refuse the request";
  if (spec) return `${code(spec.type)} takes no \`function\`, ${refusal}. Put its fields at the top level of the tool.`;
  if (object.fields.has("input_schema"))
    return key === "type"
      ? `There is no tool type \`function\`, ${refusal}. A custom tool needs no \`type\`.`
      : `A custom tool has no field \`function\`, ${refusal}. Keep the handler outside the definition.`;
  if (key === "inputSchema" || key === "parameters")
    return `${code(key)} is ${key === "parameters" ? "OpenAI's" : "MCP's"} name for the schema, ${refusal}. Rename it to \`input_schema\`.`;
  const format = key === "toolSpec" ? "Bedrock Converse's" : "OpenAI's";
  return `This tool is in ${format} format, ${refusal}. Give only \`name\`, \`description\` and \`input_schema\`, at its top level.`;
}
