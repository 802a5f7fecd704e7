import { removeKey } from "../../fixes/plain";
import type { Guard } from "../../values/guard";
import { get, keyAt, proven, provenOptions } from "../../values/read";
import type { ObjectValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import type { Rule, RuleContext } from "../rule";

const CONTINUED = {
  model: "claude-opus-5",
  max_tokens: 1024,
  thread: { type: "continue", previous_message_id: "msg_01" },
  messages: [{ role: "user", content: "And tomorrow?" }],
};

export const invalidThread: Rule = {
  id: "invalid-thread",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A request uses a message thread in a way that the API refuses.",
    details:
      "A request that continues a thread names `previous_message_id`, and has no `system`, not even null. Batches, token counting and `compaction` take no thread. Sending `tools` again is `tools-on-continued-thread`.",
    bad: { ...CONTINUED, system: "Be brief." },
    good: CONTINUED,
  },
  check(context) {
    const { request, catalog, report } = context;
    const { endpoints, excludes, keptFromCreation, source } = catalog.constraints.threads;
    // The SDK's runner has a `thread` option of its own.
    if (request.endpoint === "runner") return;
    for (const { value: thread, when } of proven("object", get(request.body, "thread"))) {
      if (!endpoints.includes(request.endpoint)) {
        const message = `This endpoint takes no \`thread\`, so ${refusal()}. Send the whole conversation in \`messages\`.`;
        report({ at: keyAt(request.body, "thread"), when, message, url: catalog.url(source) });
        continue;
      }
      for (const key of excludes) checkKey(context, key, when, `A thread does not go with ${code(key)}`, false);
      for (const type of proven("string", get(thread, "type"), when)) {
        if (type.value.value !== "continue") continue;
        checkPrevious(context, thread, type.when);
        for (const key of keptFromCreation)
          checkKey(context, key, type.when, `A continued thread keeps the ${code(key)} that it was created with`, true);
      }
    }
  },
};

function checkPrevious({ catalog, report }: RuleContext, thread: ObjectValue, when: Guard): void {
  if (get(thread, "previous_message_id").kind !== "absent") return;
  report({
    at: thread.at,
    when,
    message: `This continues a thread and has no \`previous_message_id\`, so ${refusal()}. Give the \`id\` of the last response.`,
    url: catalog.url(catalog.constraints.threads.source),
  });
}

function checkKey(context: RuleContext, key: string, given: Guard, problem: string, countsNull: boolean): void {
  const { request, catalog, report } = context;
  const sent = provenOptions(get(request.body, key), given).find(
    ({ value }) => value.kind !== "absent" && value.kind !== "unknown" && (countsNull || value.kind !== "null"),
  );
  if (!sent) return;
  report({
    at: keyAt(request.body, key),
    when: sent.when,
    message: `${problem}, so ${refusal()}. Leave ${code(key)} out.`,
    url: catalog.url(catalog.constraints.threads.source),
    related: [{ at: keyAt(request.body, "thread"), message: "The thread" }],
    fixes:
      given.length === 0
        ? [removeKey(request.body, key, `Check whether other requests that share it need ${code(key)}.`)]
        : [],
  });
}
