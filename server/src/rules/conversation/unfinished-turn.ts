import { bringsCodeExecution } from "../../requests/callers";
import type { Subject } from "../../requests/context";
import { absenceSeverity, toolsByName, toolsOf, UNKNOWN_FAMILY } from "../../requests/declared-tools";
import { type Exchange, type History, isTranscript, openServerCalls, type Part } from "../../requests/history";
import { answersOf, codeCallerOf } from "../../requests/pairing";
import { get, isGiven, isMissing, keyAt, textOf } from "../../values/read";
import { example } from "../examples";
import { CODE_EXECUTION, SCRIPTED_LOOKUP } from "../usage/examples";
import { call, exchange as exchangeOf, result } from "./examples";
import { conversationRule, type Fault, nameOfCall } from "./fault";
import { removePart } from "./repairs";

const TOOLS = [CODE_EXECUTION, SCRIPTED_LOOKUP];
const PAUSED_CODE = [
  { type: "server_tool_use", id: "srvtoolu_01", name: "code_execution", input: { code: "await look_up_order({})" } },
  call("toolu_01", { caller: { type: "code_execution_20260120", tool_id: "srvtoolu_01" } }),
];
const ANSWER = [result("toolu_01")];

export const unfinishedTurn = conversationRule({
  id: "unfinished-turn",
  docs: {
    summary: "Claude's last turn is still running, and the request does not let it go on.",
    details:
      "Code that waits for a tool's result resumes only in its `container`. While a server tool's call or a call from code is open, the next message holds results and nothing else, and after `pause_turn` there is no next message at all. A tool whose call is open stays declared.",
    bad: example(TOOLS, {
      container: "container_01",
      messages: exchangeOf(PAUSED_CODE, [...ANSWER, { type: "text", text: "Go on." }]),
    }),
    good: example(TOOLS, { container: "container_01", messages: exchangeOf(PAUSED_CODE, ANSWER) }),
  },
  faults(history, subject) {
    const { request } = subject;
    const last = history.exchanges.at(-1);
    if (!last || request.endpoint === "count_tokens" || isTranscript(request)) return [];
    // What is not in sight may have finished the turn.
    if (last.messages.some(({ role, isCertain }) => role !== "user" && !(role && isCertain))) return [];
    const [open, running] = [openServerCalls(last), runningCalls(history)];
    const fromCode = last.calls.find((part) => part.isCertain && codeCallerOf(part));
    return [
      containerFault(last, fromCode, open, subject),
      interruption(last, fromCode ?? open[0]),
      ...[...open, ...running].map((part) => undeclared(part, subject)),
      compactionFault(running[0], subject),
    ].flatMap((fault) => fault ?? []);
  },
});

function containerFault(
  { calls }: Exchange,
  fromCode: Part | undefined,
  open: readonly Part[],
  { request, catalog }: Subject,
): Fault | undefined {
  const { codeRunner } = catalog.constraints.replies;
  const about =
    fromCode ?? (calls.length > 0 ? open.find(({ value }) => textOf(get(value, "name")) === codeRunner) : undefined);
  const isContinued = !isMissing(get(request.body, "thread"));
  if (!about || isContinued || !isMissing(get(request.body, "container"))) return undefined;
  return {
    about,
    severity: fromCode ? "error" : "warning",
    problem: "code is waiting in a container that the request does not name",
    advice: "Pass the response's `container.id` as `container`.",
    source: "programmatic",
    inLoop: ({ next }) => ({ at: next.at, problem: "the code's container is not passed back" }),
  };
}

function interruption({ parts, calls }: Exchange, open: Part | undefined): Fault | undefined {
  const about = parts.find(
    ({ type, isCertain, message }) => isCertain && message.role === "user" && type && type !== "tool_result",
  );
  if (!open || !about) return undefined;
  return {
    about,
    problem: `the user speaks while ${nameOfCall(open)} is still open`,
    advice:
      calls.length > 0
        ? "Send only results until the turn has ended."
        : "Send a paused turn back with no message after it.",
    source: codeCallerOf(open) ? "programmatic" : "server-tools",
    related: [{ at: open.value.at, message: "The open call" }],
    fixes: [
      { title: "Remove this content", changes: [removePart(about)], caveat: "Send it once Claude has ended its turn." },
    ],
  };
}

/** The calls whose latest result says that they go on. */
function runningCalls(history: History): Part[] {
  const latest = new Map(answersOf(history).map((answer) => [answer.call, answer.result]));
  const running = [...latest].flatMap(([made, { value, isCertain }]) =>
    made && isCertain && textOf(get(value, "status")) === "running" ? [made] : [],
  );
  return history.exchanges.some(({ hidesResults }) => hidesResults) ? [] : running;
}

function undeclared(about: Part, subject: Subject): Fault | undefined {
  const { request, catalog } = subject;
  const name = textOf(get(about.value, "name"));
  if (name === undefined || toolsByName(subject).has(name) || toolsOf(subject, UNKNOWN_FAMILY).length > 0)
    return undefined;
  const isServer = about.type === "server_tool_use";
  // A server call may bear another name than its tool, and the filtering web tools bring code execution with them.
  const family = catalog.tools.find((spec) => spec.name === name)?.family;
  const isImplied = name === catalog.constraints.replies.codeRunner && request.entries.some(bringsCodeExecution);
  const severity = absenceSeverity(subject);
  if (!severity || (isServer && (!family || isImplied || toolsOf(subject, family).length > 0))) return undefined;
  return {
    about,
    severity,
    problem: `${nameOfCall(about)} is still open and its tool is no longer declared`,
    advice: "Keep the tool in `tools` until the call has its result.",
    source: isServer ? "server-tools" : "async",
  };
}

function compactionFault(about: Part | undefined, { request }: Subject): Fault | undefined {
  if (!about || !isGiven(get(request.body, "compaction"))) return undefined;
  return {
    about,
    at: keyAt(request.body, "compaction"),
    problem: `${nameOfCall(about)} is still running while the request asks for compaction`,
    advice: "Compact once every call has its final result.",
    source: "async",
  };
}
