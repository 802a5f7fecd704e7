/** JSON as text, and the data files that a program loads by a literal path. */
import { valuesOf } from "../../evaluate/calls";
import { isContainer } from "../../evaluate/heap";
import type { Intrinsic } from "../../evaluate/library";
import { loadData } from "../../evaluate/modules";
import { adopt, snapshot } from "../../evaluate/snapshot";
import { derived, qualifiedName } from "../../evaluate/unknowns";
import { readEmbeddedJson } from "../../syntax/json";
import { mapOptions } from "../../values/choice";
import { isMissing, textIn } from "../../values/read";
import { HOLE, unknown, type Value } from "../../values/value";
import { harmless, type Intrinsics } from "./intrinsic";

const SERIALIZERS = "JSON.stringify json.dumps orjson.dumps ujson.dumps simplejson.dumps";
const READS_FILE = /^(?:open|io\.open|fs(?:\/promises|\.promises)?\.readFile(?:Sync)?|Deno\.readTextFile(?:Sync)?)$/;
const READS_ITSELF = ["read", "read_text", "read_bytes", "open", "toString"];
const JOINS = /^(?:divide|pathlib\.Path|os\.path\.join|path\.(?:join|resolve)|URL)$/;
const DATA_FILE = /\.(?:json|ya?ml)$/;

const parse: Intrinsic = (machine, call) => {
  const [text, reviver] = call.args.items.map(({ value }) => value);
  if (!text || (reviver && machine.callables.has(reviver)) || call.keywords?.fields.has("object_hook"))
    return undefined;
  const path = pathRead(text);
  const parsed = path && DATA_FILE.test(path) ? loadData(machine, path) : unserialized(text);
  const isRead = parsed && parsed !== text && (parsed.kind !== "unknown" || text.kind === "unknown");
  return isRead
    ? path
      ? parsed
      : adopt(machine, snapshot(machine, parsed), call.at)
    : harmless(text.kind !== "unknown")(machine, call);
};

export const SERIALIZATION: Intrinsics = {
  [SERIALIZERS](machine, call) {
    const [value, replacer] = call.args.items.map((item) => item.value);
    if (!value || (replacer && !isMissing(replacer))) return undefined;
    return {
      ...derived(call.at, valuesOf(call)),
      origin: { kind: "call", callee: call.callee, args: [snapshot(machine, value, true)] },
    };
  },
  "JSON.parse json.loads json.load yaml.safe_load yaml.load yaml.parse js-yaml.load": parse,
  "json.dump yaml.dump yaml.safe_dump yaml.stringify js-yaml.dump": harmless(false),
};

/** The value that a serialized body was made from. */
export function unserialized(text: Value): Value {
  return mapOptions(text, (value) => {
    const string = textIn(value);
    if (string) return /^\s*[{[]/.test(string.value) ? readEmbeddedJson(string) : unknown(value.at);
    if (value.kind !== "unknown" || value.origin?.kind !== "call") return value;
    const { callee, args } = value.origin;
    const name = qualifiedName(callee) ?? "";
    if (SERIALIZERS.split(" ").includes(name)) return args.length === 1 && args[0] ? args[0] : value;
    // Text turned into bytes, as an argument or as the receiver.
    const receiver = callee.kind === "unknown" && callee.origin?.kind === "member" ? [callee.origin.of] : [];
    const inner = /\.encode$|^Buffer\.from$|^bytes$/.test(name)
      ? [...receiver, ...args.slice(0, 1)].map(unserialized)
      : [];
    return inner.find(isContainer) ?? value;
  });
}

/** The path of the file that this value is, or was read from. */
function pathRead(value: Value): string | undefined {
  if (value.kind !== "unknown" || value.origin?.kind !== "call") return undefined;
  const { callee, args } = value.origin;
  if (READS_FILE.test(qualifiedName(callee) ?? "")) return args[0] && pathOf(args[0]);
  const method = callee.kind === "unknown" && callee.origin?.kind === "member" ? callee.origin : undefined;
  return method && READS_ITSELF.includes(method.key) ? (pathRead(method.of) ?? pathOf(method.of)) : undefined;
}

/** A path from the program's own folder or one above it. The empty path stands for such a folder. */
function pathOf(value: Value): string | undefined {
  if (value.kind === "string") return value.value;
  if (value.kind !== "unknown") return undefined;
  const [first] = value.partial?.fills?.values() ?? [];
  if (value.partial)
    return first && value.partial.value.lastIndexOf(HOLE) === 0 && pathOf(first) === ""
      ? value.partial.value.slice(2)
      : undefined;
  const { origin } = value;
  if (origin?.kind === "global") return origin.name === "__file__" || origin.name === "__dirname" ? "" : undefined;
  if (origin?.kind === "member") return origin.key === "meta" || pathOf(origin.of) === "" ? "" : undefined;
  if (origin?.kind !== "call") return undefined;
  const name = qualifiedName(origin.callee) ?? "";
  const parts = (name === "URL" ? origin.args.toReversed() : origin.args).map(pathOf);
  if (JOINS.test(name)) return parts.includes(undefined) ? undefined : parts.filter(Boolean).join("/");
  const isFolder =
    name === "process.cwd" ||
    name === "os.getcwd" ||
    (parts.length === 0 ? pathOf(origin.callee) === "" : parts.every((part) => part === ""));
  return isFolder ? "" : undefined;
}
