import { serverCallsOf } from "../../requests/replies";
import { code } from "../../wording/words";
import type { Rule } from "../rule";
import { CLOCK } from "./examples";

const loop = (ending: string): string => `import Anthropic from "@anthropic-ai/sdk";

const tools = [
  { type: "web_search_20250305", name: "web_search" },
  ${CLOCK},
];
const messages = [{ role: "user", content: "What happened in the last hour?" }];
for (;;) {
  const reply = await new Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 1024, tools, messages });
  messages.push({ role: "assistant", content: reply.content });
  ${ending}
  const calls = reply.content.filter((block) => block.type === "tool_use");
  const content = calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: Date() }));
  messages.push({ role: "user", content });
}
`;

const END = 'if (reply.stop_reason !== "tool_use") break;';

export const ignoredPause: Rule = {
  id: "ignored-pause",
  severity: "information",
  scope: "request",
  docs: {
    summary: "An agent loop takes a paused turn for a finished one.",
    details:
      "A server tool that runs long ends the reply with `pause_turn`, and Claude goes on once that reply is sent back. A loop that goes on in another way is `unfinished-turn`.",
    bad: loop(END),
    good: loop(`if (reply.stop_reason === "pause_turn") continue;\n  ${END}`),
  },
  check({ request, catalog, report }) {
    const { rehearsal } = request;
    const [server] =
      rehearsal?.ignoresPause && rehearsal.conversations.length > 0 ? serverCallsOf(request, catalog) : [];
    if (!server) return;
    report({
      at: request.at,
      message: `If Claude pauses a long turn of ${code(server.name)} with \`pause_turn\`, this loop ends before the answer. Send the paused reply back to let it go on.`,
      isAboutReply: true,
      url: catalog.url("server-tools"),
      related: [{ at: server.tool.at, message: "The server tool" }],
    });
  },
};
