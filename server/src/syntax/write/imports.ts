/** Keeps a file's imports in step with edits of its code. */
import { type Span, type TextEdit, textAt } from "../../values/source";
import type { Parsed } from "../parsers";
import { type Binding, bindingsOf, mentionsOf } from "../references";
import { styleAt } from "./print";

/** The imports that have no use left once the edits, which are all in this file, are made. */
export function importsLeftUnused(parsed: Parsed, edits: readonly TextEdit[]): Binding[] {
  const covers = (span: Span): boolean => edits.some(({ start, end }) => start <= span.start && span.end <= end);
  const words = (texts: readonly string[]): Set<string> =>
    new Set(texts.flatMap((text) => text.split(/[^\p{L}\d_$]+/u)));
  const [removed, written] = [words(edits.map(textAt)), words(edits.map(({ text }) => text))];
  return bindingsOf(parsed).filter((binding) => {
    if (!removed.has(binding.local) || written.has(binding.local) || covers(binding.at)) return false;
    const mentions = mentionsOf(parsed, binding);
    return mentions.length > 0 && mentions.every(covers);
  });
}

export function removeImports(parsed: Parsed, unused: readonly Binding[]): TextEdit[] {
  const { file } = parsed;
  const isGone = ({ start }: Span): boolean => unused.some(({ at }) => at.start === start);
  const cuts = unused.map(({ at, siblings, statement }): [number, number] => {
    const others = bindingsOf(parsed).filter((one) => one.statement.start === statement.start && !isGone(one.at));
    const [other] = others;
    const rest = file.text.slice(statement.end);
    if (!other)
      return [statement.start, statement.end + (/^[ \t;]*(?:(?:#|\/\/).*)?(?:\r?\n)?/.exec(rest)?.[0].length ?? 0)];
    const later = siblings.find(({ start }) => start > at.start);
    const kept = siblings.filter((one) => !isGone(one));
    const lastKept = kept.at(-1);
    if (lastKept)
      return later && at.start < lastKept.start
        ? [at.start, later.start]
        : [lastKept.end, siblings.at(-1)?.end ?? at.end];
    // A default import and braces stand side by side, and one of them goes.
    return at.start < other.at.start
      ? [at.start, file.text.indexOf("{", at.end)]
      : [other.at.end, file.text.indexOf("}", at.end) + 1];
  });
  return [...new Map(cuts).entries()].flatMap(([start, end]) => (end > start ? [{ file, start, end, text: "" }] : []));
}

/** Imports a type beside `binding`, or in its place if that has no use left. */
export function importType(name: string, module: string, binding: Binding, isReplaced: boolean): TextEdit {
  const { at, statement } = binding;
  const specifier = (/^type\s+/.exec(textAt(at))?.[0] ?? "") + name;
  if (module === binding.module)
    return isReplaced ? { ...at, text: specifier } : { ...at, end: at.start, text: `${specifier}, ` };
  const { dialect, quote, newline } = styleAt(statement);
  const end = textAt(statement).endsWith(";") ? ";" : "";
  const line =
    dialect === "python"
      ? `from ${module} import ${name}`
      : `import type { ${name} } from ${quote}${module}${quote}${end}`;
  return { ...statement, end: statement.start, text: line + newline };
}
