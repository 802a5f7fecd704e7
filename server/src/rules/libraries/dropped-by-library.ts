import type { Rule } from "../rule";
import { OBJECT_SCHEMA, reportFaults, UNION_SCHEMA } from "./faults";

export const droppedByLibrary: Rule = {
  id: "dropped-by-library",
  severity: "warning",
  scope: "entry",
  docs: {
    summary: "The library that makes or sends a tool leaves it, or a part of it, out without a word.",
    details:
      "The request succeeds, but Claude never sees what was dropped. LangChain drops a tool whose schema is a union, and an MCP server lists such a tool without its parameters.",
    bad: langChainExample(UNION_SCHEMA),
    good: langChainExample(OBJECT_SCHEMA),
  },
  check: (context) => reportFaults(context, "drops"),
};

function langChainExample(schema: string): string {
  return `import { ChatAnthropic } from "@langchain/anthropic";
import { tool } from "@langchain/core/tools";
import { z } from "zod";

const closeChore = tool(() => "Done.", {
  name: "close_chore",
  description: "Marks a chore as done.",
  schema: ${schema},
});
new ChatAnthropic({ model: "claude-opus-5" }).bindTools([closeChore]);`;
}
