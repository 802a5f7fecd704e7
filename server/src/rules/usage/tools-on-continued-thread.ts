import { removeKey } from "../../fixes/plain";
import { get, keyAt, proven, provenMembers } from "../../values/read";
import { refusal } from "../../wording/refusal";
import { example } from "../examples";
import type { Rule } from "../rule";
import { LOOKUP } from "./examples";

export const toolsOnContinuedThread: Rule = {
  id: "tools-on-continued-thread",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A request that continues a thread sends `tools`.",
    details: "A thread keeps the tools of the request that created it.",
    bad: example([LOOKUP], { thread: { type: "continue", previous_message_id: "msg_01" } }),
    good: example([LOOKUP], { thread: { type: "create" } }),
  },
  check({ request: { body }, catalog, report }) {
    const type = get(body, "thread", "type");
    for (const { value, when } of proven("string", type)) {
      const [tool] = value.value === "continue" ? provenMembers(get(body, "tools"), when) : [];
      if (!tool) continue;
      report({
        at: keyAt(body, "tools"),
        when: tool.when,
        message: `A continued thread keeps the tools that it was created with, so ${refusal()}. Leave \`tools\` out.`,
        url: catalog.url("message-threads"),
        related: [{ at: value.at, message: "Continues the thread" }],
        fixes:
          type === value ? [removeKey(body, "tools", "The request that creates the thread must still send them.")] : [],
      });
    }
  },
};
