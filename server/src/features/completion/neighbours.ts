/** How a tool type gets along with what the request holds already. */
import type { Analysis } from "../../analysis/analyze";
import type { ToolSpec } from "../../catalog/types";
import { isSpare } from "../../requests/beta-needs";
import type { Beta, Request, Tool } from "../../requests/request";
import { callersOf, isCodeCaller } from "../../requests/tools";
import { ALWAYS, compatible } from "../../values/guard";
import { get, membersOf } from "../../values/read";
import { spanKey } from "../../values/source";
import type { Change } from "../../values/value";

/** Gives the name of the tool or beta beside which the API refuses a type. */
export type ClashFinder = (spec: ToolSpec, isDirect: boolean) => string | undefined;

/** `entry` is the one being rewritten. */
export function clashFinder(request: Request, entry?: Tool): ClashFinder {
  const when = entry?.when ?? ALWAYS;
  const others = request.tools.filter((tool) => tool.object !== entry?.object && compatible(tool.when, when));
  const byName = new Map(others.map((tool) => [tool.spec?.toolset?.reservedName ?? tool.name, tool]));
  const filtering = others.filter(({ spec }) => spec?.defaultCallers.some(isCodeCaller));
  const execution = byName.get("code_execution");
  return (spec, isDirect) => {
    const name = spec.toolset?.reservedName ?? spec.name;
    const isUnserved = (callers: readonly string[] | undefined, server: ToolSpec | undefined): boolean =>
      callers?.some((caller) => isCodeCaller(caller) && !server?.servesCallers.includes(caller)) ?? false;
    const rival =
      (name === null ? undefined : byName.get(name)) ??
      (spec.family === "code_execution" ? filtering.find((web) => isUnserved(callersOf(web), spec)) : undefined) ??
      (!isDirect && isUnserved(spec.defaultCallers, execution?.spec) ? execution : undefined);
    const refused = request.betas.sent.find((beta) => spec.betas.refused.includes(beta.name));
    return rival?.spec?.type ?? rival?.name ?? refused?.name;
  };
}

export type FieldChange = Extract<Change, { op: "set" | "unset" }>;

/** What an entry has for the type that it had. That may be half erased, so its name is asked as well. */
export interface Leftovers {
  fieldsFor(target: ToolSpec): FieldChange[];
  betasFor(target: ToolSpec): Beta[];
}

export function leftoversOf({ catalog, requests }: Analysis, request: Request, entry: Tool): Leftovers {
  const { object } = entry;
  // A key that no tool has is the user's mistake, and a finding says so.
  const keys = [...object.fields]
    .filter(
      ([key, field]) => field.entry?.layout === object.layout && catalog.tools.some(({ fields }) => fields?.[key]),
    )
    .map(([key]) => key);
  const former = entry.spec ? [entry.spec] : catalog.tools.filter(({ name }) => name === entry.name);
  const betas = request.betas.sent.filter(
    (beta) =>
      beta.written &&
      former.some((spec) => spec.betas.anyOf.includes(beta.name)) &&
      isSpare(beta, requests, catalog, entry.at),
  );
  return {
    fieldsFor: ({ fields }) =>
      keys.filter((key) => fields && !fields[key]).map((key) => ({ op: "unset", object, key })),
    betasFor: (target) => betas.filter(({ name }) => !target.betas.anyOf.includes(name)),
  };
}

/** The request that sends an entry, which for a module of tools is in another file. */
export function senderOf(analysis: Analysis, request: Request, entry: Tool): Request {
  if (request.via !== "none") return request;
  const place = spanKey(entry.object.at);
  const sends = ({ body }: Request): boolean =>
    membersOf(get(body, "tools")).members.some(({ value }) => spanKey(value.at) === place);
  return analysis.foreignRequests.find(sends) ?? request;
}
