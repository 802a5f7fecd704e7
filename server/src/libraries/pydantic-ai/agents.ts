/** Pydantic AI. An `Agent` with one of Anthropic's models is a request, with the tools that are registered on it. */

import type { Call } from "../../evaluate/library";
import type { Evaluation } from "../../evaluate/run";
import { type Draft, isClaudeModel, on } from "../../requests/build";
import { standaloneDraft } from "../../requests/standalone";
import { substring } from "../../syntax/strings";
import { mapOptions, optionsOf } from "../../values/choice";
import { beyond, conjoin, type Guard } from "../../values/guard";
import { getOrCompute } from "../../values/memo";
import { get, isTrue, membersOf } from "../../values/read";
import { type Item, impliedObject, type ObjectValue, unknown, type Value } from "../../values/value";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { functionBehind } from "../python/functions";
import { calledName, methodOfChain, nameOfChain } from "../python/names";
import { resultOfCall } from "../python/tools";
import { argument, type CallRecognizer, KEEP, type Reader } from "../recognizer";
import { type Definition, toolOf } from "./tools";

const AGENT = "pydantic_ai.Agent";
const TOOLSET = "pydantic_ai.FunctionToolset";
const TOOL = "pydantic_ai.Tool";
const MODEL = "pydantic_ai.AnthropicModel";
const PROVIDER_PREFIX = "anthropic:";

/** Options of an agent that bring tools which we do not read. */
const MORE_TOOLS = ["output_type", "result_type", "builtin_tools", "mcp_servers", "capabilities"];

interface Registration extends Definition {
  readonly when: Guard;
}

/** By agent or toolset. */
const registrations = new WeakMap<Value, Registration[]>();

export const pydanticAi: CallRecognizer = ([chain, ...others], reader) => {
  if (others.length > 0) return undefined;
  switch (nameOfChain(chain)) {
    case AGENT:
    case TOOLSET:
      return (call) => {
        const owner = resultOfCall(call);
        reader.later(call, (evaluation) => readOwner(call, owner, evaluation, reader));
        return owner;
      };
    case TOOL:
    case MODEL:
      return KEEP;
  }
  const method = methodOfChain(chain);
  const [, name, isConfigured] = /^(tool|tool_plain|add_function)(\.\(\))?$/.exec(method?.path ?? "") ?? [];
  if (!method || !name || (method.className !== AGENT && method.className !== TOOLSET)) return undefined;
  const owner = method.instance;
  const takesContext = method.className === AGENT ? name === "tool" : undefined;
  return (call) => {
    if (call.args.items.length === 0) return undefined;
    const target = argument(call, 0);
    const options = isConfigured ? argumentsBehind(call.callee, []) : argumentsOf(call, ["func", "takes_ctx", "name"]);
    const registration = { at: call.at, target, options, takesContext, when: call.path };
    getOrCompute(registrations, owner, () => []).push(registration);
    // Where the agent is built in another file, no request of this one holds the tool.
    if (owner.at.file !== call.at.file)
      reader.later(call, ({ reflect }) => onTheirOwn(call, owner, toolOf(registration, reflect), reader));
    return target;
  };
};

function readOwner(call: Call, owner: Value, evaluation: Evaluation, reader: Reader): Draft[] {
  const options = optionsOfOwner(owner);
  const { items, open } = toolsOf(owner, call.path, evaluation);
  const tools: Value = {
    kind: "list",
    at: call.at,
    items,
    open: open || MORE_TOOLS.some((key) => given(options, key)),
  };
  const model = calledName(owner) === AGENT ? modelOf(get(options, "model")) : undefined;
  if (!model || !isClaudeModel(model, reader.environment))
    return items.flatMap(({ value }) => onTheirOwn(call, owner, value, reader));
  const body = impliedObject(call.at, { tools }, true);
  return [{ at: call.at, via: "pydantic-ai", body, model, platforms: on("claude_api"), path: call.path }];
}

/** An agent whose model is known to be another vendor's is left alone. */
function onTheirOwn(call: Call, owner: Value, tools: Value, { environment }: Reader): Draft[] {
  const written = get(optionsOfOwner(owner), "model");
  const isForClaude = isClaudeModel(modelOf(written), environment);
  if (tools.kind !== "object" || (!isForClaude && written.kind === "string" && !written.value.includes("claude")))
    return [];
  return [standaloneDraft(call.at, call.path, { audience: isForClaude ? "claude" : "any-model", tools })];
}

function optionsOfOwner(owner: Value): ObjectValue {
  return argumentsBehind(owner, [calledName(owner) === AGENT ? "model" : "tools"]);
}

/** The id, on the paths where the request goes straight to the Claude API. */
function modelOf(written: Value): Value {
  return mapOptions(written, (model) => {
    if (model.kind === "string")
      return model.value.startsWith(PROVIDER_PREFIX)
        ? substring(model, PROVIDER_PREFIX.length, model.value.length)
        : unknown(model.at);
    const options = calledName(model) === MODEL ? argumentsBehind(model, ["model_name"]) : undefined;
    return options && isDirect(given(options, "provider")) ? get(options, "model_name") : unknown(model.at);
  });
}

function isDirect(provider: Value | undefined): boolean {
  if (!provider || provider.kind === "string") return !provider || provider.value === "anthropic";
  const options = argumentsBehind(provider, []);
  return (
    calledName(provider) === "pydantic_ai.AnthropicProvider" &&
    !given(options, "base_url") &&
    !given(options, "anthropic_client")
  );
}

function toolsOf(owner: Value, path: Guard, evaluation: Evaluation): { items: Item[]; open: boolean } {
  const { reflect } = evaluation;
  const options = optionsOfOwner(owner);
  if (given(options, "prepare_tools")) return { items: [], open: true };
  const listed = membersOf(get(options, "tools"));
  const items: Item[] = listed.members.map(({ value, when, item }) => ({
    entry: item.entry,
    when,
    value:
      calledName(value) === TOOL || functionBehind(value, reflect)
        ? toolOf(definitionOf(value), reflect)
        : unknown(value.at),
  }));
  for (const registration of registrations.get(owner) ?? [])
    items.push({ value: toolOf(registration, reflect), when: beyond(registration.when, path) });
  let open = isOpen(get(options, "tools")) || isOpen(get(options, "toolsets"));
  for (const toolset of membersOf(get(options, "toolsets")).members) {
    const inner =
      calledName(toolset.value) === TOOLSET ? toolsOf(toolset.value, path, evaluation) : { items: [], open: true };
    open ||= inner.open;
    for (const item of inner.items) {
      const when = conjoin(toolset.when, item.when);
      if (when) items.push({ ...item, when });
    }
  }
  return { items, open };
}

function isOpen(list: Value): boolean {
  return optionsOf(list).some(({ value }) => value.kind === "unknown" || (value.kind === "list" && value.open));
}

/** A member of `tools` is a function, or a `Tool` around one. */
function definitionOf(member: Value): Definition {
  const { at } = member;
  if (calledName(member) !== TOOL) return { at, target: member, options: impliedObject(at, {}) };
  const options = argumentsBehind(member, ["function"]);
  return { at, target: get(options, "function"), options, takesContext: isTrue(get(options, "takes_ctx")) };
}
