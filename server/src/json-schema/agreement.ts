/** Where a library may write one of several schemas, only what they all have is known. */
import { getOrCompute } from "../values/memo";
import { type Field, unknown, type Value } from "../values/value";

export function agreementOf(first: Value, others: readonly Value[]): Value {
  return others.reduce((known, other) => agree(known, other, new Map()), first);
}

function agree(one: Value, other: Value, done: Map<Value, Map<Value, Value>>): Value {
  if (one === other) return one;
  if (one.kind === "object" && other.kind === "object") {
    const byOther = getOrCompute(done, one, () => new Map());
    return getOrCompute(byOther, other, () => {
      const fields = new Map<string, Field>();
      for (const [key, field] of [...one.fields, ...other.fields]) {
        if (fields.has(key)) continue;
        const rival = one.fields.has(key) ? other.fields.get(key) : undefined;
        fields.set(key, { ...field, value: rival ? agree(field.value, rival.value, done) : unknown(field.value.at) });
      }
      return { ...one, fields, open: one.open || other.open };
    });
  }
  if (one.kind === "list" && other.kind === "list" && one.items.length === other.items.length) {
    const items = one.items.map((item, index) => ({
      ...item,
      value: agree(item.value, other.items[index]?.value ?? unknown(one.at), done),
    }));
    return { ...one, items, open: one.open || other.open };
  }
  return "value" in one && "value" in other && one.value === other.value ? one : unknown(one.at);
}
