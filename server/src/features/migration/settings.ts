/** Ids that are set outside the code. They are listed and never changed, since what reads them is out of sight. */
import type { Catalog } from "../../catalog/types";
import { respellModel } from "../../fixes/respell-model";
import type { SourceFile } from "../../values/source";
import { code } from "../../wording/words";
import { ID_STEM, type Mention, mentionsInText } from "./mentions";
import type { Migration } from "./migration";
import { noteTable } from "./tables";

/** A file with more ids than these is a table of models, or data. */
export const MAX_SETTINGS = 8;

export function noteSettingsFiles(migration: Migration): void {
  const { host } = migration.project;
  for (const path of migration.options.settingsFiles ?? []) {
    const text = host.read(path);
    if (!text?.includes(ID_STEM)) continue;
    const { catalog } = host.optionsFor(path);
    const file: SourceFile = { path, language: "shell", text };
    const mentions = mentionsInText(file, catalog);
    if (mentions.length > MAX_SETTINGS) noteTable(migration, mentions);
    else noteSettings(migration, mentions, catalog);
  }
}

export function noteSettings(migration: Migration, mentions: readonly Mention[], catalog: Catalog): void {
  const { target } = migration;
  for (const { at, id, match } of mentions.filter((one) => one.match.spec && migration.isToChange(one.match))) {
    const next = respellModel(match, target, catalog);
    const advice = next ? `change it to ${code(next)}` : `change it to the id of ${target.label}`;
    migration.note("setting", at, `${code(id)} is set outside the code. If a request sends it, ${advice}.`);
  }
}
