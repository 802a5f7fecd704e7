/** Programmatic calls: which tools are called from code, and whether that can work. */
import type { Catalog } from "../catalog/types";
import { together } from "../values/guard";
import { get, provenMembers } from "../values/read";
import type { Option, StringValue } from "../values/value";
import { perRequest, type Subject } from "./context";
import { toolsOf } from "./declared-tools";
import type { Tool } from "./request";
import { fieldsOf } from "./tool-fields";
import { isCalledFromCode, isCodeCaller } from "./tools";
import {
  judgeModels,
  judgePlatforms,
  type ModelVerdict,
  platformsFor,
  severityOfSupport,
  type Verdict,
} from "./verdicts";

/** Those that take no code caller at all are left to the rules that say so. */
export const calledFromCode: (subject: Subject) => readonly Tool[] = perRequest(({ request, catalog }) =>
  request.entries.filter(
    (tool) =>
      (tool.object.fields.has("allowed_callers") || (bringsCodeExecution(tool) && tool.form !== "fragment")) &&
      takesCodeCallers(tool, catalog) &&
      isCalledFromCode(tool),
  ),
);

export function takesCodeCallers(tool: Tool, catalog: Catalog): boolean {
  const field = fieldsOf(tool, catalog)?.allowed_callers;
  return field !== undefined && (field.values?.some(isCodeCaller) ?? true);
}

/** The API adds a code execution tool for the dynamic-filtering web tools. */
export function bringsCodeExecution(tool: Tool): boolean {
  return tool.spec?.defaultCallers.some(isCodeCaller) ?? false;
}

export function isKnownCaller(caller: string, catalog: Catalog): boolean {
  return caller === "direct" || (catalog.tool(caller)?.servesCallers.includes(caller) ?? false);
}

/** The valid code callers that the entry spells out. */
export function codeCallersOf(tool: Tool, catalog: Catalog): Option<StringValue>[] {
  return provenMembers(get(tool.object, "allowed_callers"), tool.when).flatMap(({ value, when }) =>
    value.kind === "string" && isCodeCaller(value.value) && isKnownCaller(value.value, catalog)
      ? [{ value, when }]
      : [],
  );
}

/** A declared code execution version that serves none of the tool's callers. */
export function mismatchOf(subject: Subject, tool: Tool): Option<Tool> | undefined {
  const callers = codeCallersOf(tool, subject.catalog);
  for (const runner of callers.length > 0 ? toolsOf(subject, "code_execution") : []) {
    const when = together(tool.when, runner.when);
    if (when && runner.spec && !callers.some(({ value }) => runner.spec?.servesCallers.includes(value.value)))
      return { value: runner, when };
  }
  return undefined;
}

export function callsOnModel({ request, catalog }: Subject, { when }: Tool): ModelVerdict | undefined {
  return judgeModels(request, when, (model) => severityOfSupport(catalog.featureOnModel("programmatic_calls", model)));
}

export function callsOnPlatform({ request, catalog }: Subject, { when }: Tool): Verdict | undefined {
  // Code that picks a tool by a condition may well be picking it for the platform.
  if (when.length > 0 && (request.platforms.length > 1 || !request.platformKnown)) return undefined;
  return judgePlatforms(platformsFor(request, when), (platform) =>
    severityOfSupport(catalog.featureOnPlatform("programmatic_calls", platform)),
  );
}
