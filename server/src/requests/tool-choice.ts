/** Reads `tool_choice`. */
import type { Guard } from "../values/guard";
import { get, proven } from "../values/read";
import type { ObjectValue, StringValue } from "../values/value";
import { perRequest, type Subject } from "./context";
import { judgeModels, type ModelVerdict, severityOfSupport } from "./verdicts";

export const NO_PARALLEL = "disable_parallel_tool_use";

export interface Choice {
  readonly object: ObjectValue;
  readonly type: StringValue;
  readonly when: Guard;
}

export const choicesOf: (subject: Subject) => readonly Choice[] = perRequest(({ request }) =>
  proven("object", get(request.body, "tool_choice")).flatMap(({ value: object, when }) =>
    proven("string", get(object, "type"), when).map((type) => ({ object, type: type.value, when: type.when })),
  ),
);

export function isForced({ type }: Choice): boolean {
  return type.value === "any" || type.value === "tool";
}

export function forcingRefusal({ request, catalog }: Subject, when: Guard): ModelVerdict | undefined {
  return judgeModels(request, when, (model) => severityOfSupport(catalog.featureOnModel("forced_tool_choice", model)));
}
