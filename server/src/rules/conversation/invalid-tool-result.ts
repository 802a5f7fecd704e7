import type { Fix } from "../../fixes/fix";
import { removeKey, setKey } from "../../fixes/plain";
import type { Subject } from "../../requests/context";
import { type Answer, answersOf, codeCallerOf, mayBeRunning } from "../../requests/pairing";
import { optionsOf } from "../../values/choice";
import { get, isMissing, isTrue, textOf, toJson } from "../../values/read";
import type { Definite, Value } from "../../values/value";
import { code, listOf } from "../../wording/words";
import { call, exampleOf, result } from "./examples";
import { conversationRule, type Fault, onAnyCall } from "./fault";

export const invalidToolResult = conversationRule({
  id: "invalid-tool-result",
  docs: {
    summary: "A tool result holds what its call cannot take.",
    details:
      "`content` is a string or a list of content blocks. A call from code takes text only. A toolset's result repeats `toolset_name` and holds text and images, with one `browser_state` for the browser. Search results stand alone, with citations on for all or for none. A running or late result holds no `tool_reference`.",
    bad: exampleOf([call("toolu_01")], [result("toolu_01", { status: "shipped" })]),
    good: exampleOf([call("toolu_01")], [result("toolu_01", '{"status":"shipped"}')]),
  },
  faults: (history, subject) =>
    answersOf(history).flatMap((answer) =>
      [toolsetFault(answer), dataFault(answer) ?? blockFault(answer, subject)].flatMap((fault) =>
        fault ? [{ ...fault, inLoop: onAnyCall }] : [],
      ),
    ),
});

function toolsetFault({ result: part, call: made }: Answer): Fault | undefined {
  const { value: object } = part;
  if (!made?.isCertain || object.kind !== "object") return undefined;
  const [wanted, sent] = [get(made.value, "toolset_name"), get(object, "toolset_name")];
  const fault = { about: part, source: "browser" };
  const caveat = "Code that builds results must copy `toolset_name` from each call.";
  if (wanted.kind === "string" && (isMissing(sent) || (sent.kind === "string" && sent.value !== wanted.value)))
    return {
      ...fault,
      problem: `a result does not repeat its call's \`toolset_name\`, ${code(wanted.value)}`,
      advice: "Copy it from the call.",
      fixes: [setKey(object, "toolset_name", wanted.value, caveat)],
    };
  if (!isMissing(wanted) || sent.kind !== "string") return undefined;
  return {
    ...fault,
    problem: "a result has a `toolset_name` that its call lacks",
    advice: "Send it on both or on neither.",
    fixes: [removeKey(object, "toolset_name", caveat)],
  };
}

/** Every alternative counts, since one of them is often a fallback that no declared tool reaches. */
function dataFault({ result: part }: Answer): Fault | undefined {
  const content = get(part.value, "content");
  if (!optionsOf(content).every(({ value }) => isData(value))) return undefined;
  return {
    about: part,
    at: part.value.kind === "object" ? part.value.fields.get("content")?.keyAt : undefined,
    problem: "the `content` of a result is neither a string nor a list of content blocks",
    advice: "Send data as JSON text.",
    source: "handle-tool-calls",
    fixes: () => sendAsText(content),
  };
}

function isData(value: Definite): boolean {
  if (value.kind !== "list") return value.kind === "object" || value.kind === "number" || value.kind === "boolean";
  return value.items.some(({ value: item, when }) => when.length === 0 && get(item, "type").kind === "absent");
}

function sendAsText(target: Value): Fix[] {
  const json = textOf(get(target, "type")) === undefined ? toJson(target) : undefined;
  if (json === undefined) return [];
  const changes = [{ op: "replace", target, value: JSON.stringify(json) } as const];
  return [{ title: "Send it as JSON text", changes, caveat: "Code that reads this value then gets a string." }];
}

function blockFault(answer: Answer, { catalog }: Subject): Fault | undefined {
  const { result: about, call: made, previous } = answer;
  const content = get(about.value, "content");
  const blocks =
    content.kind === "list" ? content.items.flatMap(({ value, when }) => (when.length === 0 ? [value] : [])) : [];
  const types = blocks.flatMap((block) => textOf(get(block, "type")) ?? []);
  const { resultContent } = catalog.constraints.conversation;
  const limitedTo = (allowed: readonly string[], whose: string, source: string): Fault | undefined => {
    const other = types.find((type) => !allowed.includes(type));
    return other === undefined
      ? undefined
      : {
          about,
          source,
          problem: `${whose} holds a block of the type ${code(other)}`,
          advice: `Send only ${listOf(allowed)} there.`,
        };
  };
  const toolset = resultContent.toolsets.find(({ name }) => made && name === textOf(get(made.value, "toolset_name")));
  if (made && codeCallerOf(made))
    return limitedTo(resultContent.fromCode, "the result of a call from code", "programmatic");
  if (toolset && types.filter((type) => type === "browser_state").length > 1)
    return {
      about,
      source: "browser",
      problem: "a result holds more than one `browser_state`",
      advice: "Send only the latest.",
    };
  if (toolset) return limitedTo(toolset.blocks, "a toolset's result", toolset.name);
  const isAsync =
    textOf(get(about.value, "status")) === "running" || (previous?.result.isCertain && mayBeRunning(previous));
  if (isAsync && types.includes("tool_reference"))
    return {
      about,
      source: "async",
      problem: "a running or late result holds a `tool_reference`",
      advice: "Answer a tool search at once.",
    };
  if (!types.includes("search_result")) return undefined;
  const flags = blocks.map((block) => get(block, "citations", "enabled"));
  const isMixed =
    flags.some(isTrue) && flags.some((flag) => isMissing(flag) || (flag.kind === "boolean" && !flag.value));
  return (
    limitedTo(["search_result"], "a result with search results", "search-results") ??
    (isMixed
      ? {
          about,
          source: "search-results",
          problem: "citations are on for only some search results",
          advice: "Turn them on for all or for none.",
        }
      : undefined)
  );
}
