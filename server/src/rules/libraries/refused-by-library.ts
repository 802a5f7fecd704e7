import type { Rule } from "../rule";
import { OBJECT_SCHEMA, reportFaults, UNION_SCHEMA } from "./faults";

export const refusedByLibrary: Rule = {
  id: "refused-by-library",
  severity: "error",
  scope: "entry",
  docs: {
    summary: "The library that makes or sends a tool throws on it, before any request is made.",
    details:
      "Examples are a union at the top of a `betaZodTool` schema, a type that has no JSON Schema such as `z.date()`, and two tools of one name in an MCP server.",
    bad: zodToolExample(UNION_SCHEMA),
    good: zodToolExample(OBJECT_SCHEMA),
  },
  check: (context) => reportFaults(context, "throws"),
};

function zodToolExample(schema: string): string {
  return `import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";

export const closeChore = betaZodTool({
  name: "close_chore",
  description: "Marks a chore as done.",
  inputSchema: ${schema},
  run: () => "Done.",
});`;
}
