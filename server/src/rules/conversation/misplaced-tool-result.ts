import type { Exchange, History, Part } from "../../requests/history";
import { type Answer, answersOf } from "../../requests/pairing";
import { together } from "../../values/guard";
import { Verbatim } from "../../values/value";
import { code } from "../../wording/words";
import { call, exampleOf, result } from "./examples";
import { conversationRule, type Fault } from "./fault";
import { addResults, removePart } from "./repairs";

const NOTE = { type: "text", text: "Here it is." };

export const misplacedToolResult = conversationRule({
  id: "misplaced-tool-result",
  docs: {
    summary: "Something stands between a tool call and its result.",
    details:
      "Results come first in the user turn that follows their calls. No text, image or other message may go before any of them, not even a system message. Consecutive user messages count as one turn.",
    bad: exampleOf([call("toolu_01")], [NOTE, result("toolu_01")]),
    good: exampleOf([call("toolu_01")], [result("toolu_01"), NOTE]),
  },
  faults(history) {
    const obstacles = new Map(history.exchanges.flatMap(obstaclesIn));
    return answersOf(history).flatMap((answer) => misplacement(history, answer, obstacles.get(answer.result)) ?? []);
  },
});

/** Each result that follows other content of its turn, with the first such content. */
function obstaclesIn({ parts }: Exchange): [Part, Part][] {
  const found: [Part, Part][] = [];
  let first: Part | undefined;
  for (const part of parts) {
    const { role } = part.message;
    if (role !== "user" && role !== "system") first = undefined;
    else if (part.type !== "tool_result") first ??= part.type ? part : undefined;
    else if (first) found.push([part, first]);
  }
  return found;
}

function misplacement(history: History, answer: Answer, obstacle: Part | undefined): Fault | undefined {
  const { result: part, exchange, call: made, callExchange = exchange } = answer;
  if (part.message.role !== "user" || answer.previous) return undefined;
  const changes = [removePart(part), ...addResults(history, callExchange, [new Verbatim(part.value.at)])];
  const caveat = "Claude then reads the conversation in another order.";
  const fault = { about: part, source: "handle-tool-calls", fixes: [{ title: "Move the result up", changes, caveat }] };
  if (made && callExchange !== exchange) {
    if (!part.isCertain || !made.isCertain || callExchange.hidesResults || exchange.hidesCalls) return undefined;
    return {
      ...fault,
      problem: "a result comes a turn or more after its call",
      advice: "Send all results of a turn in the message that follows it.",
      related: [{ at: made.value.at, message: "The call" }],
    };
  }
  const when = obstacle && together(obstacle.when, part.when);
  if (!when || !(made || exchange.hidesCalls)) return undefined;
  const what = obstacle.message.role === "system" ? "a system message" : `${code(obstacle.type ?? "")} content`;
  return {
    ...fault,
    when,
    problem: `a result comes after ${what}`,
    advice: "Put all results first, and anything else after them or inside one.",
    related: [{ at: obstacle.value.at, message: "Comes before the result" }],
  };
}
