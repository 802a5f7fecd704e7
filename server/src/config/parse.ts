import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { builtinCatalog, builtinData, createCatalog, entryProblems, extendData, type UserEntries } from "../catalog";
import type { Catalog } from "../catalog/types";
import type { SourceFile, Span } from "../values/source";
import { type Config, createConfig, DEFAULT_CONFIG, type Override, type Settings } from "./config";
import { modelNotice, modelProblem, platformProblem } from "./names";
import { type PathProblem, schemaProblems } from "./validate";

export interface ConfigProblem {
  readonly at: Span;
  readonly message: string;
  /** Nothing is wrong, and it stays in force. */
  readonly isNotice?: boolean;
  /** Any JSON parser would report it. */
  readonly isSyntax?: boolean;
}

export interface ParsedConfig {
  /** Made of the values that can be used. */
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
}

type Path = PathProblem["path"];
type Remark = PathProblem & Pick<ConfigProblem, "isNotice">;

interface Written extends Settings {
  readonly overrides?: readonly Override[];
  readonly catalog?: UserEntries;
}

/** Reads the text of a toolvet.json. It never throws. */
export function parseConfig(file: SourceFile): ParsedConfig {
  try {
    return parse(file);
  } catch (error) {
    const cause = error instanceof RangeError ? "it is nested too deeply" : String(error);
    return unusableConfig(file, cause);
  }
}

export function unusableConfig(file: SourceFile, cause: string): ParsedConfig {
  const message = `This configuration is not used: ${cause}.`;
  return { config: DEFAULT_CONFIG, problems: [{ at: { file, start: 0, end: 0 }, message }] };
}

function parse(file: SourceFile): ParsedConfig {
  const errors: ParseError[] = [];
  const root = parseTree(file.text.replace(/^\uFEFF/, " "), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    const at = { file, start: error.offset, end: error.offset + error.length };
    const message = `This is not valid JSON: ${cause.toLowerCase()}. None of the file is used.`;
    return { config: DEFAULT_CONFIG, problems: [{ at, message, isSyntax: true }] };
  }
  if (!root) return { config: DEFAULT_CONFIG, problems: [] };

  const value = getNodeValue(root);
  const misshapen = schemaProblems(value);
  const written = (without(value, misshapen.map(unusablePart)) ?? {}) as Written;
  const dangling = written.catalog ? entryProblems(builtinData, written.catalog) : [];
  const catalog =
    written.catalog && dangling.length === 0 ? createCatalog(extendData(builtinData, written.catalog)) : builtinCatalog;
  const problems: Remark[] = [
    ...misshapen,
    ...dangling.map(({ path, message }) => ({ path: ["catalog", ...path], message })),
    ...nameProblems(value, [], catalog),
    ...listIn(value?.overrides).flatMap((override, index) => nameProblems(override, ["overrides", index], catalog)),
  ];
  return {
    config: createConfig(written, written.overrides?.filter(({ files }) => files) ?? [], catalog),
    problems: problems
      .map((problem) => ({
        at: spanOf(problem, root, file),
        message: problem.message + (problem.path[0] === "catalog" ? " Nothing under `catalog` is used." : ""),
        isNotice: problem.isNotice,
      }))
      .sort((one, other) => one.at.start - other.at.start),
  };
}

/** Only the wrong value is left out. Catalog entries refer to one another, so they go together. */
function unusablePart({ path }: PathProblem): Path {
  return path[0] === "catalog" ? ["catalog"] : path;
}

function without(value: unknown, paths: readonly Path[]): unknown {
  if (paths.length === 0) return value;
  if (paths.some((path) => path.length === 0)) return undefined;
  const kept = Object.entries(value as object).flatMap(([key, member]) => {
    const inner = paths.filter(([step]) => step === key).map((path) => path.slice(1));
    const rest = without(member, inner);
    return rest === undefined ? [] : [[key, rest] as const];
  });
  return Array.isArray(value) ? kept.map(([, member]) => member) : Object.fromEntries(kept);
}

function listIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function nameProblems(settings: unknown, base: Path, catalog: Catalog): Remark[] {
  const { model, models, platform } = (settings ?? {}) as Record<string, unknown>;
  const ids: [unknown, Path][] = [
    [model, ["model"]],
    ...listIn(models).map((id, index): [unknown, Path] => [id, ["models", index]]),
  ];
  const wrongPlatform = typeof platform === "string" && platformProblem(platform, catalog);
  return [
    ...ids.flatMap(([id, path]) => {
      if (typeof id !== "string") return [];
      const problem = modelProblem(id, catalog);
      const message = problem ?? modelNotice(id, catalog);
      return message ? [{ path: [...base, ...path], message, isNotice: !problem }] : [];
    }),
    ...(wrongPlatform ? [{ path: [...base, "platform"], message: wrongPlatform }] : []),
  ];
}

function spanOf({ path, isKey }: PathProblem, root: Node, file: SourceFile): Span {
  let node = root;
  for (const step of path) {
    const { type, children = [] } = node;
    // Of a key that is written twice, the last one counts.
    const property = children.findLast((child) => child.children?.[0]?.value === step);
    node = (type === "array" ? children[Number(step)] : property?.children?.[1]) ?? node;
  }
  const { offset, length } = (isKey && node.parent?.children?.[0]) || node;
  return { file, start: offset, end: offset + length };
}
