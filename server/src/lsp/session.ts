/** What is open, and what has been worked out about it. Each thread has its own, fed with the same changes. */
import type { ClientCapabilities } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { Project } from "../analysis/project";
import { isConfigFile } from "../config/config";
import { createDiskHost, type DiskHost } from "../host";
import { Analyses } from "./analyses";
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
  /** `affected`: a file that it did not rest on before has changed, and now has a bearing on it. */
  | { readonly kind: "closed" | "disk" | "affected"; readonly path: string }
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
