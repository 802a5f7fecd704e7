/** Custom tools in the shape of Anthropic's wire, or of Converse, that no request is seen to send. They are checked on their own. */
import type { Evaluation } from "../evaluate/run";
import type { Draft } from "../requests/build";
import type { Environment } from "../requests/request";
import { standaloneDraft } from "../requests/standalone";
import { hasForeignKeys } from "../requests/tools";
import { ALWAYS } from "../values/guard";
import { get, membersOf, textOf, walk } from "../values/read";
import type { Span } from "../values/source";
import type { ObjectValue, Value } from "../values/value";
import { toolOfSpec } from "./converse";

/** Whether they are meant for Claude is left to the caller. `found` are the drafts that may send them. */
export function readWireTools(found: readonly Draft[], evaluation: Evaluation, environment: Environment): Draft[] {
  return [...readAnthropicShapes(found, evaluation, environment), ...readToolSpecs(found, evaluation)];
}

function readToolSpecs(found: readonly Draft[], evaluation: Evaluation): Draft[] {
  const specs = evaluation.built.flatMap(({ container, isPart }) => {
    const schema = container.kind === "object" ? container.fields.get("inputSchema")?.value : undefined;
    const isSpec = schema?.kind === "object" && schema.fields.has("json") && !isPart;
    return isSpec && !evaluation.wasChanged(container) ? [evaluation.lastSeen(container)] : [];
  });
  if (specs.length === 0) return [];
  const taken = placesIn(found);
  return specs
    .filter((spec) => textOf(get(spec, "name")) !== undefined && !taken.has(spec.at))
    .map((spec) => standaloneDraft(spec.at, ALWAYS, { audience: "any-model", tools: toolOfSpec(spec) }));
}

function readAnthropicShapes(found: readonly Draft[], evaluation: Evaluation, { catalog }: Environment): Draft[] {
  const isWireTool = (value: Value): value is ObjectValue =>
    value.kind === "object" &&
    value.fields.has("name") &&
    !value.fields.has("type") &&
    value.fields.get("input_schema")?.value.kind === "object" &&
    !hasForeignKeys(value, catalog);
  const lone = evaluation.built.filter(({ container, isPart }) => isWireTool(container) && !isPart);
  if (lone.length === 0) return [];

  const taken = placesIn(found);
  // An adapter makes a new tool, perhaps under another name, around the same schema.
  const isUnsent = (tool: Value): boolean =>
    isWireTool(tool) && !taken.has(tool.at) && !taken.has(get(tool, "input_schema").at);
  const lists = evaluation.built.filter(
    ({ container, isPart }) =>
      container.kind === "list" && !isPart && container.items.some(({ value }) => isWireTool(value)),
  );
  const listed = new Set<Span>();
  return [...lists, ...lone].flatMap(({ container }) => {
    if (evaluation.wasChanged(container)) return [];
    const value = evaluation.lastSeen(container);
    const tools = value.kind === "list" ? membersOf(value).members.map((member) => member.value) : [value];
    if (!tools.every(isUnsent) || tools.every(({ at }) => listed.has(at))) return [];
    for (const { at } of tools) listed.add(at);
    return [standaloneDraft(value.at, ALWAYS, { audience: "any-model", tools: value })];
  });
}

function placesIn(drafts: readonly Draft[]): Set<Span> {
  const places = new Set<Span>();
  const seen = new Set<Value>();
  for (const { body, covers = body, isTentative } of drafts)
    if (!isTentative) walk(covers, ({ at }) => void places.add(at), seen);
  return places;
}
