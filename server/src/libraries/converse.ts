/** Bedrock's own format for tools, which its Converse API turns into Anthropic's. */
import { mapOptions } from "../values/choice";
import { get, isMissing, textOf } from "../values/read";
import {
  type Change,
  type Field,
  type Item,
  impliedList,
  impliedObject,
  impliedString,
  type ObjectValue,
  unknown,
  type Value,
} from "../values/value";
import { type OptionPaths, wireFields } from "./parameters";
import { setOrUnset } from "./rewrite";

const OPTION_PATHS: OptionPaths = {
  temperature: ["inferenceConfig.temperature"],
  top_p: ["inferenceConfig.topP"],
  max_tokens: ["inferenceConfig.maxTokens"],
  thinking: ["additionalModelRequestFields.reasoning_config"],
};

/** The body with the parameters that Converse takes under names of its own. */
export function withInferenceConfig(body: ObjectValue, params: ObjectValue): ObjectValue {
  return { ...body, fields: new Map([...wireFields([params], OPTION_PATHS), ...prefillOf(params), ...body.fields]) };
}

/** Of Converse's messages only a last one of the assistant's plain text is read, since the model may refuse that. */
function prefillOf(params: ObjectValue): [string, Field][] {
  const messages = get(params, "messages");
  const last = messages.kind === "list" && !messages.open ? messages.items.at(-1) : undefined;
  if (!last || last.when.length > 0) return [];
  const [role, blocks] = [get(last.value, "role"), get(last.value, "content")];
  const [only, other] = blocks.kind === "list" && !blocks.open ? blocks.items : [];
  if (textOf(role) !== "assistant" || !only || other || only.when.length > 0) return [];
  const message = impliedObject(last.value.at, { role, content: get(only.value, "text") });
  return [["messages", { keyAt: messages.at, value: impliedList(messages.at, [message]) }]];
}

/** `fields` are the `additionalModelRequestFields`, which may hold further tools in Anthropic's format. */
export function withToolConfig(fields: ObjectValue, config: Value): ObjectValue {
  if (isMissing(config)) return fields;
  const own = fields.fields.get("tools");
  const keyAt = (own ?? (config.kind === "object" ? config.fields.get("tools") : undefined))?.keyAt ?? config.at;
  const specified = specifiedTools(config);
  const tools = own ? mapOptions(own.value, (list) => joined(list, specified)) : specified;
  const added: [string, Field][] = [["tools", { keyAt, value: tools }]];
  const choice = config.kind === "object" ? config.fields.get("toolChoice") : undefined;
  if (choice && !fields.fields.has("tool_choice"))
    added.push(["tool_choice", { keyAt: choice.keyAt, value: mapOptions(choice.value, toolChoice) }]);
  return { ...fields, fields: new Map([...fields.fields, ...added]) };
}

export function specifiedTools(config: Value): Value {
  return mapOptions(get(config, "tools"), (list) => {
    if (list.kind !== "list") return unknown(list.at);
    const items = list.items
      .filter(({ value }) => !(value.kind === "object" && value.fields.has("cachePoint")))
      .map(({ value, when }): Item => ({ value: mapOptions(get(value, "toolSpec"), toolOfSpec), when }));
    // Without a layout, no tool is added to it in Anthropic's format.
    return { kind: "list", at: list.at, items, open: list.open };
  });
}

function joined(own: Value, specified: Value): Value {
  if (own.kind !== "list") return isMissing(own) ? unknown(own.at) : own;
  if (specified.kind !== "list") return { ...own, open: true };
  return { ...own, items: [...own.items, ...specified.items], open: own.open || specified.open };
}

export function toolOfSpec(spec: Value): Value {
  if (spec.kind !== "object") return unknown(spec.at);
  const schema = get(spec, "inputSchema", "json");
  const tool = impliedObject(spec.at, {
    name: get(spec, "name"),
    description: get(spec, "description"),
    input_schema: schema.kind === "object" || schema.kind === "choice" ? schema : unknown(schema.at),
    strict: get(spec, "strict"),
  });
  const rewrite: ObjectValue["rewrite"] = (key, value) => {
    if (!["name", "description", "strict"].includes(key)) return undefined;
    return setOrUnset(spec, key, value);
  };
  return { ...tool, rewrite };
}

/** `{ any: {} }`, `{ auto: {} }` or `{ tool: { name } }`. */
function toolChoice(written: Value): Value {
  if (isMissing(written)) return written;
  const [only, ...others] = written.kind === "object" && !written.open ? written.fields : [];
  if (!only || others.length > 0 || !["auto", "any", "tool"].includes(only[0])) return unknown(written.at);
  const [type, { keyAt, value }] = only;
  const name = type === "tool" ? get(value, "name") : undefined;
  const rewrite = (key: string, to: unknown): Change[] | undefined => {
    if (key === "name" && to === undefined) return [];
    return key === "type" && to === "auto" ? [{ op: "replace", target: written, value: { auto: {} } }] : undefined;
  };
  return { ...impliedObject(written.at, { type: impliedString(type, keyAt), name }), rewrite };
}
