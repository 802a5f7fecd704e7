/** Takes a document of any language to the drafts of its requests. */

import type { ChangedLiterals, ModuleSource } from "../evaluate/library";
import { readCode } from "../libraries";
import type { Draft } from "../requests/build";
import { readData } from "../requests/data";
import type { Environment } from "../requests/request";
import { isCodeComment, programOf, syntaxErrorsOf } from "../syntax/code";
import { isJsonComment, readJson } from "../syntax/json";
import { joinCells, readNotebook } from "../syntax/notebook";
import type { Parsed } from "../syntax/parsers";
import type { SourceFile, Span } from "../values/source";
import { majorOf } from "../values/version";
import { modulesOf } from "./imports";
import { ownFormatsAround } from "./index/adapters";
import { claudeUseAround } from "./index/claude-use";
import { changesFromOutside, withChanges } from "./index/outside-changes";
import type { Document, Project } from "./project";

export interface Reading {
  readonly source: SourceFile;
  readonly syntaxErrors: readonly Span[];
  isComment(offset: number): boolean;
  drafts(environment: Environment, changed: ChangedLiterals): Drafts;
}

interface Drafts {
  readonly drafts: readonly Draft[];
  readonly dependencies: readonly string[];
  /** The source files that were run. */
  readonly loaded: ReadonlySet<string>;
  readonly isProvisional: boolean;
}

export function readDocument(project: Project, document: Document): Reading {
  if (document.language === "json" || document.language === "jsonl") return readDataFile(project, document);
  if (document.language !== "notebook") return readCodeFile(project, document, []);
  if (document.cells) return readCodeFile(project, joinCells(document.path, document.cells), []);
  const { source, errors } = readNotebook(document);
  return readCodeFile(project, source, errors);
}

function readDataFile(project: Project, source: SourceFile): Reading {
  const { roots, errors } = project.isOpen(source) ? project.parsers.readEditedJson(source) : readJson(source);
  return {
    source,
    syntaxErrors: errors,
    isComment: (offset) => isJsonComment(source.text, offset),
    drafts: (environment) => ({
      drafts: roots.flatMap((root) => readData(root, environment)),
      dependencies: [],
      loaded: new Set(),
      isProvisional: false,
    }),
  };
}

function readCodeFile(project: Project, file: SourceFile, outerErrors: readonly Span[]): Reading {
  const parsed = project.parsers.parse(file);
  return {
    source: parsed.file,
    syntaxErrors: [...outerErrors, ...syntaxErrorsOf(parsed)],
    isComment: (offset) => isCodeComment(parsed, offset),
    drafts: (environment, changed) => draftsOfCode(project, parsed, environment, changed),
  };
}

function draftsOfCode(project: Project, parsed: Parsed, environment: Environment, changed: ChangedLiterals): Drafts {
  const { file } = parsed;
  const dependencies = new Set<string>();
  const loaded = new Set<string>();
  let isProvisional = false;
  const complete = (module: ModuleSource): ModuleSource => {
    loaded.add(module.file.path);
    const changes = changesFromOutside(project, module);
    isProvisional ||= changes === undefined;
    // The entry's own are followed as they are made.
    const unseen = changes?.filter(({ by }) => by !== file.path) ?? [];
    for (const { by } of unseen) dependencies.add(by);
    return withChanges(module, unseen);
  };
  const modules = modulesOf(project, dependencies, complete, changed);
  const drafts = readCode(complete({ file, program: programOf(parsed) }), modules, {
    ...environment,
    playsReplies: !(project.isEdited && project.leavesOutReplies),
    versionOf: (name, user) => project.index.versionOf(name, user),
    majorOf: (name, user) => majorOf(project.index.versionOf(name, user)),
    ownFormats() {
      if (!project.index.sketchOf(file.path).mayDefineOwnTools) return [];
      const { formats, basis } = ownFormatsAround(project, file.path);
      for (const path of basis) dependencies.add(path);
      isProvisional ||= formats === undefined;
      return formats ?? [];
    },
    isClaudeInUse() {
      if (environment.declaredAt({ file, start: 0, end: 0 }).models.length > 0) return true;
      const { isInUse, basis } = claudeUseAround(project, file.path);
      for (const path of basis) dependencies.add(path);
      isProvisional ||= isInUse === undefined;
      return isInUse ?? false;
    },
  });
  return { drafts, dependencies: [...dependencies], loaded, isProvisional };
}
