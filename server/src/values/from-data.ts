/** Turns plain data into values, together with a text for their spans to lie in. */
import { ALWAYS } from "./guard";
import { LimitError, MAX_NESTING, outermost, type Span } from "./source";
import type { Definite, Field, Item, Json, Value } from "./value";

export function valueOfData(data: Json, path: string): Definite {
  const file = { path, language: "json" as const, text: "" };

  function write(text: string): Span {
    const start = file.text.length;
    file.text += text;
    return { file, start, end: file.text.length };
  }

  function convert(json: Json, depth: number): Definite {
    if (json === null) return { kind: "null", at: write("null") };
    if (typeof json === "string") return { kind: "string", at: write(JSON.stringify(json)), value: json };
    if (typeof json === "number") return { kind: "number", at: write(String(json)), value: json };
    if (typeof json === "boolean") return { kind: "boolean", at: write(String(json)), value: json };
    if (depth > MAX_NESTING) throw new LimitError(`The request is nested more than ${MAX_NESTING} levels deep.`);
    if (Array.isArray(json)) {
      const opening = write("[");
      const items = json.map((item, index): Item => {
        if (index > 0) write(",");
        return { value: convert(item, depth + 1), when: ALWAYS };
      });
      return { kind: "list", at: { ...opening, end: write("]").end }, items, open: false };
    }
    const opening = write("{");
    const fields = new Map<string, Field>();
    for (const [key, value] of Object.entries(json)) {
      if (fields.size > 0) write(",");
      const keyAt = write(JSON.stringify(key));
      write(":");
      fields.set(key, { keyAt, value: convert(value, depth + 1) });
    }
    return { kind: "object", at: { ...opening, end: write("}").end }, fields, open: false };
  }

  return convert(data, 0);
}

/** The keys and indexes that lead to the innermost value or key that holds a span. */
export function stepsTo(span: Span, root: Value): (string | number)[] {
  const { start, end } = outermost(span);
  if (root.kind === "list") {
    const index = root.items.findIndex(({ value }) => value.at.start <= start && end <= value.at.end);
    const item = root.items[index];
    return item ? [index, ...stepsTo(span, item.value)] : [];
  }
  for (const [key, { keyAt, value }] of root.kind === "object" ? root.fields : []) {
    if (keyAt.start <= start && end <= value.at.end) return [key, ...stepsTo(span, value)];
  }
  return [];
}

export function formatPath(steps: readonly (string | number)[]): string {
  return steps
    .map((step) =>
      typeof step === "string" && /^[a-z_$][\w$]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
    )
    .join("")
    .replace(/^\./, "");
}
