/**
 * What the conversation rules have in common. Each finds the faults of one history: the one that is written, and those
 * that the program builds from the replies that its request allows.
 */
import type { Subject } from "../../requests/context";
import { type History, historiesOf, type Message, type Part, pathOf } from "../../requests/history";
import type { Turn } from "../../requests/replies";
import { isSpeculative } from "../../values/guard";
import { get, textOf } from "../../values/read";
import { outermost, type Span, spanKey } from "../../values/source";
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
  /** What to say otherwise where a loop builds the history. Undefined where another rule tells of the cause. */
  readonly inLoop?: (turn: Turn, context: RuleContext) => Partial<LoopWording> | undefined;
}

export interface LoopWording extends Pick<Fault, "problem" | "advice"> {
  readonly at: Span;
  /** Completes "If Claude …". */
  readonly premise: string;
}

export interface ConversationRule extends Pick<Rule, "id" | "docs"> {
  faults(history: History, subject: Subject): readonly Fault[];
}

export function conversationRule({ faults, ...rule }: ConversationRule): Rule {
  const faultsOf = (subject: Subject): Fault[] => historiesOf(subject).flatMap((history) => faults(history, subject));
  return {
    ...rule,
    severity: "error",
    scope: "request",
    fix: "unsafe",
    check(context) {
      const { request, requests, catalog } = context;
      for (const fault of faultsOf(context)) reportWritten(context, fault);
      const said = new Set<string>();
      const faultOf = ({ forms }: Turn): Fault | undefined => {
        const found = forms.map((form) => faultsOf({ request: form, catalog }).find(isUnconditional));
        return found.includes(undefined) ? undefined : found[0];
      };
      for (const turns of request.rehearsal?.conversations ?? []) {
        // The program gets no further than the first request that is refused.
        const refused = turns.find(faultOf);
        const built = refused && faultOf(refused);
        if (!refused || !built) continue;
        const written = requests.flatMap((one) => faultsOf({ request: one, catalog })).filter(isProven);
        for (const fault of written) said.add(spanKey(placeOf(fault)));
        reportBuilt(context, built, refused, said);
      }
    },
  };
}

function placeOf({ at, about }: Fault): Span {
  return at ?? about.value.at;
}

function isUnconditional({ about, when = about.when }: Fault): boolean {
  return when.length === 0;
}

function isProven({ about, when = about.when }: Fault): boolean {
  return !isSpeculative(when);
}

function reportWritten({ report, catalog }: RuleContext, fault: Fault): void {
  const { about, problem, advice, severity, fixes, related } = fault;
  report({
    at: placeOf(fault),
    when: fault.when ?? about.when,
    message: `In ${code(pathOf(about) ?? "messages")}, ${problem}, so ${refusal(severity)}. ${advice}`,
    url: catalog.url(fault.source),
    severity,
    fixes,
    related,
  });
}

/** `said` holds the places that have a finding of this rule. */
function reportBuilt(context: RuleContext, fault: Fault, turn: Turn, said: Set<string>): void {
  const { reply, next } = turn;
  const wording = fault.inLoop ? fault.inLoop(turn, context) : {};
  if (!wording) return;
  const {
    at = builtAt(fault, turn),
    premise = reply.premise,
    problem = fault.problem,
    advice = fault.advice,
  } = wording;
  if (said.has(spanKey(at))) return;
  said.add(spanKey(at));
  context.report({
    at,
    severity: "warning",
    isAboutReply: true,
    message: `If Claude ${premise}, ${problem}, and the API refuses the next request (line ${lineOf(next.at)}). ${advice}`,
    url: context.catalog.url(fault.source),
    related: spanKey(at) === spanKey(next.at) ? [] : [{ at: next.at, message: "The request that is refused" }],
  });
}

/** A block that comes from the reply is written nowhere, so the message that holds it stands for it. */
function builtAt(fault: Fault, { next }: Turn): Span {
  const holders = "message" in fault.about ? [fault.about, fault.about.message] : [fault.about];
  const holder = holders.find(({ value }) => value.kind === "object" && value.layout);
  return holder === fault.about ? placeOf(fault) : (holder?.value.at ?? next.at);
}

function lineOf(span: Span): number {
  const { file, start } = span.file.language === "notebook" ? span : outermost(span);
  return file.text.slice(0, start).split("\n").length;
}

/** For a pair that a cut of the history has parted. */
export function afterCut({ cutAt }: Turn): Partial<LoopWording> | undefined {
  return (
    cutAt && {
      at: cutAt,
      premise: "goes on calling tools",
      problem: "this cut of the history parts a call from its result",
      advice: "Cut only where a user message that holds no result begins.",
    }
  );
}

/** For a fault that one call is enough to bring about. */
export function onAnyCall({ reply }: Turn): Partial<LoopWording> {
  const [first, second] = reply.blocks.filter((block) => block.type === "tool_use");
  return second ? { premise: `calls ${first?.name ? code(first.name) : "a tool"}` } : {};
}

/** Such as "the call of `search`". */
export function nameOfCall({ value }: Part): string {
  const name = textOf(get(value, "name"));
  return name === undefined ? "a call" : `the call of ${code(name)}`;
}
