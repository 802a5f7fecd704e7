/** The `tools` of an AI SDK call. Its keys are free: a factory fixes its tool's name, and a custom tool is named by its key. */
import type { LibraryFault } from "../../requests/request";
import { mapOptions, optionsOf } from "../../values/choice";
import { condition } from "../../values/guard";
import { get, isGiven, isMissing, textOf } from "../../values/read";
import type { Item, Value } from "../../values/value";
import type { CodeEnvironment } from "../recognizer";
import { customTool, nameFromKey, optionsOfTool } from "./tools";

const MAYBE_ACTIVE = condition({ role: "speculative" });

export interface Sending {
  /** Nothing picks among the tools at run time. */
  readonly isAllSent: boolean;
  /** The types that the provider replaces. */
  readonly rewritten: readonly string[];
  readonly passesStrict: boolean;
}

export function readToolSet(
  set: Value,
  { isAllSent, rewritten, passesStrict }: Sending,
  environment: CodeEnvironment,
): { tools: Value; faults: LibraryFault[] } {
  const faults: LibraryFault[] = [];
  const tools = mapOptions(set, (object, outer) => {
    if (object.kind !== "object") return object;
    const items: Item[] = [];
    let markers = 0;
    for (const [key, { keyAt, value: written, entry }] of object.fields) {
      for (const { value, when } of optionsOf(written).filter((option) => !isMissing(option.value))) {
        const options = optionsOfTool(value) ?? value;
        const isCustom = options.kind === "object" && !options.rewrite;
        const made = isCustom ? customTool(nameFromKey(key, keyAt), options, environment) : { tool: value, faults: [] };
        // The provider drops the cache markers past the API's limit.
        if (isGiven(get(made.tool, "cache_control"))) markers++;
        const dropped = [
          ...(markers > environment.catalog.constraints.cacheMarkers.max ? ["cache_control"] : []),
          ...(passesStrict ? [] : ["strict"]),
        ];
        const isReplaced = rewritten.includes(textOf(get(value, "type")) ?? "");
        items.push({
          value: without(made.tool, dropped),
          when: isAllSent && !isReplaced ? when : [...when, MAYBE_ACTIVE],
          entry,
        });
        faults.push(...made.faults.map((fault) => ({ ...fault, when: [...outer, ...when, ...(fault.when ?? [])] })));
      }
    }
    return { kind: "list", at: object.at, items, open: object.open };
  });
  return { tools, faults };
}

function without(tool: Value, keys: readonly string[]): Value {
  if (tool.kind !== "object" || !keys.some((key) => tool.fields.has(key))) return tool;
  return { ...tool, fields: new Map([...tool.fields].filter(([key]) => !keys.includes(key))) };
}
