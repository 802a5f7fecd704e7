/** Matches the results in a history with its calls. */
import { getOrCompute } from "../values/memo";
import { get, isMissing, textOf } from "../values/read";
import type { Exchange, History, Part } from "./history";

export interface Answer {
  readonly result: Part;
  readonly exchange: Exchange;
  /** The latest call with its id, and the exchange that holds that. */
  readonly call?: Part;
  readonly callExchange?: Exchange;
  /** The result that this call got before. */
  readonly previous?: Answer;
}

const answers = new WeakMap<History, Answer[]>();

/** Every result, in order. */
export function answersOf(history: History): readonly Answer[] {
  return getOrCompute(answers, history, () => {
    const known = new Map<string | undefined, Omit<Answer, "result" | "exchange">>();
    const all: Answer[] = [];
    for (const exchange of history.exchanges) {
      for (const part of exchange.parts) {
        if (part.type === "tool_use" && part.id) known.set(part.id, { call: part, callExchange: exchange });
        if (part.type !== "tool_result") continue;
        const answer = { ...known.get(part.id), result: part, exchange };
        if (part.id) known.set(part.id, { ...answer, previous: answer });
        all.push(answer);
      }
    }
    return all;
  });
}

/** It leaves its call open, or may, so that another result can follow in a later turn. */
export function mayBeRunning({ result }: Answer): boolean {
  const status = get(result.value, "status");
  return !isMissing(status) && (textOf(status) ?? "running") === "running";
}

/** The calls of an exchange that provably get no result in it. */
export function unansweredIn({ calls, results, hidesResults }: Exchange): Part[] {
  const answered = new Set(results.map(({ id }) => id));
  return hidesResults
    ? []
    : calls.filter(({ id, isCertain }) => isCertain && (id ? !answered.has(id) : results.length === 0));
}

/** What runs the code that made this call. Undefined for a call that Claude made directly. */
export function codeCallerOf({ value }: Part): string | undefined {
  const caller = textOf(get(value, "caller", "type"));
  return caller === "direct" ? undefined : caller;
}
