/** A retired model that the program chooses, where a framework or a stored setting hides its way to the request. */
import type { FileOptions } from "../config/options";
import { buildRequest } from "../requests/build";
import { RULES } from "../rules/registry";
import type { Finding } from "../rules/rule";
import { runRules } from "../rules/run";
import { substring } from "../syntax/strings";
import { isAtLeast } from "../values/severity";
import { impliedObject, type StringValue } from "../values/value";
import type { Entry } from "./entry";
import { namesModel } from "./footprint";
import { claudeUseAround } from "./index/claude-use";
import { Names } from "./index/names";
import type { Occurrence } from "./index/outline";
import { slotOf } from "./model-slots";
import type { Project } from "./project";

const ID = /(?:[\w-]+\.){0,2}claude-[\w.:@-]+/g;
/** Frameworks put the provider before the id. With a slash, so do gateways. */
const PROVIDER = /^anthropic[:/]/;

export function retiredDefaults(
  project: Project,
  { document, source, requests }: Entry,
  { catalog, declared }: FileOptions,
): Finding[] {
  const today = project.host.today();
  const isRetired = (id: string): boolean => {
    const { spec, platforms = [] } = catalog.matchModel(id) ?? {};
    const meant = platforms.includes("claude_api") ? (["claude_api"] as const) : platforms;
    return meant.some((platform) => spec && catalog.lifecycle(spec, platform, today).state === "retired");
  };
  // A request in the file has been judged by the models that really reach it.
  if (/^json/.test(source.language) || requests.some(namesModel) || !source.text.match(ID)?.some(isRetired)) return [];
  const names = new Names(project);
  const isModel = (text: string): boolean => catalog.matchModel(text.replace(PROVIDER, "")) !== undefined;
  const chosenId = (occurrence: Occurrence): StringValue | undefined => {
    const { node } = occurrence;
    if (node.kind !== "constant" || node.value.kind !== "string") return undefined;
    const provider = PROVIDER.exec(node.value.value)?.[0] ?? "";
    const id = provider ? substring(node.value, provider.length, node.value.value.length) : node.value;
    const slot = isRetired(id.value) ? slotOf(occurrence, names, isModel) : undefined;
    if (slot !== "setting") return slot && id;
    // Any code may have an option of that name. A cloud's spelling shows whose it is, and so does Anthropic's library.
    const isOnCloud = !catalog.matchModel(id.value)?.platforms.includes("claude_api");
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
