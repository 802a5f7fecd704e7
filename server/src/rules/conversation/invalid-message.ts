import { GUESS_CAVEAT } from "../../fixes/fix";
import { useText } from "../../fixes/plain";
import type { Subject } from "../../requests/context";
import { type Exchange, isTranscript, type Message, type Part } from "../../requests/history";
import { optionsOf } from "../../values/choice";
import { get, textOf } from "../../values/read";
import { code } from "../../wording/words";
import { call, exampleOf, result } from "./examples";
import { conversationRule, type Fault } from "./fault";
import { removePart } from "./repairs";

export const invalidMessage = conversationRule({
  id: "invalid-message",
  docs: {
    summary: "A message or a tool block in the conversation has a shape that the API refuses.",
    details:
      "There is no role `tool`: calls are the assistant's and results the user's. A call needs a name, an object as its input, and an id of its own made of letters, digits, `_` and `-`. A result names its call in `tool_use_id`. Neither a text block nor a list of blocks may be empty.",
    bad: exampleOf([call("toolu_01")], [{ type: "tool_result", id: "toolu_01", content: "Shipped." }]),
    good: exampleOf([call("toolu_01")], [result("toolu_01")]),
  },
  faults: ({ exchanges }, subject) =>
    exchanges.flatMap((exchange) => [
      ...exchange.messages.flatMap((message) => messageFault(message, subject) ?? []),
      ...exchange.parts.flatMap((part) => (part.value.kind === "object" && blockFault(part, subject)) || []),
      ...repeatedIds(exchange),
    ]),
});

function messageFault(message: Message, { request }: Subject): Fault | undefined {
  const [role, content] = [get(message.value, "role"), get(message.value, "content")];
  const fault = { about: message, source: "handle-tool-calls" };
  if (isTranscript(request)) return undefined;
  if (message.role === "tool")
    return {
      ...fault,
      at: role.at,
      problem: "the role is `tool`, which Claude does not have",
      advice: "Send a `tool_result` block in a `user` message.",
    };
  if (message.role === "user" && message.isCertain && content.kind === "list" && message.parts.length === 0)
    return {
      ...fault,
      problem: "a user message has no content",
      advice: "Add it only when there is something to send.",
    };
  if (content.kind === "object" && textOf(get(content, "type")) === "tool_result")
    return {
      ...fault,
      at: content.at,
      problem: "the content is a block and not a list of blocks",
      advice: "Put it in a list.",
    };
  return undefined;
}

function blockFault(part: Part, subject: Subject): Fault | undefined {
  const { type, value, message } = part;
  const { roles } = subject.catalog.constraints.conversation;
  const fault = { about: part, source: "handle-tool-calls" };
  if (type === "tool_use" || type === "tool_result") {
    const role = get(message.value, "role");
    if (role.kind !== "string" || role.value === roles[type] || role.value === "tool")
      return keyFault(part, type, subject);
    return {
      ...fault,
      problem: `a ${code(type)} block stands in a message of the role ${code(role.value)}`,
      advice: `It belongs to the role ${code(roles[type])}.`,
      fixes: message.parts.length === 1 ? [useText(role, roles[type], GUESS_CAVEAT)] : [],
    };
  }
  if (type === "text" && part.isCertain && textOf(get(value, "text")) === "") {
    const fixes = [
      {
        title: "Remove the empty block",
        changes: [removePart(part)],
        caveat: "Check whether it was meant to hold text.",
      },
    ];
    return { ...fault, problem: "a text block is empty", advice: "Leave it out.", fixes };
  }
  return versionFault(part, subject);
}

function keyFault(part: Part, type: "tool_use" | "tool_result", { catalog }: Subject): Fault | undefined {
  const { value: object, id } = part;
  const { requiredKeys, mistakenKeys, idPattern } = catalog.constraints.conversation;
  const fault = { about: part, source: "handle-tool-calls" };
  if (object.kind !== "object") return undefined;
  const missing = requiredKeys[type].find((key) => get(object, key).kind === "absent");
  if (missing) {
    const written = mistakenKeys.find(({ key, meant }) => meant === missing && object.fields.has(key))?.key;
    const problem = `a ${code(type)} block has no ${code(missing)}`;
    if (!written) return { ...fault, problem, advice: "Add it." };
    const changes = [{ op: "rename", object, key: written, to: missing } as const];
    const fixes = [
      { title: `Rename to ${code(missing)}`, changes, caveat: "Code that reads the old key must change too." },
    ];
    return { ...fault, problem, advice: `Rename ${code(written)}.`, fixes };
  }
  if (type === "tool_result") return undefined;
  if (id !== undefined && !new RegExp(idPattern).test(id))
    return {
      ...fault,
      at: get(object, "id").at,
      problem: `the id ${code(id)} is not made of letters, digits, \`_\` and \`-\``,
      advice: "Change it in the call and in its result.",
    };
  const input = get(object, "input");
  if (optionsOf(input).some(({ value }) => value.kind === "object" || value.kind === "unknown")) return undefined;
  return {
    ...fault,
    problem: "the `input` of a call is not an object",
    advice: "Send the parsed object, and `{}` for no input.",
  };
}

function versionFault(part: Part, { request, catalog }: Subject): Fault | undefined {
  const { type, value, message } = part;
  const citations = get(value, "citations");
  const isCited = type === "text" && message.role === "user" && citations.kind === "list" && citations.items.length > 0;
  const { current, source } = catalog.constraints.apiVersion;
  if (!(isCited || (type === "document" && message.role === "assistant")) || request.apiVersion() !== current)
    return undefined;
  return {
    about: part,
    problem: `${isCited ? "a user's text has citations" : "a document stands in a message of the assistant"}, which API version ${current} forbids`,
    advice: isCited ? "Remove `citations`." : "Move it to a user message.",
    source,
  };
}

function repeatedIds({ calls }: Exchange): Fault[] {
  const seen = new Set<string>();
  return calls.flatMap((part): Fault[] => {
    if (!part.id || !part.isCertain) return [];
    const isRepeated = seen.has(part.id);
    seen.add(part.id);
    return isRepeated
      ? [
          {
            about: part,
            problem: "two calls have the same id",
            advice: "Send each call once.",
            source: "handle-tool-calls",
          },
        ]
      : [];
  });
}
