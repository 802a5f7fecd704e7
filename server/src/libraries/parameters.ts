/** A library's options besides tools, as the parameters of the wire that they become. */
import { mapOptions } from "../values/choice";
import { get, isMissing } from "../values/read";
import type { Span } from "../values/source";
import { type Field, impliedObject, impliedString, type ObjectValue, type Value } from "../values/value";

/** By wire name, the paths of keys under which a library takes it. */
export type OptionPaths = Readonly<Record<string, readonly string[]>>;

/** The first of `holders` that sets a parameter wins. The fields cannot be edited through the result. */
export function wireFields(holders: readonly Value[], paths: OptionPaths): [string, Field][] {
  return Object.entries(paths).flatMap(([name, spellings]): [string, Field][] => {
    const [field] = holders.flatMap((holder) => spellings.flatMap((path) => fieldAt(holder, path.split(".")) ?? []));
    if (!field) return [];
    return [
      [name, { keyAt: field.keyAt, value: name === "tool_choice" ? mapOptions(field.value, wireChoice) : field.value }],
    ];
  });
}

export function partialBody(at: Span, fields: Iterable<[string, Field]>): ObjectValue {
  return { kind: "object", at, fields: new Map(fields), open: true };
}

function fieldAt(holder: Value, keys: readonly string[]): Field | undefined {
  const owner = get(holder, ...keys.slice(0, -1));
  const field = owner.kind === "object" ? owner.fields.get(keys.at(-1) ?? "") : undefined;
  return field && !isMissing(field.value) ? field : undefined;
}

/** Any other word, such as `required` or a tool's name, forces a call. */
function wireChoice(choice: Value): Value {
  if (choice.kind !== "string") return choice;
  const type = choice.value === "auto" || choice.value === "none" ? choice : impliedString("any", choice.at);
  return impliedObject(choice.at, { type });
}
