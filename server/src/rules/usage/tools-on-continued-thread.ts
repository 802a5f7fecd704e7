import { removeKey } from "../../fixes/plain";
import { get, keyAt, proven, provenOptions } from "../../values/read";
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
    details: "A thread keeps the tools of the request that created it. The key is refused even if it is empty or null.",
    bad: example([LOOKUP], { thread: { type: "continue", previous_message_id: "msg_01" } }),
    good: example([LOOKUP], { thread: { type: "create" } }),
  },
  check({ request: { body }, catalog, report }) {
    const type = get(body, "thread", "type");
    for (const { value, when } of proven("string", type)) {
      const tools = value.value === "continue" ? provenOptions(get(body, "tools"), when) : [];
      const sent = tools.find((option) => option.value.kind === "list" || option.value.kind === "null");
      if (!sent) continue;
      report({
        at: keyAt(body, "tools"),
        when: sent.when,
        message: `A continued thread keeps the tools that it was created with, so ${refusal()}. Leave \`tools\` out.`,
        url: catalog.url("message-threads"),
        related: [{ at: value.at, message: "Continues the thread" }],
        fixes:
          type === value ? [removeKey(body, "tools", "The request that creates the thread must still send them.")] : [],
      });
    }
  },
};
