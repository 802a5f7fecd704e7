/** The `toolvet-` comments: what they declare, and which findings they silence. */
import type { Catalog } from "../catalog/types";
import type { Declared } from "../requests/request";
import { RULE_IDS } from "../rules/registry";
import type { Finding } from "../rules/rule";
import { locate, type SourceFile, type Span } from "../values/source";
import { code, nearest } from "../wording/words";
import { modelNotice, modelProblem, platformProblem } from "./names";

export interface Directive {
  readonly kind: string;
  /** None, for an ignore comment, means every rule. */
  readonly words: readonly string[];
  readonly at: Span;
}

const DIRECTIVE = /toolvet-(ignore-file|ignore|model|platform|betas?)(?![\w-]):?([^\r\n]*)/g;

const LINE_END = /\n|\r(?!\n)/g;

export function readDirectives(file: SourceFile, isComment: (offset: number) => boolean): Directive[] {
  if (!file.text.includes("toolvet-")) return [];
  return [...file.text.matchAll(DIRECTIVE)].flatMap((match) => {
    const [, kind = "", rest = ""] = match;
    const opensComment = /(?:\/\/|\/\*+|#|^\s*\*)\s*$/.test(
      file.text.slice(lineStart(file.text, match.index), match.index),
    );
    if (!opensComment || !isComment(match.index)) return [];
    const [list = ""] = rest.split(/\s--|:\s|\*\/|#/);
    const end = match.index + match[0].length - rest.length + list.trimEnd().length;
    return [{ kind, words: list.split(/[\s,]+/).filter(Boolean), at: { file, start: match.index, end } }];
  });
}

/** A comment holds from its line to the next of its kind, and the first also above it. Wrong names do not count. */
export function declaredAt(
  at: Span,
  directives: readonly Directive[],
  configured: Declared,
  catalog: Catalog,
): Declared {
  if (directives.length === 0) return configured;
  const wordsOf = (kind: string): readonly string[] | undefined => {
    const own = directives
      .filter((directive) => directive.kind.startsWith(kind))
      .map((directive) => ({ ...directive, words: directive.words.filter((word) => !wrongName(kind, word, catalog)) }))
      .filter(({ words }) => words.length > 0);
    const isAbove = (directive: Directive): boolean =>
      lineStart(directive.at.file.text, directive.at.start) <= offsetIn(directive.at.file, at, "end");
    return (own.findLast(isAbove) ?? own[0])?.words;
  };
  const platforms = wordsOf("platform")?.flatMap((name) => catalog.resolvePlatform(name) ?? []);
  return {
    models: wordsOf("model") ?? configured.models,
    platforms: platforms?.length ? platforms : configured.platforms,
    betas: [...configured.betas, ...(wordsOf("beta") ?? [])],
  };
}

/** Drops the findings that comments silence, and adds one for each comment that does nothing. */
export function applyIgnores(
  findings: readonly Finding[],
  directives: readonly Directive[],
  catalog: Catalog,
): Finding[] {
  const ignores = directives
    .filter((directive) => directive.kind.startsWith("ignore"))
    .map((directive) => ({ directive, scope: scopeOf(directive), used: new Set<string>() }));
  const kept = findings.filter((finding) => {
    const silencing = ignores.filter(({ directive, scope }) => silences(directive, scope, finding));
    for (const ignore of silencing) ignore.used.add(finding.rule);
    return silencing.length === 0;
  });
  const problems = directives.flatMap((directive): Finding[] => {
    const problem = problemOf(directive, ignores.find((ignore) => ignore.directive === directive)?.used, catalog);
    return problem ? [{ rule: "unused-ignore", at: directive.at, url: "", ...problem }] : [];
  });
  return [...kept, ...problems];
}

export function isIgnored(finding: Finding, directives: readonly Directive[]): boolean {
  return directives.some((one) => one.kind.startsWith("ignore") && silences(one, scopeOf(one), finding));
}

function silences({ words }: Directive, scope: Span, { rule, at }: Finding): boolean {
  const offset = offsetIn(scope.file, at, "start");
  return (words.length === 0 || words.includes(rule)) && scope.start <= offset && offset <= scope.end;
}

function problemOf(
  { kind, words }: Directive,
  used: ReadonlySet<string> | undefined,
  catalog: Catalog,
): Pick<Finding, "severity" | "message" | "tag"> | undefined {
  if (!used) return declarationProblem(kind, words, catalog);
  const stranger = words.find((word) => !RULE_IDS.includes(word));
  if (stranger !== undefined) {
    const intended = nearest(stranger, RULE_IDS);
    const advice = intended ? `Did you mean ${code(intended)}?` : "Put a reason after `--`.";
    return { severity: "warning", message: `There is no rule ${code(stranger)}. ${advice}` };
  }
  const idle = words.find((word) => !used.has(word));
  if (idle === undefined && used.size > 0) return undefined;
  return {
    severity: "information",
    tag: "unnecessary",
    message: `There is no ${idle ? `${code(idle)} ` : ""}finding here to ignore. Remove ${words.length > 1 ? "the rule from " : ""}the comment.`,
  };
}

function declarationProblem(
  kind: string,
  words: readonly string[],
  catalog: Catalog,
): Pick<Finding, "severity" | "message"> | undefined {
  if (words.length === 0) return { severity: "warning", message: `This comment names no ${kind}.` };
  const wrong = words.flatMap((word) => wrongName(kind, word, catalog) ?? []);
  const effect = wrong.length === words.length ? "This comment has no effect." : "The comment's other names hold.";
  if (wrong.length > 0) return { severity: "warning", message: `${wrong[0]} ${effect}` };
  const [notice] = kind === "model" ? words.flatMap((word) => modelNotice(word, catalog) ?? []) : [];
  return notice === undefined ? undefined : { severity: "information", message: notice };
}

function wrongName(kind: string, name: string, catalog: Catalog): string | undefined {
  if (kind === "model") return modelProblem(name, catalog);
  return kind === "platform" ? platformProblem(name, catalog) : undefined;
}

/** After code, a comment covers its line. On a line of its own, the next line of code and all indented under that. */
function scopeOf({ kind, at }: Directive): Span {
  const { file } = at;
  const { text } = file;
  if (kind === "ignore-file") return { file, start: 0, end: text.length };
  const start = lineStart(text, at.start);
  let end = lineEnd(text, at.start);
  if (!/^[\s/*#{]*$/.test(text.slice(start, at.start))) return { file, start, end };
  let depth: number | undefined;
  while (end < text.length) {
    const line = text.slice(end + 1, lineEnd(text, end + 1));
    const indentation = line.search(/\S/);
    const isCode = indentation >= 0 && !/^\s*(?:\/\/|\/?\*|#)/.test(line);
    if (isCode && depth !== undefined && indentation <= depth) break;
    if (isCode) depth ??= indentation;
    end += line.length + 1;
  }
  return { file, start, end };
}

/** Where a span, perhaps of text embedded in `file`, lies in it. -1 if it is elsewhere. */
function offsetIn(file: SourceFile, span: Span, side: "start" | "end"): number {
  if (span.file === file) return span[side];
  const outer = span.file.pieces && locate(span.file.pieces, span.start, span.end);
  return outer ? offsetIn(file, outer.at, side) : -1;
}

function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}

function lineEnd(text: string, offset: number): number {
  LINE_END.lastIndex = offset;
  return LINE_END.exec(text)?.index ?? text.length;
}
