/** A retired model that the program chooses, where a framework or a stored setting hides its way to the request. */

import type { Catalog, PlatformId } from "../catalog/types";
import type { FileOptions } from "../config/options";
import { buildRequest } from "../requests/build";
import { RULES } from "../rules/registry";
import type { Finding } from "../rules/rule";
import { runRules } from "../rules/run";
import { substring } from "../syntax/strings";
import { isAtLeast } from "../values/severity";
import type { SourceFile } from "../values/source";
import { impliedObject, type StringValue } from "../values/value";
import type { Entry } from "./entry";
import { type Footprint, modelsOf } from "./footprint";
import { claudeUseAround, PROVIDER } from "./index/claude-use";
import { Names } from "./index/names";
import type { Occurrence } from "./index/outline";
import { slotOf } from "./model-slots";
import type { Project } from "./project";
import type { User } from "./users";

const ID = /(?:[\w-]+\.){0,2}claude-[\w.:@-]*/g;
/** The same with its prefix in a group. Starting from the fixed part makes the search many times faster. */
const ID_FROM_NAME = /claude-(?<=((?:[\w-]+\.){0,2})claude-)[\w.:@-]*/g;
/** As a value, and not in prose. */
const QUOTED_ID = new RegExp(`(?<=["'\`]|anthropic[:/])${ID.source}`, "g");

/** An entry whose requests may take their model from the file. */
interface Sender extends Pick<Footprint, "models" | "dependencies"> {
  readonly path: string;
}

export function retiredDefaults(
  project: Project,
  { document, source, requests, dependencies }: Entry,
  reachers: readonly User[],
  { catalog, declared }: FileOptions,
): Finding[] {
  const today = project.host.today();
  const isRetired = (id: string): boolean => isRetiredOn(today, id, catalog);
  if (!namesRetiredModel(source, catalog, today)) return [];
  const own = modelsOf(requests);
  // A file may send through a module that it imports, on a way that was not followed.
  const showsClaude = (path: string): boolean => project.index.sketchOf(path).showsClaude;
  const senders: Sender[] = [
    {
      path: document.path,
      models:
        own === "none" && !reachers.length && project.index.importsOf(document.path).some(showsClaude) ? "free" : own,
      dependencies,
    },
    ...reachers.map(({ path, footprint }) => ({ ...footprint, path })),
  ];
  const open = senders.filter(({ models }) => models === "free" || models === "lost");
  // Each request that could take a model from here has been judged by the models that really reach it.
  if (open.length === 0 && senders.some(({ models }) => models === "shown")) return [];
  const readers = open.filter((one) => [one.path, ...one.dependencies].includes(document.path));
  // The evaluator has read this file, and then something that may replace the id. Names alone must not overrule that.
  const isLost = readers.some(({ models }) => models === "lost");
  const successors = idsAround(project, document.path, readers, isLost).filter((id) => !isRetired(id));
  const hasSuccessor = (id: string): boolean =>
    successors.some(
      (other) => isLost || platformsOf(other, catalog).some((one) => platformsOf(id, catalog).includes(one)),
    );

  const names = new Names(project);
  const isModel = (text: string): boolean => catalog.matchModel(text.replace(PROVIDER, "")) !== undefined;
  const chosenId = (occurrence: Occurrence): StringValue | undefined => {
    const { node } = occurrence;
    if (node.kind !== "constant" || node.value.kind !== "string") return undefined;
    const provider = PROVIDER.exec(node.value.value)?.[0] ?? "";
    const id = provider ? substring(node.value, provider.length, node.value.value.length) : node.value;
    const slot = isRetired(id.value) && !hasSuccessor(id.value) ? slotOf(occurrence, names, isModel) : undefined;
    if (slot === "default") return id;
    // From another file, a setting is lost on most ways through a large program, with or without a change.
    if (!slot || own === "lost") return undefined;
    if (slot === "provider") return id;
    // Any code may have an option of that name. A cloud's spelling shows whose it is, and so does Anthropic's library.
    const isOnCloud = !platformsOf(id.value, catalog).includes("claude_api");
    return !provider.endsWith("/") && (isOnCloud || claudeUseAround(project, document.path, ["library"]).isInUse)
      ? id
      : undefined;
  };
  const environment = { catalog, declaredAt: () => ({ ...declared, models: [] }) };
  const assumed = (names.outlineOf(document.path)?.occurrences ?? [])
    .flatMap((occurrence) => chosenId(occurrence) ?? [])
    .map((model) =>
      buildRequest({ at: model.at, via: "json", body: impliedObject(model.at, { model }, true) }, environment),
    );
  const rules = RULES.filter(({ id }) => id === "retired-model");
  return runRules(assumed, catalog, today, rules)
    .findings.filter(({ severity }) => isAtLeast(severity, "warning"))
    .map((finding) => ({
      ...finding,
      severity: "warning",
      message: `${finding.message} This holds for any request that takes its model from here.`,
    }));
}

export function namesRetiredModel({ language, text }: SourceFile, catalog: Catalog, today: string): boolean {
  if (/^json/.test(language)) return false;
  return [...text.matchAll(ID_FROM_NAME)].some(([name, prefix]) => isRetiredOn(today, prefix + name, catalog));
}

/** What these entries may send instead. The text only ever silences a finding. */
function idsAround(project: Project, path: string, readers: readonly Sender[], isLost: boolean): string[] {
  const paths = readers.flatMap((one) => [path, one.path, ...(one.models === "lost" ? one.dependencies : [])]);
  // A model that is computed may be cut out of any text.
  const pattern = isLost ? ID : QUOTED_ID;
  // Most dependencies are paths that were only tried.
  const files = [...new Set(paths)].filter((one) => project.index.resolver.exists(one));
  const texts = files.flatMap((one) => project.document(one)?.text ?? []);
  return texts.flatMap((text) => (text.includes("claude-") && text.match(pattern)) || []);
}

/** The platforms on which the catalog knows a model by this id. */
function platformsOf(id: string, catalog: Catalog): readonly PlatformId[] {
  const match = catalog.matchModel(id);
  return match?.spec ? match.platforms : [];
}

function isRetiredOn(today: string, id: string, catalog: Catalog): boolean {
  const { spec, platforms = [] } = catalog.matchModel(id) ?? {};
  const meant = platforms.includes("claude_api") ? (["claude_api"] as const) : platforms;
  return meant.some((platform) => spec && catalog.lifecycle(spec, platform, today).state === "retired");
}
