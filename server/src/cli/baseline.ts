/** The findings that a team has put off, so that only new ones fail a run. */
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { version as toolvetVersion } from "../../../package.json";
import { readSource } from "../host";
import { causeOf } from "../host/read";
import { groupBy } from "../values/group";
import { isAtLeast, SEVERITIES, type Severity } from "../values/severity";
import { UsageError } from "./exit";
import type { PlacedFinding } from "./findings";

const FORMAT_VERSION = 1;

interface BaselineFile {
  readonly version: number;
  /** The release that wrote it. Another one may word the same finding differently. */
  readonly toolvet: string;
  readonly findings: readonly Entry[];
}

/** It has no line, so it outlives a move within its file. */
interface Entry {
  /** From the baseline's own folder. */
  readonly file: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  /** A digest of the text around it, which only decides which of several identical findings is the new one. */
  readonly near: string;
}

export interface Comparison {
  readonly fresh: readonly PlacedFinding[];
  /** Findings that the baseline covers. */
  readonly baselined: number;
  /** Entries that cover nothing, in files that were checked. */
  readonly baselineUnused: number;
}

export class Baseline {
  private constructor(
    private readonly path: string,
    private readonly content: BaselineFile,
  ) {}

  static read(path: string): Baseline {
    const content = parse(path);
    if (typeof content === "string") throw new UsageError(`The baseline ${path} cannot be used: ${content}.`);
    return new Baseline(path, content);
  }

  /** Each entry covers one finding, so a copy of an old mistake is new. */
  compare(findings: readonly PlacedFinding[], checked: readonly string[]): Comparison {
    const isSameWording = this.content.toolvet === toolvetVersion;
    const identity = ({ file, rule, code, message }: Entry): unknown[] => [file, rule, code, isSameWording && message];
    const unused = new Set(this.content.findings);
    const fresh = new Map(findings.map((finding) => [finding, entryOf(finding, this.path)]));
    for (const partsOf of [(entry: Entry): unknown[] => [...identity(entry), entry.near], identity]) {
      const keyOf = (entry: Entry): string => JSON.stringify(partsOf(entry));
      const candidates = groupBy(unused, keyOf);
      for (const [finding, entry] of fresh) {
        const alike = candidates.get(keyOf(entry)) ?? [];
        const index = alike.findIndex(({ severity }) => isAtLeast(severity, entry.severity));
        if (index < 0) continue;
        for (const match of alike.splice(index, 1)) unused.delete(match);
        fresh.delete(finding);
      }
    }
    const files = new Set(unused.size > 0 ? checked.map((file) => pathFrom(this.path, file)) : []);
    return {
      fresh: [...fresh.keys()],
      baselined: findings.length - fresh.size,
      baselineUnused: [...unused].filter(({ file }) => files.has(file)).length,
    };
  }
}

export function writeBaseline(path: string, findings: readonly PlacedFinding[]): void {
  const existing = readSource(path);
  const isFree = existing.kind === "missing" || (existing.kind === "text" && existing.text.trim() === "");
  // A forgotten FILE would make the first path the baseline.
  if (!isFree && !(existing.kind === "text" && /^\{\s*"version": \d+,\s*"toolvet":/.test(existing.text)))
    throw new UsageError(`${path} is not a baseline, so it is not overwritten.`);
  const entries = findings.map((finding) => entryOf(finding, path));
  const content: BaselineFile = { version: FORMAT_VERSION, toolvet: toolvetVersion, findings: entries };
  try {
    writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`The baseline ${path} cannot be written (${causeOf(error)}).`);
  }
}

function entryOf({ file, rule, severity, message, excerpt }: PlacedFinding, baseline: string): Entry {
  const near = createHash("sha256").update(excerpt.surroundings).digest("hex").slice(0, 8);
  // A formatter may change quotes and spaces.
  const code = excerpt.marked.replace(/["'`\s]/g, "");
  return { file: pathFrom(baseline, file), rule, severity, code, message, near };
}

function pathFrom(baseline: string, file: string): string {
  return relative(dirname(resolve(baseline)), file).replaceAll(sep, "/");
}

/** The content, or a clause that says what is wrong with it. */
function parse(path: string): BaselineFile | string {
  const source = readSource(path);
  if (source.kind === "missing") return "it does not exist; --write-baseline creates it";
  if (source.kind !== "text") return source.reason;
  let content: Partial<BaselineFile> | null;
  try {
    content = JSON.parse(source.text);
  } catch {
    return "it is not valid JSON";
  }
  if (typeof content?.version === "number" && content.version !== FORMAT_VERSION)
    return `it has version ${content.version}, and this Toolvet reads version ${FORMAT_VERSION}`;
  const isWhole = content?.version && Array.isArray(content.findings) && content.findings.every(isEntry);
  return isWhole ? (content as BaselineFile) : "it was not written by --write-baseline";
}

function isEntry(entry: Partial<Entry> | null): boolean {
  return (
    SEVERITIES.some((severity) => severity === entry?.severity) &&
    [entry?.file, entry?.rule, entry?.code, entry?.message].every((part) => typeof part === "string")
  );
}
