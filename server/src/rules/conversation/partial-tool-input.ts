import type { Rule } from "../rule";
import { CLOCK, program } from "./examples";

const reading = (onFragment: string, atEnd: string): string =>
  program(
    CLOCK,
    `let input = "";\nfor await (const event of reply) {\n  if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") ${onFragment}\n}${atEnd}`,
    "stream: true",
  );

export const partialToolInput: Rule = {
  id: "partial-tool-input",
  severity: "warning",
  scope: "request",
  docs: {
    summary: "A fragment of a streamed tool input is parsed alone.",
    details:
      "`partial_json` is a piece of text that may end anywhere. Only all pieces of a block together are JSON, and a tool without input sends none.",
    bad: reading("input = JSON.parse(event.delta.partial_json);", ""),
    good: reading("input += event.delta.partial_json;", '\nconsole.log(JSON.parse(input || "{}"));'),
  },
  check({ request, catalog, report }) {
    const at = request.rehearsal?.fragmentParsedAt;
    if (!at) return;
    report({
      at,
      message:
        "If Claude streams a call's input in several fragments, each is parsed alone, and none of them is JSON. Join them, and parse once at `content_block_stop`.",
      isAboutReply: true,
      url: catalog.url("streaming"),
    });
  },
};
