/** What the conversation rules have in common: each finds the faults of one history, and is worded here. */
import type { Subject } from "../../requests/context";
import { type History, historiesOf, type Message, type Part, pathOf } from "../../requests/history";
import { get, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import type { Report, Rule, RuleContext } from "../rule";

export interface Fault extends Pick<Report, "severity" | "fixes" | "related" | "when"> {
  readonly about: Message | Part;
  /** Where that is more exact than `about`. */
  readonly at?: Span;
  /** A clause, such as "the result has no call". */
  readonly problem: string;
  readonly advice: string;
  /** A key of the catalog's sources. */
  readonly source: string;
}

export interface ConversationRule extends Pick<Rule, "id" | "docs"> {
  faults(history: History, subject: Subject): readonly Fault[];
}

export function conversationRule({ faults, ...rule }: ConversationRule): Rule {
  return {
    ...rule,
    severity: "error",
    scope: "request",
    fix: "unsafe",
    check(context) {
      for (const history of historiesOf(context)) for (const fault of faults(history, context)) report(context, fault);
    },
  };
}

function report(context: RuleContext, { about, at, when, problem, advice, source, ...rest }: Fault): void {
  const path = pathOf(about);
  context.report({
    ...rest,
    at: at ?? about.value.at,
    when: when ?? about.when,
    message: `In ${code(path ?? "messages")}, ${problem}, so ${refusal(rest.severity)}. ${advice}`,
    url: context.catalog.url(source),
  });
}

/** Such as "the call of `search`". */
export function nameOfCall({ value }: Part): string {
  const name = textOf(get(value, "name"));
  return name === undefined ? "a call" : `the call of ${code(name)}`;
}
