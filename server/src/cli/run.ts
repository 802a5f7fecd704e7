import { resolve } from "node:path";
import type { Analysis } from "../analysis/analyze";
import { pathOf } from "../analysis/footprint";
import { sketchOf } from "../analysis/index/sketch";
import { type Document, Project, type Reach } from "../analysis/project";
import { type DiskHost, type FoundFiles, findFiles, normalizePath, readSource } from "../host";
import { type Sight, type Sighting, sightingsOf, sightOf } from "../requests/sight";
import { languageOfPath } from "../syntax/languages";
import { checkDeclared, hostFor } from "./declared";
import { EXIT, type ExitStatus, UsageError } from "./exit";
import { type FileFailure, printFailure } from "./file-failure";
import type { InputOptions } from "./options";
import { displayPath, placeOf } from "./places";
import { type Input, readStdin, STDIN } from "./stdin";
import { withProgress } from "./terminal";

/** How much a run understood. */
export interface Coverage extends Sight {
  readonly files: number;
  readonly skipped: number;
  readonly skippedFolders: number;
  readonly failures: number;
}

/** One command's way through the files, with all that went wrong on it. */
export class Run {
  private readonly troubleByKey = new Map<string, FileFailure>();
  private tally = { files: 0, skipped: 0 };
  private sightings: Sighting[][] = [];
  /** Each once, with that of stdin among them. */
  readonly files: readonly string[];

  private constructor(
    readonly host: DiskHost,
    readonly project: Project,
    private readonly named: ReadonlySet<string>,
    private readonly found: FoundFiles,
    private readonly stdin: Input | undefined,
  ) {
    this.files = [...new Set([...(stdin ? [stdin.path] : []), ...found.files])];
    const problems = [...found.configProblems, ...(stdin ? host.configFor(stdin.path).problems : [])];
    for (const { at, message, isNotice } of problems) {
      if (isNotice) printFailure({ ...placeOf(at), message });
      else this.note({ ...placeOf(at), message });
    }
    for (const { path, reason } of found.failures) this.fail(path, `Not checked: ${reason}.`);
  }

  static async start(paths: readonly string[], options: InputOptions): Promise<Run> {
    if (options.stdinFilename !== undefined && !paths.includes(STDIN))
      throw new UsageError("--stdin-filename needs - as a path.");
    const host = hostFor(options);
    const roots = paths.filter((path) => path !== STDIN).map((path) => normalizePath(resolve(path)));
    const found = findFiles(roots, { all: options.all, configs: host.configs });
    host.listings.scope = { roots, all: options.all };
    if (roots.length === 1) host.listings.addWalk(roots[0] as string, found.files);
    const stdin = paths.includes(STDIN) ? await readStdin(options.stdinFilename) : undefined;
    const named = new Set(stdin ? [...roots, stdin.path] : roots);
    const run = new Run(host, await Project.create(host), named, found, stdin);
    checkDeclared(options, host, run.files);
    return run;
  }

  get troubles(): FileFailure[] {
    return [...this.troubleByKey.values()];
  }

  get settingsFiles(): readonly string[] {
    return this.found.settingsFiles;
  }

  get hasWrongConfig(): boolean {
    return this.found.configProblems.some(({ isNotice }) => !isNotice);
  }

  /** Of the last pass through `analyses`. */
  get coverage(): Coverage {
    const { skipped, skippedFolders } = this.found;
    return {
      files: this.tally.files,
      ...sightOf(this.sightings.flat()),
      skipped: skipped + this.tally.skipped,
      skippedFolders,
      failures: this.troubleByKey.size,
    };
  }

  /** The user named this very file, rather than a folder above it. */
  isNamed(path: string): boolean {
    return this.named.has(path);
  }

  /** Analyses the files that are named or may concern Claude, and then those in which their requests meet a mistake. */
  *analyses(reach: Reach = "project"): Generator<Analysis> {
    this.tally = { files: 0, skipped: 0 };
    this.sightings = [];
    const project = this.project.withReach(reach);
    const readable = this.files.filter((path) => this.sketch(path));
    const isDue = (path: string): boolean => this.isNamed(path) || project.index.isEntry(path);
    const due = reach === "file" ? readable.filter(isDue) : project.index.importersFirst(readable.filter(isDue));
    const others = new Set(readable.filter((path) => !isDue(path)));
    for (const path of withProgress(due)) {
      const analysis = project.analyze(path);
      if (!analysis) continue;
      for (const other of analysis.elsewhere.map(({ at }) => pathOf(at))) if (others.delete(other)) due.push(other);
      this.count(analysis);
      yield analysis;
    }
  }

  fail(path: string, message: string): void {
    this.note({ file: displayPath(path), message });
  }

  /** Prints what went wrong, which outranks any finding. */
  finish(hasFindings: boolean): ExitStatus {
    for (const trouble of this.troubles) printFailure(trouble);
    if (this.troubleByKey.size > 0) return EXIT.failure;
    return hasFindings ? EXIT.findings : EXIT.clean;
  }

  /** False for a file that cannot be checked. */
  private sketch(path: string): boolean {
    const document = this.read(path);
    if (!document) return false;
    this.tally.files++;
    if (path === this.stdin?.path) this.project.open(document);
    else this.project.index.addSketch(path, sketchOf(document));
    return true;
  }

  private read(path: string): Document | undefined {
    const stdin = path === this.stdin?.path ? this.stdin : undefined;
    const language = stdin?.language ?? languageOfPath(path);
    const source = stdin?.source ?? readSource(path);
    if (stdin && this.host.configFor(path).isIgnored) this.tally.skipped++;
    else if (source.kind === "text") return language && { path, language, text: source.text };
    else if (source.mayConcernClaude || (this.isNamed(path) && source.kind !== "too-large"))
      this.fail(path, `Not checked: ${source.reason}.`);
    else this.tally.skipped++;
    return undefined;
  }

  private count(analysis: Analysis): void {
    this.sightings.push(sightingsOf(analysis.requests));
    for (const failure of analysis.failures) this.fail(analysis.document.path, `Not fully checked: ${failure}.`);
  }

  private note(trouble: FileFailure): void {
    this.troubleByKey.set(JSON.stringify(trouble), trouble);
  }
}
