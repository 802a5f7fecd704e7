/** What is open, and what has been worked out about it. Each thread has its own, fed with the same changes. */
import type { ClientCapabilities } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Analysis } from "../analysis/analyze";
import { Project } from "../analysis/project";
import { isConfigFile } from "../config/config";
import { createDiskHost, type DiskHost } from "../host";
import { Documents } from "./documents";
import { type FolderSettings, Folders } from "./folders";
import type { InitializationOptions } from "./protocol";

export interface Client {
  readonly capabilities: ClientCapabilities;
  readonly options: InitializationOptions;
}

export interface Session extends Client {
  readonly documents: Documents;
  readonly folders: Folders;
  readonly host: DiskHost;
  readonly project: Project;
  readonly analyses: Analyses;
}

export type Change<Text = TextDocument> =
  /** A document has one text, and a notebook one for each code cell. */
  | { readonly kind: "text" | "cells"; readonly path: string; readonly texts: readonly Text[] }
  | { readonly kind: "closed" | "disk"; readonly path: string }
  | { readonly kind: "settings"; readonly path?: undefined; readonly settings: FolderSettings };

export async function openSession(client: Client): Promise<Session> {
  const folders = new Folders();
  const host = createDiskHost(
    (path) => folders.settingsOf(path),
    (path) => folders.homeOf(path),
  );
  const project = await Project.create(host);
  return { ...client, documents: new Documents(), folders, host, project, analyses: new Analyses(project) };
}

export function applyChange({ documents, folders, host, project, analyses }: Session, change: Change): void {
  switch (change.kind) {
    case "text":
    case "cells": {
      const { path, texts } = change;
      const document = change.kind === "cells" ? documents.putCells(path, texts) : documents.putText(path, texts[0]);
      if (document) project.open(document);
      break;
    }
    case "closed":
      documents.close(change.path);
      project.close(change.path);
      break;
    case "settings":
      folders.set(change.settings);
      host.listings.scope = { roots: folders.paths, all: false };
  }
  if (change.kind === "closed" || change.kind === "disk") {
    host.invalidate(change.path);
    project.changedOnDisk(isConfigFile(change.path) ? undefined : change.path);
  }
  analyses.invalidate(change.path);
}

/** Whether what rests on these files is out of date once a file or folder has changed, or without one anything. */
export function isStale(files: readonly string[], changed: string | undefined): boolean {
  if (changed === undefined || isConfigFile(changed)) return true;
  const prefix = `${changed}/`;
  return files.some((file) => file === changed || file.startsWith(prefix));
}

/** The analysis of each open document, kept until something that it rests on changes. */
class Analyses {
  private readonly current = new Map<string, Analysis>();

  constructor(private readonly project: Project) {}

  of(path: string): Analysis | undefined {
    const analysis = this.current.get(path) ?? this.project.analyze(path);
    if (analysis) this.current.set(path, analysis);
    return analysis;
  }

  invalidate(changed: string | undefined): void {
    for (const [path, { dependencies }] of this.current)
      if (isStale([path, ...dependencies], changed)) this.current.delete(path);
  }
}
