/** What a program reads of an HTTP response that holds a reply, from a client of HTTP or of AWS. */
import type { StandardLibrary } from "../../evaluate/library";
import { qualifiedName } from "../../evaluate/unknowns";
import type { UnknownValue, Value } from "../../values/value";

export const PARSERS: readonly (string | undefined)[] = ["JSON.parse", "json.loads", "json.load", "orjson.loads"];

/** The members and methods that lead from a response to its text. */
const TO_TEXT = ["body", "content", "text", "get", "read", "decode", "toString", "transformToString"];
/** The functions that send a prepared request, or turn their argument into text. */
const OF_ARGUMENT = ["urlopen", "send", "decode", "from"];
const STATUS = ["status", "status_code"];
const SUCCESS = ["ok", "is_success"];

/** The standard library, for which each of these responses has succeeded and holds its message. */
export function withResponses(standard: StandardLibrary, messages: ReadonlyMap<Value, Value>): StandardLibrary {
  function messageIn(text: Value | undefined): Value | undefined {
    if (text?.kind !== "unknown") return undefined;
    const { origin } = text;
    if (messages.has(text)) return messages.get(text);
    if (origin?.kind === "member") return TO_TEXT.includes(origin.key) ? messageIn(origin.of) : undefined;
    if (origin?.kind !== "call") return undefined;
    const name = qualifiedName(origin.callee)?.split(".").at(-1) ?? memberOf(origin.callee)?.key;
    return messageIn(origin.callee) ?? (OF_ARGUMENT.includes(name ?? "") ? messageIn(origin.args[0]) : undefined);
  }

  function constantOf(member: UnknownValue, isScript: boolean): Value | undefined {
    const { at } = member;
    const { of, key = "" } = memberOf(member) ?? {};
    const message = of && messages.get(of);
    if (!message) return undefined;
    if (STATUS.includes(key)) return { kind: "number", at, value: 200 };
    if (SUCCESS.includes(key)) return { kind: "boolean", at, value: true };
    // Axios has parsed the body already.
    return key === "data" && isScript ? message : undefined;
  }

  return {
    ...standard,
    constantFor: (machine, member) =>
      constantOf(member, machine.traits.attributesAreKeys) ?? standard.constantFor(machine, member),
    intrinsicFor(machine, callee) {
      const intrinsic = standard.intrinsicFor(machine, callee);
      if (messages.size === 0 || !PARSERS.includes(qualifiedName(callee))) return intrinsic;
      return (_, call) => messageIn(call.args.items[0]?.value) ?? intrinsic?.(machine, call);
    },
  };
}

function memberOf(value: Value): { readonly of: Value; readonly key: string } | undefined {
  return value.kind === "unknown" && value.origin?.kind === "member" ? value.origin : undefined;
}
