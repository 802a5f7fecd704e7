/** For rules that judge each tool by itself. They are not shown the request, so what they said of a tool still holds. */
import { schemasOf, type ToolSchema } from "../json-schema/tree";
import type { Tool } from "../requests/request";
import type { Rule, RuleContext } from "./rule";

export type ToolContext = Pick<RuleContext, "catalog" | "report">;

export function eachTool(check: (tool: Tool, context: ToolContext) => void): Rule["check"] {
  const passed = new WeakSet<Tool>();
  return ({ request, catalog, report }) => {
    let reports = 0;
    const context: ToolContext = {
      catalog,
      report(reported) {
        reports++;
        report(reported);
      },
    };
    for (const tool of request.entries) {
      if (passed.has(tool)) continue;
      const before = reports;
      check(tool, context);
      // Only the tools of a JSON document outlive an edit.
      if (reports === before && request.via === "json") passed.add(tool);
    }
  };
}

export function eachSchema(check: (schema: ToolSchema, context: ToolContext) => void): Rule["check"] {
  return eachTool((tool, context) => {
    for (const schema of schemasOf(tool)) check(schema, context);
  });
}
