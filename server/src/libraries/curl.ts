/** `curl` in a shell script. */
import type { Call } from "../evaluate/library";
import { BETA_HEADER, headerLayer } from "../requests/betas";
import { substring } from "../syntax/strings";
import { mapOptions, optionsOf, overwrite } from "../values/choice";
import { get, textIn } from "../values/read";
import {
  absent,
  type Change,
  type Field,
  HOLE,
  type Item,
  type ObjectValue,
  partialText,
  unknown,
  type Value,
} from "../values/value";
import { readPayload } from "./http";
import { type CallRecognizer, lastName } from "./recognizer";

const HEADER_FLAG = /^(?:-[a-zA-Z]*H|--header)$/;
const DATA_FLAG = /^(?:-[a-zA-Z]*d|--data(?:-raw|-binary|-ascii)?|--json)$/;
const FLAG_WITH_VALUE =
  /^(?:-[a-zA-Z]*[XowmuAxeD]|--(?:request|output|write-out|max-time|connect-timeout|user|user-agent|retry(?:-delay|-max-time)?|max-redirs|aws-sigv4|dump-header|proxy|cacert))$/;

export const curl: CallRecognizer = ([chain], reader) => {
  if (lastName(chain) !== "command curl") return undefined;
  return (call) =>
    void reader.later(call, () => {
      const { url, payload, headers } = readWords(call);
      return readPayload(call, url, payload, headerLayer(headers), reader.environment);
    });
};

function readWords(call: Call): { url: Value; payload: Value; headers: ObjectValue } {
  const { items } = call.args;
  const fields = new Map<string, Field>();
  const words = new Map<string, readonly Item[]>();
  const loose: Value[] = [];
  let payload: Value = unknown(call.at);
  let open = false;
  let afterHeaders: Item | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const next = items[index + 1];
    if (!item) continue;
    const flag = item.value.kind === "string" ? item.value.value : "";
    if (next && HEADER_FLAG.test(flag)) {
      const header = readHeader(next);
      open ||= !header;
      // Header names are trimmed when they are read, which lets a repeated one have a key of its own.
      const key = header && header.name + " ".repeat(fields.has(header.name) ? index : 0);
      if (header && key) fields.set(key, { keyAt: next.value.at, value: header.value });
      if (key) words.set(key, [item, next]);
      if (next.entry?.layout === call.args.layout) afterHeaders = next;
    } else if (next && DATA_FLAG.test(flag))
      payload =
        next.value.kind === "string" && next.value.value === "@-" ? get(call.keywords ?? payload, "stdin") : next.value;
    else if (!FLAG_WITH_VALUE.test(flag)) {
      const word = textIn(item.value);
      if (word?.value.startsWith("-d{")) payload = substring(word, 2, word.value.length);
      open ||= /^(?:-K|--config|-H.|--header=)/.test(flag);
      if (!flag.startsWith("-")) loose.push(item.value);
      continue;
    }
    index++;
  }
  const rewrite: ObjectValue["rewrite"] = (key, value): Change[] | undefined => {
    if (value === undefined) return words.get(key)?.map((item) => ({ op: "remove", item }));
    const last = afterHeaders?.entry ? (call.args.layout?.entries.indexOf(afterHeaders.entry.at) ?? -1) : -1;
    return [
      {
        op: "add",
        list: call.args,
        value: ["-H", `${BETA_HEADER}: ${value}`],
        before: last < 0 ? undefined : Math.max(last - 1, 0),
      },
    ];
  };
  const url =
    loose.find((value) => optionsOf(value).some((option) => textIn(option.value)?.value.includes("/"))) ??
    loose[0] ??
    unknown(call.at);
  // Any other word that we cannot read may be more flags.
  return { url, payload, headers: { kind: "object", at: call.at, fields, open: open || loose.length > 1, rewrite } };
}

/** Undefined where the header's name cannot be read. */
function readHeader({ value: word, when }: Item): { name: string; value: Value } | undefined {
  const names = optionsOf(word).map((option) => /^([^:]*):\s*/.exec(textIn(option.value)?.value ?? ""));
  const name = names[0]?.[1];
  if (!name || name.includes(HOLE) || names.some((other) => other?.[1] !== name)) return undefined;
  const value = mapOptions(word, (option) => {
    const text = textIn(option);
    if (!text) return option;
    const start = /^[^:]*:\s*/.exec(text.value)?.[0].length ?? 0;
    const rest = substring(text, start, text.value.length);
    return option.kind === "string" ? rest : partialText(rest, unknown(option.at));
  });
  return { name, value: overwrite(absent(word.at), value, when) };
}
