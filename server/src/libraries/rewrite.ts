import type { Change, ObjectValue, Written } from "../values/value";

/** The `rewrite` of a tool's key that stands for this key of the user's object. */
export function setOrUnset(object: ObjectValue, key: string, value: Written | undefined): Change[] {
  return [value === undefined ? { op: "unset", object, key } : { op: "set", object, key, value }];
}
