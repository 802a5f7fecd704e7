/** Builds a reply as the program gets it: as the SDK's message, as a stream, or as the JSON of an HTTP response. */
import type { Call } from "../../evaluate/library";
import type { Stage } from "../../evaluate/stage";
import { traitsOf } from "../../evaluate/traits";
import type { Reply, ReplyBlock } from "../../requests/replies";
import type { Request } from "../../requests/request";
import { get, isMissing, isTrue, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import {
  impliedList,
  impliedObject,
  impliedString,
  type ListValue,
  type ObjectValue,
  unknown,
  unproven,
  type Value,
} from "../../values/value";
import { chainsOf, type Handler, lastName } from "../recognizer";

export interface Delivered {
  readonly result: Value;
  readonly blocks: readonly ObjectValue[];
  readonly stopReason: Value;
  /** Of the calls, a server's too. */
  readonly ids: readonly string[];
  /** The pieces in which the calls' input is streamed. */
  readonly fragments: readonly Value[];
}

/** `events` is a bare stream, and `helper` the SDK's object that also gives the final message. */
export type Medium = "message" | "events" | "helper" | "raw-response" | "http";

const GETTERS: Readonly<Partial<Record<Medium, readonly string[]>>> = {
  helper: ["finalMessage", "get_final_message"],
  "raw-response": ["parse"],
  http: ["json"],
};
const LISTENERS = ["on", "once"];
const DUMPERS = ["model_dump", "to_dict", "dict"];
const HARMLESS_DUMP_OPTIONS = ["mode", "exclude_none", "exclude_unset", "by_alias"];
const BLOCK_CLASS = /^anthropic\.types\.(?:\w+\.)*(?:Beta)?(\w+Block)$/;
const CLASSES: Readonly<Record<string, string>> = {
  text: "TextBlock",
  thinking: "ThinkingBlock",
  tool_use: "ToolUseBlock",
  server_tool_use: "ServerToolUseBlock",
};

/** Undefined for a way of receiving that is not modelled. */
export function mediumOf({ callee }: Call, { via, body }: Request): Medium | undefined {
  const stream = get(body, "stream");
  const isWhole = isMissing(stream) || (stream.kind === "boolean" && !stream.value);
  if (via === "http") return isWhole ? "http" : undefined;
  const [chain] = chainsOf(callee);
  if (via === "aws") return chain && !/stream/i.test(lastName(chain)) ? "http" : undefined;
  if (!chain || chain.names.includes("with_streaming_response")) return undefined;
  if (chain.names.includes("with_raw_response")) return isWhole ? "raw-response" : undefined;
  if (lastName(chain) === "stream") return "helper";
  // Parameters out of sight are not taken to turn a reply into a stream.
  return isTrue(stream) ? "events" : isWhole || !body.fields.has("stream") ? "message" : undefined;
}

type Fields = Readonly<Record<string, Value | string | undefined>>;

export class Courier {
  /** The message in each HTTP response. */
  readonly responses = new Map<Value, Value>();
  private readonly methods = new Map<Value, ReadonlyMap<string, Handler>>();
  private readonly dumpers = new Map<Value, Handler>();
  private count = 0;

  constructor(private readonly stage: Stage) {}

  /** For a method of something that was delivered. */
  handlerFor(callee: Value): Handler | undefined {
    const origin = callee.kind === "unknown" ? callee.origin : undefined;
    return origin?.kind === "member" ? this.methods.get(origin.of)?.get(origin.key) : this.dumpers.get(callee);
  }

  /** The helper's events are given only `withEvents`, since the SDK adds some of its own that we leave out. */
  deliver(reply: Reply, call: Call, medium: Medium, withEvents: boolean): Delivered {
    const { at } = call;
    const isModel = medium !== "http" && !traitsOf(call.calleeAt.file).attributesAreKeys;
    const object = (fields: Fields, open = false): ObjectValue => this.object(at, fields, open, isModel);
    const serverId = `srvtoolu_${++this.count}`;
    const blocks = reply.blocks.map((block) =>
      object(this.fieldsOf(block, serverId, at, object), block.type === "any"),
    );
    const stopReason = impliedString(reply.stopReason, at);
    const container = reply.hasContainer ? object({ id: "container_1" }, true) : ({ kind: "null", at } as const);
    const ending = { stop_reason: stopReason, container };
    const message = (content: readonly Value[], fields: Fields): ObjectValue =>
      object(
        {
          id: "msg_1",
          type: "message",
          role: "assistant",
          content: this.stage.place(impliedList(at, content)),
          ...fields,
        },
        true,
      );
    const fragments: Value[] = [];
    const events = (): ListValue => {
      const all = [
        { type: "message_start", message: message([], { container }) },
        ...blocks.flatMap((block, index) => eventsOf(block, { kind: "number", at, value: index }, object, fragments)),
        { type: "message_delta", delta: object(ending, true), usage: unknown(at) },
        { type: "message_stop" },
      ];
      return this.stage.place(
        impliedList(
          at,
          all.map((event) => object(event)),
        ),
      );
    };
    const whole = message(blocks, ending);
    const result =
      medium === "message"
        ? whole
        : medium === "events"
          ? events()
          : this.handle(at, medium, whole, withEvents ? events() : undefined);
    return { result, blocks, stopReason, fragments, ids: blocks.flatMap((block) => textOf(get(block, "id")) ?? []) };
  }

  private fieldsOf(block: ReplyBlock, serverId: string, at: Span, object: (fields: Fields) => ObjectValue): Fields {
    const input = (fields = {}): Value => this.stage.place(impliedObject(at, fields, true));
    switch (block.type) {
      case "text":
        return { type: block.type, text: "Here is what I have.", citations: { kind: "null", at } };
      case "thinking":
        return { type: block.type, thinking: "Let me see.", signature: "signature" };
      case "server_tool_use":
        return { type: block.type, id: serverId, name: block.name, input: input() };
      case "any":
        return { type: unknown(at), name: unknown(at), input: input({ command: unknown(at) }) };
      case "tool_use":
        return {
          type: block.type,
          id: `toolu_${++this.count}_${serverId}`,
          name: block.name ?? unknown(at),
          input: input(),
          caller: object(block.caller ? { type: block.caller, tool_id: serverId } : { type: "direct" }),
          toolset_name: block.toolset ?? { kind: "null", at },
        };
    }
  }

  /** In Python the SDK gives Pydantic models, which have attributes and can be dumped. */
  private object(at: Span, fields: Fields, open: boolean, isModel: boolean): ObjectValue {
    const values = Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key, typeof value === "string" ? impliedString(value, at) : value]),
    );
    if (!isModel) return this.stage.place(impliedObject(at, values, open));
    const dump = this.stage.place(unknown(at));
    this.dumpers.set(dump, ({ keywords }) =>
      [...(keywords?.fields.keys() ?? [])].every((key) => HARMLESS_DUMP_OPTIONS.includes(key))
        ? dumped(model)
        : unproven(at),
    );
    const name = CLASSES[textOf(values.type) ?? ""];
    const methods = Object.fromEntries(DUMPERS.map((method) => [method, dump]));
    const isInstance = (other: string): boolean | undefined => {
      const [, block] = BLOCK_CLASS.exec(other) ?? [];
      return name && block ? block === name : undefined;
    };
    const model = this.stage.place(impliedObject(at, { ...values, ...methods }, open), { isInstance }, "record");
    return model;
  }

  private handle(at: Span, medium: Medium, message: Value, members: ListValue | undefined): Value {
    const handle = this.stage.place(unknown(at), { members });
    if (medium === "http") this.responses.set(handle, message);
    const getters = (GETTERS[medium] ?? []).map((name): [string, Handler] => [name, () => message]);
    this.methods.set(
      handle,
      new Map([...getters, ...LISTENERS.map((name): [string, Handler] => [name, () => handle])]),
    );
    return handle;
  }
}

/** A block starts empty, and is filled by deltas. */
function eventsOf(
  block: ObjectValue,
  index: Value,
  object: (fields: Fields, open?: boolean) => ObjectValue,
  fragments: Value[],
): Fields[] {
  const type = textOf(get(block, "type"));
  const fields = Object.fromEntries([...block.fields].map(([key, { value }]) => [key, value]));
  const texts = type === "text" ? ["text"] : type === "thinking" ? ["thinking", "signature"] : [];
  const pieces = texts.length > 0 ? [] : [unknown(block.at), unknown(block.at)];
  fragments.push(...pieces);
  const deltas = [
    ...texts.map((key) => ({ type: `${key}_delta`, [key]: fields[key] })),
    ...pieces.map((piece) => ({ type: "input_json_delta", partial_json: piece })),
  ];
  const start = object({ ...fields, ...Object.fromEntries(texts.map((key) => [key, ""])) }, block.open);
  return [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta: object(delta) })),
    { type: "content_block_stop", index },
  ];
}

function dumped(value: Value): Value {
  if (value.kind === "list")
    return { ...value, items: value.items.map((item) => ({ ...item, value: dumped(item.value) })) };
  if (value.kind !== "object") return value;
  const fields = [...value.fields].filter(([key]) => !DUMPERS.includes(key));
  return { ...value, fields: new Map(fields.map(([key, field]) => [key, { ...field, value: dumped(field.value) }])) };
}
