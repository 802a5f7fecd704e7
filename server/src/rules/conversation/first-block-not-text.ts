import { isFreeToChoose, serverCallsOf } from "../../requests/replies";
import { judgeModels } from "../../requests/verdicts";
import { ALWAYS } from "../../values/guard";
import { get, isMissing, textOf } from "../../values/read";
import type { Related } from "../../values/source";
import { code } from "../../wording/words";
import type { Rule, RuleContext } from "../rule";
import { program } from "./examples";

const SEARCH = '{ type: "web_search_20250305", name: "web_search" }';

export const firstBlockNotText: Rule = {
  id: "first-block-not-text",
  severity: "warning",
  scope: "request",
  docs: {
    summary: "The code takes a reply's first block for its text, and another block may come first.",
    details:
      "Thinking comes before the answer, and is on by default from generation 5 on. A server tool's call and result may come first too. Where the code tests the first block's type and then gives up, it is only information.",
    bad: program(SEARCH, "console.log(reply.content[0].text);"),
    good: program(SEARCH, 'for (const block of reply.content) if (block.type === "text") console.log(block.text);'),
  },
  check(context) {
    const read = context.request.rehearsal?.firstBlockRead;
    const cause = read && isFreeToChoose(context.request) ? (thinking(context) ?? serverCall(context)) : undefined;
    if (!read || !cause) return;
    const outcome = read.isChecked ? "the answer in a later block is lost" : "this block has no `text`";
    context.report({
      at: read.at,
      severity: read.isChecked ? "information" : "warning",
      message: `If Claude ${cause.premise}, ${outcome}. Pick the blocks whose type is \`text\`.${cause.caveat ?? ""}`,
      isAboutReply: true,
      url: context.catalog.url(cause.source),
      related: cause.related,
    });
  },
};

interface Cause {
  readonly premise: string;
  readonly source: string;
  readonly related: readonly Related[];
  readonly caveat?: string;
}

function thinking({ request, catalog }: RuleContext): Cause | undefined {
  const setting = get(request.body, "thinking");
  const mode = textOf(get(setting, "type"));
  if (mode === "enabled" || mode === "adaptive")
    return { premise: "thinks first", source: "thinking", related: [{ at: setting.at, message: "Turns thinking on" }] };
  if (!isMissing(setting)) return undefined;
  const verdict = judgeModels(request, ALWAYS, (model) =>
    catalog.featureOnModel("thinking_by_default", model).status === "yes" ? "warning" : undefined,
  );
  if (!verdict) return undefined;
  const { model, related, caveat } = verdict;
  return { premise: `thinks first, as ${model.spec.label} does by default`, source: "thinking", related, caveat };
}

function serverCall({ request, catalog }: RuleContext): Cause | undefined {
  const [server] = serverCallsOf(request, catalog);
  return (
    server && {
      premise: `begins with a call of ${code(server.name)}`,
      source: "server-tools",
      related: [{ at: server.tool.at, message: "The server tool" }],
    }
  );
}
