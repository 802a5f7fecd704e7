import { GUESS_CAVEAT } from "../../fixes/fix";
import { useText } from "../../fixes/plain";
import type { Subject } from "../../requests/context";
import { mayHave } from "../../requests/declared-tools";
import type { History } from "../../requests/history";
import { type Answer, answersOf, mayBeRunning, unansweredIn } from "../../requests/pairing";
import type { Turn } from "../../requests/replies";
import { get, isMissing } from "../../values/read";
import { code } from "../../wording/words";
import { call, exampleOf, result } from "./examples";
import { afterCut, conversationRule, type Fault, onAnyCall } from "./fault";
import { removePart } from "./repairs";

export const orphanedToolResult = conversationRule({
  id: "orphaned-tool-result",
  docs: {
    summary: "A tool result answers no open call.",
    details:
      "A `tool_result` needs a `tool_use` with its id in the turn before it, and a call takes one result. The API answers server tools itself. Only a call whose result was `running` takes another, in a later turn.",
    bad: exampleOf([call("toolu_01")], [result("toolu_02")]),
    good: exampleOf([call("toolu_01")], [result("toolu_01")]),
  },
  faults: (history, subject) =>
    answersOf(history).flatMap((answer) => {
      const { isCertain, message, value } = answer.result;
      const isJudged = isCertain && message.role === "user" && !isMissing(get(value, "tool_use_id"));
      const fault = isJudged
        ? (ofServerCall(answer, subject) ?? repeated(answer) ?? stray(answer, history, subject))
        : undefined;
      return fault ? [fault] : [];
    }),
});

function removal({ result: part }: Answer): Pick<Fault, "about" | "fixes"> {
  const caveat = "Claude no longer sees what it holds.";
  return { about: part, fixes: () => [{ title: "Remove the result", changes: [removePart(part)], caveat }] };
}

function ofServerCall(answer: Answer, { catalog }: Subject): Fault | undefined {
  if (answer.call || !answer.result.id?.startsWith(catalog.constraints.conversation.serverIdPrefix)) return undefined;
  return {
    ...removal(answer),
    problem: "a result answers the call of a server tool, which the API runs itself",
    advice: "Answer only `tool_use` blocks.",
    source: "server-tools",
  };
}

function repeated(answer: Answer): Fault | undefined {
  const { previous, exchange } = answer;
  if (!previous?.result.isCertain || !answer.call || exchange.hidesCalls) return undefined;
  const isRunning = mayBeRunning(previous);
  if (isRunning && (previous.exchange !== exchange || exchange.messages.some((one) => !one.isCertain)))
    return undefined;
  return {
    ...removal(answer),
    problem: `a call gets a second result${isRunning ? " before Claude has replied to the first" : ""}`,
    advice: isRunning ? "Send only the latest." : "Send one result for each call.",
    source: isRunning ? "async" : "handle-tool-calls",
    related: [{ at: previous.result.value.at, message: "The first result" }],
  };
}

function stray(answer: Answer, history: History, subject: Subject): Fault | undefined {
  const { result: part, exchange } = answer;
  if (answer.call || exchange.hidesCalls || (!part.id && exchange.calls.length > 0)) return undefined;
  // The call may lie in a thread on the server, or be one that was left running out of sight.
  const isContinued = exchange === history.exchanges[0] && !isMissing(get(subject.request.body, "thread"));
  const mayBeLate = !subject.request.toolsClosed || mayHave(subject, "wait", part.when);
  if (isContinued || (mayBeLate && history.exchanges.some(({ hidesCalls }) => hidesCalls))) return undefined;
  const [open, ...others] = unansweredIn(exchange);
  const written = get(part.value, "tool_use_id");
  const fault = {
    ...removal(answer),
    problem: "a result has no call in the message before it",
    advice: "Send Claude's turn back whole before its results, or drop the result too.",
    inLoop: (turn: Turn) => afterCut(turn) ?? onAnyCall(turn),
    source: "handle-tool-calls",
  };
  if (!open?.id || others.length > 0 || written.kind !== "string") return fault;
  return {
    ...fault,
    at: written.at,
    problem: "a result's id is not that of the call before it",
    advice: "Use the `id` of the `tool_use` block.",
    related: [{ at: open.value.at, message: `The call ${code(open.id)}` }],
    fixes: [useText(written, open.id, GUESS_CAVEAT)],
  };
}
