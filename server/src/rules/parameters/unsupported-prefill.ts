import { featureModelRefusal } from "../../requests/features";
import type { Request } from "../../requests/request";
import { type Guard, together } from "../../values/guard";
import { get, membersOf, proven, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import type { Value } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const QUESTION = { role: "user", content: "Name three colours as JSON." };

export const unsupportedPrefill: Rule = {
  id: "unsupported-prefill",
  severity: "error",
  scope: "request",
  docs: {
    summary: "The conversation ends with the start of Claude's reply, and the request does not allow that.",
    details:
      "Models from generation 4.6 on refuse a prefilled reply. On earlier ones it is a warning beside thinking or an output format. Only a last message of plain text counts, so sending a paused turn back is left alone.",
    bad: example([], { messages: [QUESTION, { role: "assistant", content: "{" }] }),
    good: example([], { messages: [QUESTION] }),
  },
  check(context) {
    for (const { at, when } of prefillsOf(context.request)) checkPrefill(context, at, when);
  },
};

function checkPrefill(context: RuleContext, at: Span, when: Guard): void {
  const { request, catalog, report } = context;
  const verdict = featureModelRefusal(context, { feature: "prefill", when });
  if (verdict) {
    report({
      at,
      when,
      severity: verdict.severity,
      message: `${verdict.model.spec.label} does not take a last message from the assistant, so ${refusal(verdict.severity)}. Ask for the format in the prompt, or use \`output_config.format\`.${verdict.caveat}`,
      url: verdict.support.url ?? catalog.url("migration"),
      related: verdict.related,
    });
    return;
  }
  const [thinking] = proven("string", get(request.body, "thinking", "type"), when).filter(
    ({ value }) => value.value === "enabled",
  );
  const other = thinking ?? proven("object", get(request.body, "output_config", "format"), when)[0];
  if (!other) return;
  report({
    at,
    when: other.when,
    severity: "warning",
    message: `A reply cannot be prefilled beside ${thinking ? "thinking" : "an output format"}, so ${refusal("warning")}. Remove the last message.`,
    url: catalog.url(thinking ? "thinking" : "structured-outputs"),
    related: [{ at: other.value.at, message: thinking ? "Turns thinking on" : "The output format" }],
  });
}

function prefillsOf({ body, endpoint, via }: Request): { at: Span; when: Guard }[] {
  // A saved transcript ends with a reply too, and a fallback credit is redeemed by sending the refused one back.
  const isTranscript = via === "json" && !body.fields.has("max_tokens");
  if (endpoint === "count_tokens" || isTranscript || body.fields.has("fallback_credit_token")) return [];
  return proven("list", get(body, "messages")).flatMap(({ value: list, when: given }) => {
    const last = list.open ? undefined : list.items.at(-1);
    const present = last && together(given, last.when);
    if (!present) return [];
    return proven("object", last.value, present)
      .filter(({ value }) => textOf(get(value, "role")) === "assistant" && isPlainText(get(value, "content")))
      .map(({ value, when }) => ({ at: get(value, "role").at, when }));
  });
}

function isPlainText(content: Value): boolean {
  if (content.kind === "string") return content.value !== "";
  if (content.kind === "unknown") return content.partial !== undefined;
  const { members, closed } = membersOf(content);
  return closed && members.length > 0 && members.every(({ value }) => textOf(get(value, "type")) === "text");
}
