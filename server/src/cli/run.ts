import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { Analysis } from "../analysis/analyze";
import { pathOf } from "../analysis/footprint";
import type { Project, Reach } from "../analysis/project";
import type { ConfigProblem } from "../config/parse";
import { type DiskHost, type FoundFiles, findFiles, normalizePath } from "../host";
import { type Sight, type Sighting, sightingsOf, sightOf } from "../requests/sight";
import { checkDeclared, hostFor } from "./declared";
import { EXIT, type ExitStatus, UsageError } from "./exit";
import { type FileFailure, printFailure } from "./file-failure";
import { openProject, type ProjectSetup } from "./open-project";
import type { InputOptions } from "./options";
import { ParseAhead } from "./parse-ahead";
import { displayPath, placeOf } from "./places";
import { readStdin, STDIN } from "./stdin";
import { survey } from "./survey";
import { withProgress } from "./terminal";
import { optimiseGrammarsFor } from "./tiering";

/** How much a run understood. */
export interface Coverage extends Sight {
  readonly files: number;
  readonly skipped: number;
  readonly skippedFolders: number;
  readonly failures: number;
}

/** What a file adds to the coverage. */
export interface Counted {
  readonly path: string;
  readonly sightings: readonly Sighting[];
  readonly failures: readonly string[];
}

export function countedOf({ document, requests, failures }: Analysis): Counted {
  return { path: document.path, sightings: sightingsOf(requests), failures };
}

/** The files that could be read. */
interface Agenda {
  /** Those that are named or may concern Claude, in the order in which to analyse them. */
  readonly due: string[];
  readonly others: Set<string>;
}

/** One command's way through the files, with all that went wrong on it. */
export class Run {
  private readonly failuresByKey = new Map<string, FileFailure>();
  private readonly toldProblems = new Set<ConfigProblem>();
  private sightings: (readonly Sighting[])[] = [];

  private constructor(
    readonly host: DiskHost,
    readonly project: Project,
    private readonly opening: ProjectSetup,
    private readonly named: ReadonlySet<string>,
    private readonly found: FoundFiles,
    private readonly ahead: ParseAhead | undefined,
  ) {
    project.parsers.parsedAhead = ahead?.take;
    this.noteConfigProblems(found.configProblems);
    for (const { path, reason } of found.failures) this.fail(path, `Not checked: ${reason}.`);
  }

  static async start(paths: readonly string[], options: InputOptions & { readonly threads?: number }): Promise<Run> {
    if (options.stdinFilename !== undefined && !paths.includes(STDIN))
      throw new UsageError("--stdin-filename needs - as a path.");
    const host = hostFor(options);
    const roots = paths.filter((path) => path !== STDIN).map((path) => normalizePath(resolve(path)));
    const onDisk = findFiles(roots, { all: options.all, configs: host.configs });
    const input = paths.includes(STDIN) ? await readStdin(options.stdinFilename) : undefined;
    const found = input ? withStdin(onDisk, input.path, host) : onDisk;
    checkDeclared(options, host, found.files);

    const named = new Set(input ? [...roots, input.path] : roots);
    const ahead = (options.threads ?? availableParallelism()) > 1 ? new ParseAhead(found.files.length) : undefined;
    const { sketches, stdin, characters, skipped, failures } = survey(found.files, named, input, ahead);
    optimiseGrammarsFor(characters);
    const setup = { options, roots, files: onDisk.files, sketches, stdin };
    const read = { ...found, skipped: found.skipped + skipped, failures: [...found.failures, ...failures] };
    return new Run(host, await openProject(setup, host), setup, named, read, ahead);
  }

  /** Each once, with that of stdin among them. */
  get files(): readonly string[] {
    return this.found.files;
  }

  /** With the files as they are now, after any fixes. */
  get setup(): ProjectSetup {
    const sketches = new Map(this.readable.map((path) => [path, this.project.index.sketchOf(path)]));
    return { ...this.opening, sketches };
  }

  get failures(): FileFailure[] {
    return [...this.failuresByKey.values()];
  }

  get settingsFiles(): readonly string[] {
    return this.found.settingsFiles;
  }

  get hasWrongConfig(): boolean {
    return this.found.configProblems.some(({ isNotice }) => !isNotice);
  }

  /** Of the last pass. */
  get coverage(): Coverage {
    const { skipped, skippedFolders } = this.found;
    return {
      files: this.opening.sketches.size,
      ...sightOf(this.sightings.flat()),
      skipped,
      skippedFolders,
      failures: this.failuresByKey.size,
    };
  }

  /** The user named this very file, rather than a folder above it. */
  isNamed(path: string): boolean {
    return this.named.has(path);
  }

  /** It has all the files of the projects that these are in. */
  isWhole(paths: readonly string[]): boolean {
    const own = new Set(this.files);
    const projects = new Set(paths.map((path) => this.host.projectFiles(path)));
    return [...projects].every((files) => [...files].every((file) => own.has(file)));
  }

  /** Starts a pass. */
  begin(reach: Reach): Agenda {
    this.sightings = [];
    const { index } = this.project;
    const isDue = (path: string): boolean => this.isNamed(path) || index.isEntry(path);
    const due = this.readable.filter(isDue);
    const others = new Set(this.readable.filter((path) => !isDue(path)));
    const inOrder = reach === "file" ? due : index.importersFirst(due);
    for (const path of inOrder) {
      const document = this.ahead?.wants(path) && this.project.document(path);
      if (document) this.ahead?.offer(document);
    }
    return { due: inOrder, others };
  }

  /** Analyses the files that are due, and then those in which their requests meet a mistake. */
  *analyses(reach: Reach = "project"): Generator<Analysis> {
    const { due, others } = this.begin(reach);
    const project = this.project.withReach(reach);
    for (const path of withProgress(due)) {
      const analysis = project.analyze(path);
      if (!analysis) continue;
      for (const other of analysis.elsewhere.map(({ at }) => pathOf(at))) if (others.delete(other)) due.push(other);
      this.count(countedOf(analysis));
      yield analysis;
    }
  }

  count({ path, sightings, failures }: Counted): void {
    this.sightings.push(sightings);
    for (const failure of failures) this.fail(path, `Not fully checked: ${failure}.`);
  }

  /** Each is told once. */
  noteConfigProblems(problems: readonly ConfigProblem[]): void {
    for (const problem of problems.filter((one) => !this.toldProblems.has(one))) {
      const { at, message, isNotice } = problem;
      this.toldProblems.add(problem);
      if (isNotice) printFailure({ ...placeOf(at), message });
      else this.note({ ...placeOf(at), message });
    }
  }

  fail(path: string, message: string): void {
    this.note({ file: displayPath(path), message });
  }

  /** Prints what went wrong, which outranks any finding. */
  finish(hasFindings: boolean): ExitStatus {
    for (const failure of this.failures) printFailure(failure);
    if (this.failuresByKey.size > 0) return EXIT.failure;
    return hasFindings ? EXIT.findings : EXIT.clean;
  }

  private get readable(): string[] {
    return [...this.opening.sketches.keys()];
  }

  private note(failure: FileFailure): void {
    this.failuresByKey.set(JSON.stringify(failure), failure);
  }
}

function withStdin(found: FoundFiles, path: string, host: DiskHost): FoundFiles {
  const { problems, isIgnored } = host.configFor(path);
  return {
    ...found,
    files: isIgnored ? found.files : [...new Set([path, ...found.files])],
    skipped: found.skipped + (isIgnored ? 1 : 0),
    configProblems: [...found.configProblems, ...problems],
  };
}
