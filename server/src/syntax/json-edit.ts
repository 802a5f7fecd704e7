/** Brings the reading of a JSON document up to date after an edit, by reading only the list or object around it. */
import type { SourceFile, Span } from "../values/source";
import type { Container, Value } from "../values/value";
import type { Writable } from "../values/writable";
import { differenceBetween } from "./difference";
import { type JsonDocument, readJson, readJsonPart } from "./json";

/** The values outside the edit are kept and their spans moved, so `previous` must not be used afterwards. */
export function rereadJson(previous: JsonDocument, before: SourceFile, file: SourceFile): JsonDocument {
  const { start, oldEnd, newEnd } = differenceBetween(before.text, file.text);
  const [root] = previous.roots;
  const isSound = root && previous.errors.length === 0 && file.language === "json" && before.language === "json";
  const chain = isSound ? containersAround(root, start, oldEnd) : [];
  const edited = chain.pop();
  if (!edited || chain.length === 0) return readJson(file);
  const growth = newEnd - oldEnd;
  const fresh = readJsonPart({ file, start: edited.at.start, end: edited.at.end + growth }, chain.length);
  if (!fresh) return readJson(file);

  const spans = moveSpans(previous.spans as Writable<Span>[], { ...edited.at, file }, oldEnd, growth).concat(
    fresh.spans,
  );
  const replace = (inner: Container, outer: Container, index: number): Container =>
    withPart(outer, chain[index + 1] ?? edited, inner);
  return { roots: [chain.reduceRight(replace, fresh.value)], errors: [], spans };
}

/** Drops those inside `replaced` and moves the others to its file, in place, as there are thousands. */
function moveSpans(spans: Writable<Span>[], replaced: Span, from: number, growth: number): Span[] {
  const { file, start, end } = replaced;
  let kept = 0;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index] as Writable<Span>;
    if (span.start > start && span.start < end) continue;
    span.file = file;
    if (span.start >= from) span.start += growth;
    if (span.end > from) span.end += growth;
    spans[kept++] = span;
  }
  spans.length = kept;
  return spans;
}

/** From the root inwards, those whose brackets the edit lies between. */
function containersAround(value: Value, start: number, end: number): Container[] {
  if ((value.kind !== "list" && value.kind !== "object") || value.at.start >= start || value.at.end <= end) return [];
  const parts = value.kind === "list" ? value.items : [...value.fields.values()];
  return [value, ...parts.flatMap((part) => containersAround(part.value, start, end))];
}

/** A copy, since what has been worked out about a value is remembered by its identity. */
function withPart(outer: Container, old: Value, value: Value): Container {
  if (outer.kind === "list")
    return { ...outer, items: outer.items.map((item) => (item.value === old ? { ...item, value } : item)) };
  const fields = [...outer.fields].map(
    ([key, field]) => [key, field.value === old ? { ...field, value } : field] as const,
  );
  return { ...outer, fields: new Map(fields) };
}
