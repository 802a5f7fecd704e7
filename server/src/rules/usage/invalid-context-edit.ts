import { removeKey } from "../../fixes/plain";
import { ALWAYS } from "../../values/guard";
import { firstBeside, whenGiven } from "../../values/proof";
import { get, keyAt, membersOf, textOf } from "../../values/read";
import { Verbatim } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { LOOKUP } from "./examples";

const EDITS = [{ type: "clear_thinking_20251015" }, { type: "clear_tool_uses_20250919" }];
const BETAS = ["context-management-2025-06-27"];

export const invalidContextEdit: Rule = {
  id: "invalid-context-edit",
  severity: "error",
  scope: "request",
  fix: { safe: "moves an edit to the front" },
  docs: {
    summary: "`context_management` is out of order, or stands beside `compaction`.",
    details:
      "The edit that clears thinking comes first in `edits`. A compaction request takes no `context_management`.",
    bad: example([LOOKUP], { betas: BETAS, context_management: { edits: EDITS.toReversed() } }),
    good: example([LOOKUP], { betas: BETAS, context_management: { edits: EDITS } }),
  },
  check(context) {
    checkOrder(context);
    checkCompaction(context);
  },
};

function checkOrder({ request, catalog, report }: RuleContext): void {
  const list = get(request.body, "context_management", "edits");
  const { members } = membersOf(list);
  const index = members.findIndex(({ value }) => textOf(get(value, "type"))?.startsWith("clear_thinking_"));
  const edit = members[index];
  const before = members.slice(0, index).filter(({ value }) => value.kind === "object");
  const earlier = edit && firstBeside(before, edit.when);
  if (!earlier) return;
  const type = get(edit.value, "type");
  const { entry } = edit.item;
  const isMovable = entry && entry.layout === earlier.item.entry?.layout && edit.item.when.length === 0;
  report({
    at: type.at,
    when: earlier.when,
    severity: "warning",
    message: `${code(textOf(type) ?? "")} must come first in \`edits\`, so ${refusal("warning")}.`,
    url: catalog.url("context-editing"),
    fixes: isMovable
      ? [
          {
            title: "Move it to the front",
            safe: true,
            changes: [
              { op: "remove", item: edit.item },
              { op: "add", list: entry, value: new Verbatim(entry.valueAt), before: 0 },
            ],
          },
        ]
      : [],
  });
}

function checkCompaction({ request: { body, endpoint }, catalog, report }: RuleContext): void {
  // Token counting ignores `compaction`.
  const compacts = endpoint === "count_tokens" ? undefined : whenGiven(body, "compaction", ALWAYS);
  const when = compacts && whenGiven(body, "context_management", compacts);
  if (!when) return;
  report({
    at: keyAt(body, "compaction"),
    when,
    message: `\`compaction\` cannot be combined with \`context_management\`, so ${refusal()}. Leave that out of the compaction request.`,
    url: catalog.url("context-editing"),
    related: [{ at: keyAt(body, "context_management"), message: "The other field" }],
    fixes: [removeKey(body, "context_management", "Its edits then no longer apply.")],
  });
}
