import { asSafe, type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { removeKey } from "../../fixes/plain";
import { UNFORCED_CAVEAT } from "../../fixes/use-auto";
import { absenceSeverity } from "../../requests/declared-tools";
import { serversOf } from "../../requests/mcp-connector";
import type { Request } from "../../requests/request";
import { forcingRefusal, NO_PARALLEL } from "../../requests/tool-choice";
import { mayBeForOtherVendor } from "../../requests/verdicts";
import { ALWAYS, compatible, type Guard } from "../../values/guard";
import { givenOptions, whenGiven } from "../../values/proof";
import { get, isMissing, keyAt, provenOptions, textOf } from "../../values/read";
import { type Change, type Definite, type ObjectValue, type Value, Verbatim, type Written } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code, listOf, nearest } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { LOOKUP } from "./examples";

const TYPES = ["auto", "any", "tool", "none"];

export const invalidToolChoice: Rule = {
  id: "invalid-tool-choice",
  severity: "error",
  scope: "request",
  fix: { safe: "says the same choice in Claude's form" },
  docs: {
    summary: "`tool_choice` has a form that the API does not take.",
    details:
      "It is an object whose `type` is `auto`, `any`, `tool` or `none`; OpenAI's strings and function form are refused. `tool` needs a `name`, and `any` needs tools. `disable_parallel_tool_use` goes inside it, though not with `none`.",
    bad: example([LOOKUP], { tool_choice: "required" }),
    good: example([LOOKUP], { tool_choice: { type: "any" } }),
  },
  check(context) {
    const { request } = context;
    checkTopLevelFlag(context);
    for (const { value, when } of givenOptions(get(request.body, "tool_choice"))) {
      if (value.kind !== "object") {
        reportForm(context, value, value, when);
        continue;
      }
      for (const type of provenOptions(get(value, "type"), when)) {
        const text = textOf(type.value);
        if (text !== undefined && TYPES.includes(text)) checkKeys(context, value, text, type.when);
        else if (type.value.kind !== "unknown") reportForm(context, value, type.value, type.when);
      }
    }
  },
};

/** Gateways and frameworks take OpenAI's forms with a Claude model, so the model alone is no evidence. */
function takesWireFormOnly({ via, platformKnown, tools }: Request): boolean {
  if (via === "ai-sdk" || via === "langchain") return false;
  return via === "sdk" || platformKnown || tools.some((tool) => tool.spec || tool.object.fields.has("input_schema"));
}

function reportForm(context: RuleContext, choice: Definite, culprit: Definite, when: Guard): void {
  if (!takesWireFormOnly(context.request) || mayBeForOtherVendor(context.request, choice.at)) return;
  const meant = intendedChoice(context.request, choice, textOf(culprit));
  const convert = (to: Meant, caveat?: string): Fix => ({
    title: `Use the form with \`type\` ${code(to.type)}`,
    changes: [{ op: "replace", target: choice, value: { ...to, ...parallelFlagOf(choice) } }],
    safe: true,
    caveat,
  });
  const isGuess =
    meant !== undefined && !meant.name && ![meant.type, "required"].includes(textOf(culprit)?.toLowerCase() ?? "");
  const isRefused = (meant?.type === "any" || meant?.type === "tool") && forcingRefusal(context, when);
  context.report({
    at: culprit.kind === "absent" ? choice.at : culprit.at,
    when,
    message: `\`tool_choice\` must be an object whose \`type\` is ${listOf(TYPES, "or")}, so ${refusal()}.${meant ? ` This one corresponds to ${code(meant.type)}.` : ""}`,
    url: context.catalog.url("define-tools"),
    fixes: meant && [
      isRefused ? convert({ type: "auto" }, UNFORCED_CAVEAT) : convert(meant, isGuess ? GUESS_CAVEAT : undefined),
    ],
  });
}

type Meant = { readonly type: string; readonly name?: Written };

function intendedChoice(request: Request, choice: Definite, word: string | undefined): Meant | undefined {
  const name = writtenAt(get(choice, "function"), "name") ?? writtenAt(choice, "name");
  if (name) return { type: "tool", name };
  if (word === undefined) return undefined;
  if (word === "required") return { type: "any" };
  if (request.tools.some((tool) => tool.name === word)) return { type: "tool", name: word };
  const type = nearest(word, TYPES);
  return type && type !== "tool" ? { type } : undefined;
}

function parallelFlagOf(choice: Definite): Record<string, Written> {
  const flag = writtenAt(choice, NO_PARALLEL);
  return flag ? { [NO_PARALLEL]: flag } : {};
}

function writtenAt(holder: Value, key: string): Verbatim | undefined {
  const entry = holder.kind === "object" ? holder.fields.get(key)?.entry : undefined;
  return entry && new Verbatim(entry.valueAt);
}

function checkKeys(context: RuleContext, choice: ObjectValue, type: string, when: Guard): void {
  const { request, catalog, report } = context;
  const url = catalog.url("define-tools");
  const at = get(choice, "type").at;
  if (type === "tool" && isMissing(get(choice, "name"))) {
    const [only, other] = request.toolsClosed ? request.tools : [];
    const name = other ? undefined : only?.name;
    report({
      at,
      when,
      url,
      message: `\`tool_choice\` of type \`tool\` needs the tool's \`name\`, so ${refusal()}. Add it, or use \`any\`.`,
      fixes: name
        ? [
            {
              title: `Name ${code(name)}`,
              changes: [{ op: "set", object: choice, key: "name", value: name }],
              safe: true,
            },
          ]
        : [],
    });
  }
  const flagged = type === "none" ? whenGiven(choice, NO_PARALLEL, when) : undefined;
  if (flagged) {
    report({
      at: keyAt(choice, NO_PARALLEL),
      when: flagged,
      url,
      message: `\`tool_choice\` of type \`none\` takes no ${code(NO_PARALLEL)}, so ${refusal()}. Remove it.`,
      // With several types, the others still need the flag.
      fixes: get(choice, "type").kind === "string" ? [asSafe(removeKey(choice, NO_PARALLEL))] : [],
    });
  }
  const severity = type === "any" && hasNoTools(context, when) ? absenceSeverity(context) : undefined;
  if (severity) {
    report({
      at,
      when,
      url,
      severity,
      message: `\`tool_choice\` forces a call, but the request has no tools, so ${refusal(severity)}. Add them, or remove \`tool_choice\`.`,
      fixes: when.length === 0 ? [removeKey(request.body, "tool_choice", "Claude then answers in text.")] : [],
    });
  }
}

function hasNoTools(context: RuleContext, when: Guard): boolean {
  const { servers, closed } = serversOf(context);
  return closed && servers.length === 0 && !context.request.entries.some((tool) => compatible(tool.when, when));
}

function checkTopLevelFlag({ request, catalog, report }: RuleContext): void {
  const { body } = request;
  const when = whenGiven(body, NO_PARALLEL, ALWAYS);
  if (!when || !takesWireFormOnly(request)) return;
  const choice = get(body, "tool_choice");
  const value = writtenAt(body, NO_PARALLEL);
  const move: Change | undefined =
    value && choice.kind === "object"
      ? { op: "set", object: choice, key: NO_PARALLEL, value }
      : value && isMissing(choice)
        ? { op: "set", object: body, key: "tool_choice", value: { type: "auto", [NO_PARALLEL]: value } }
        : undefined;
  const removal = removeKey(body, NO_PARALLEL, "Claude may then call several tools at once.");
  report({
    at: keyAt(body, NO_PARALLEL),
    when,
    message: `${code(NO_PARALLEL)} is not a field of the request, so ${refusal()}. It belongs inside \`tool_choice\`.`,
    url: catalog.url("define-tools"),
    fixes: move
      ? [{ title: "Move it into `tool_choice`", changes: [...removal.changes, move], safe: true }, removal]
      : [removal],
  });
}
