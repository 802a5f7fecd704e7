import type { Choice } from "../requests/tool-choice";
import type { Change } from "../values/value";
import type { Fix } from "./fix";

export const UNFORCED_CAVEAT =
  "Claude may then answer without calling the tool. Ask for the call in the prompt, and handle a reply without one.";

export function useAuto({ object, type }: Choice): Fix {
  const change: Change = object.rewrite
    ? { op: "set", object, key: "type", value: "auto" }
    : { op: "replace", target: type, value: "auto" };
  return { title: "Use `auto`", changes: [change, { op: "unset", object, key: "name" }], caveat: UNFORCED_CAVEAT };
}
