/** Parameters that a newer model refuses, as the API and each library spell them. A person decides what replaces them. */
import type { Catalog, Feature, ModelSpec } from "../../catalog/types";
import { narrow, optionsOf } from "../../values/choice";
import type { Guard } from "../../values/guard";
import { get, isMissing, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import type { Value } from "../../values/value";
import { listOf } from "../../wording/words";
import type { Note } from "./notes";

/** What a request is made from, on the paths where `when` holds. */
export interface Parameters {
  readonly body: Value;
  /** A library's own options. */
  readonly options: readonly Value[];
  readonly when: Guard;
}

interface Setting {
  readonly key: string;
  readonly at: Span;
  readonly value: Value;
}

const SAMPLING = [
  "temperature",
  "top_p",
  "top_k",
  "topP",
  "topK",
  "inferenceConfig.temperature",
  "inferenceConfig.topP",
];
const THINKING = [
  "thinking.type",
  "reasoning_config.type",
  "providerOptions.anthropic.thinking.type",
  "providerOptions.bedrock.reasoningConfig.type",
];
/** A `tool_choice` in the body has a rule of its own. */
const CHOICE_BY_VALUE = ["toolChoice", "toolChoice.type", "tool_choice", "tool_choice.type"];
const CHOICE_BY_KEY = ["toolConfig.toolChoice.any", "toolConfig.toolChoice.tool"];

export function refusedParameters({ options, when }: Parameters, target: ModelSpec, catalog: Catalog): Note[] {
  const given = (feature: Feature, paths: readonly string[], roots: readonly Value[] = options): Setting[] =>
    catalog.featureOnModel(feature, target).status === "no"
      ? roots.flatMap((root) => paths.flatMap((path) => settingsAt(root, path, when)))
      : [];
  const sampling = given("sampling_parameters", SAMPLING);
  const keys = [...new Set(sampling.map(({ key }) => key))];
  const thinking = given("manual_thinking", THINKING).filter(({ value }) => textOf(value) === "enabled");
  const forced = [
    ...given("forced_tool_choice", CHOICE_BY_KEY, options),
    ...given("forced_tool_choice", CHOICE_BY_VALUE, options).filter(({ value }) => isForcing(value)),
  ];
  const refusal = (settings: readonly Setting[], what: string): Note[] =>
    settings.map(({ at }) => ({ at, message: `${target.label} refuses ${what}`.trimEnd() }));
  return [
    ...refusal(sampling.slice(0, 1), `${listOf(keys)}. Remove ${keys.length > 1 ? "them" : "it"}.`),
    ...refusal(
      thinking,
      `thinking with a fixed budget. ${catalog.featureOnModel("manual_thinking", target).note ?? ""}`,
    ),
    ...refusal(
      forced,
      "a forced tool choice. Use `auto` and ask for the call in the prompt, or use structured output.",
    ),
  ];
}

/** LangChain takes a tool's name for a choice, so any other word forces a call. */
function isForcing(value: Value): boolean {
  return value.kind === "string" && value.value !== "auto" && value.value !== "none";
}

function settingsAt(root: Value, path: string, when: Guard): Setting[] {
  const keys = path.split(".");
  const key = keys.pop() ?? "";
  return optionsOf(narrow(get(root, ...keys), when)).flatMap(({ value: owner }) => {
    const field = owner.kind === "object" ? owner.fields.get(key) : undefined;
    if (!field) return [];
    const values = optionsOf(narrow(field.value, when)).filter(({ value }) => !isMissing(value));
    return values.map(({ value }) => ({ key, at: field.keyAt, value }));
  });
}
