/** A retired model that settings fall back on, where a framework or a stored setting hides its way to the request. */
import type { FileOptions } from "../config/options";
import { buildRequest } from "../requests/build";
import { RULES } from "../rules/registry";
import type { Finding } from "../rules/rule";
import { runRules } from "../rules/run";
import type { Expression } from "../syntax/program";
import { substring } from "../syntax/strings";
import { isAtLeast } from "../values/severity";
import { impliedObject, type StringValue } from "../values/value";
import type { Entry } from "./entry";
import { isStandalone } from "./footprint";
import { Names } from "./index/names";
import { type Occurrence, stringOf } from "./index/outline";
import type { Project } from "./project";

const ID = /claude-[\w.-]+/g;
/** Frameworks put the provider before the id. */
const PROVIDER = /^anthropic[:/]/;
/** Through these an id may name a gateway's model, whatever that is. */
const GATEWAY_CLIENT =
  /^(?:openai|litellm|langchain_openai|@(?:ai-sdk|langchain)\/openai[\w-]*|@openrouter\/.*)(?:\.|$)/;

export function retiredDefaults(
  project: Project,
  { document, source, requests }: Entry,
  { catalog, declared }: FileOptions,
): Finding[] {
  const today = project.host.today();
  const isRetired = (id: string): boolean => {
    const match = catalog.matchModel(id);
    const spec = match?.platforms.includes("claude_api") ? match.spec : undefined;
    return spec !== undefined && catalog.lifecycle(spec, "claude_api", today).state === "retired";
  };
  // A request in the file has been judged by the models that really reach it.
  if (/^json/.test(source.language) || !requests.every(isStandalone) || !source.text.match(ID)?.some(isRetired))
    return [];
  const occurrences = new Names(project).outlineOf(document.path)?.occurrences ?? [];
  if (occurrences.some(({ node }) => node.kind === "import" && GATEWAY_CLIENT.test(node.module))) return [];
  const environment = { catalog, declaredAt: () => ({ ...declared, models: [] }) };
  const assumed = occurrences
    .flatMap((occurrence) => idOf(occurrence) ?? [])
    .filter(({ value }) => isRetired(value))
    .map((model) =>
      buildRequest({ at: model.at, via: "json", body: impliedObject(model.at, { model }, true) }, environment),
    );
  const rules = RULES.filter(({ id }) => id === "retired-model");
  return runRules(assumed, catalog, today, rules)
    .findings.filter(({ severity }) => isAtLeast(severity, "warning"))
    .map((finding) => ({
      ...finding,
      severity: "warning",
      message: `${finding.message} This holds for any request that falls back on this default.`,
    }));
}

function idOf(occurrence: Occurrence): StringValue | undefined {
  const { node } = occurrence;
  if (node.kind !== "constant" || node.value.kind !== "string" || !isDefault(occurrence)) return undefined;
  const { value } = node.value;
  const provider = PROVIDER.exec(value)?.[0];
  return provider ? substring(node.value, provider.length, value.length) : node.value;
}

function isDefault({ node, parent }: Occurrence): boolean {
  const outer = parent?.node;
  switch (outer?.kind) {
    case "operation":
      return (outer.operator === "??" || outer.operator === "or") && outer.operands.at(-1) === node;
    case "function":
      return outer.read().parameters.some(({ fallback }) => fallback === node);
    // The members of an enum have no declared type.
    case "class":
      return outer
        .read()
        .members.some((member) => member.place !== "body" && member.value === node && member.annotation);
    case "object":
      return outer.fields.some(({ key, value }) => value === node && stringOf(key) === "default");
    default:
      return isFallbackArgument(node, outer);
  }
}

/** As in `os.getenv("MODEL", id)`, `settings.get("model", id)` and zod's `.default(id)`. */
function isFallbackArgument(node: Expression, call: Expression | undefined): boolean {
  if (call?.kind !== "call" || call.callee.kind !== "member") return false;
  const place = call.args.items.findIndex(({ value }) => value === node);
  const method = stringOf(call.callee.key);
  return place === 0 ? method === "default" : place === 1 && (method === "get" || method === "getenv");
}
