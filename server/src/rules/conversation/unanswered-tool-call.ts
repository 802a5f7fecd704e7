import type { Fix } from "../../fixes/fix";
import type { Context } from "../../requests/context";
import { staleNames } from "../../requests/handlers";
import { type Exchange, type History, isTranscript, type Part } from "../../requests/history";
import { answersOf, unansweredIn } from "../../requests/pairing";
import type { Turn } from "../../requests/replies";
import { get, textOf } from "../../values/read";
import type { Written } from "../../values/value";
import { call, exampleOf, result } from "./examples";
import { afterCut, conversationRule, type Fault, type LoopWording, nameOfCall, onAnyCall } from "./fault";
import { addResults } from "./repairs";

const CALLS = [call("toolu_01"), call("toolu_02")];

export const unansweredToolCall = conversationRule({
  id: "unanswered-tool-call",
  docs: {
    summary: "A tool call has no result in the next message.",
    details:
      "Every `tool_use` block needs a `tool_result` with its id in the user turn that follows, also when the tool failed or was not run. Claude may make several calls in one turn unless `disable_parallel_tool_use` is set.",
    bad: exampleOf(CALLS, [result("toolu_01")]),
    good: exampleOf(CALLS, [result("toolu_01"), result("toolu_02")]),
  },
  faults(history, { request }) {
    const answers = answersOf(history);
    // A result that comes too late, or under a wrong id, is the finding of the rule on results.
    const answeredLater = new Set(answers.map((answer) => answer.call));
    const mismatched = new Set(answers.flatMap((one) => (one.call || !one.result.isCertain ? [] : [one.exchange])));
    const mayEndInCall = isTranscript(request) || request.endpoint === "count_tokens" || request.endpoint === "runner";
    return history.exchanges.flatMap((exchange): Fault[] => {
      const isUnfinished = exchange.messages.every(({ role }) => role === "assistant");
      const isForeign = exchange.messages.some(({ role }) => role === "tool");
      if ((isUnfinished && mayEndInCall) || isForeign || mismatched.has(exchange)) return [];
      const calls = unansweredIn(exchange).filter((one) => !answeredLater.has(one) && one.message.role === "assistant");
      const [first] = calls;
      if (!first) return [];
      return [
        {
          about: first,
          problem: `${nameOfCall(first)} ${calls.length > 1 ? `and ${calls.length - 1} more have` : "has"} no result in the next message`,
          advice: "Answer every call, with `is_error` if it was not run.",
          source: "handle-tool-calls",
          fixes: () => answerWithErrors(history, exchange, calls),
          inLoop: (turn, context) => afterCut(turn) ?? inLoop(exchange, calls, turn, context),
        },
      ];
    });
  },
});

function inLoop(
  { results }: Exchange,
  calls: readonly Part[],
  turn: Turn,
  context: Context,
): Partial<LoopWording> | undefined {
  const [answered] = results;
  if (answered && turn.ids.includes(answered.id ?? "") && turn.ids.length > calls.length)
    return {
      at: answered.value.at,
      problem: `only the ${answered.id === turn.ids[0] ? "first" : "last"} is answered in the next message`,
      advice: "Answer all calls of a turn in one message, or set `disable_parallel_tool_use`.",
    };
  const names = calls.map(({ value }) => textOf(get(value, "name")));
  const isMishandled = staleNames(context).some(({ meant }) => meant === undefined || names.includes(meant));
  return isMishandled ? undefined : { ...onAnyCall(turn), problem: "the call gets no result" };
}

function answerWithErrors(history: History, exchange: Exchange, calls: readonly Part[]): Fix[] {
  const results = calls.flatMap(({ id, value }): Written[] => {
    const toolset = textOf(get(value, "toolset_name"));
    const echo: Record<string, string> = toolset ? { toolset_name: toolset } : {};
    return id
      ? [{ type: "tool_result", tool_use_id: id, ...echo, is_error: true, content: "The tool was not run." }]
      : [];
  });
  if (results.length < calls.length) return [];
  return [
    {
      title: "Answer with an error result",
      changes: addResults(history, exchange, results),
      caveat: "If the tool did run, send its real result instead.",
    },
  ];
}
