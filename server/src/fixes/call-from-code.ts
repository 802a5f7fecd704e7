/** Makes a custom tool callable from code, with the code execution version that this needs. */

import type { ToolSpec } from "../catalog/types";
import type { Context } from "../requests/context";
import { isBuiltin, type Request, type Tool } from "../requests/request";
import { callersOf, isCodeCaller } from "../requests/tools";
import { judgePlatforms, modelsFor, platformsFor, severityOfSupport } from "../requests/verdicts";
import { optionsOf } from "../values/choice";
import { compatible, implies } from "../values/guard";
import { get, isTrue } from "../values/read";
import type { Written } from "../values/value";
import { code } from "../wording/words";
import { addFirst } from "./add-first";
import type { Fix } from "./fix";
import { CACHE_REMARK, moveTool, suitableVersions } from "./move-tool";

const FAMILY = "code_execution";

type Part = Pick<Fix, "changes" | "caveat">;

interface Execution extends Part {
  readonly caller: string;
  /** The tool that serves the caller, and the request if it has yet to be added there. */
  readonly entry: Written;
  readonly lackedBy?: Request;
}

/** Undefined where it is callable from code already. It serves every request that sends the tool. */
export function callFromCode(context: Context, tool: Tool): Fix | undefined {
  const { request } = context;
  const callers = callersOf(tool);
  if (tool.kind !== "custom" || !callers || callers.some(isCodeCaller)) return undefined;
  const title = "Make it callable from code";
  const senders = context.requests.flatMap((sender) => {
    const same = sender.tools.find((other) => other.object.at === tool.object.at && other.name === tool.name);
    return sender === request || !same || sender.via === "none"
      ? []
      : [{ context: { ...context, request: sender }, tool: same }];
  });
  const provide = (one: Context, same: Tool): Execution | undefined =>
    isAvailable(one, same) ? provideExecution(one, same) : undefined;
  const execution = provide(context, tool);
  const others = senders.map((sender) => provide(sender.context, sender.tool));
  if (!execution || !others.every((other) => other !== undefined)) {
    const whose = execution ? "Another request sends this tool, and its" : "This request's";
    return { title, changes: [], withheld: `${whose} model, platform or endpoint has no calls from code.` };
  }
  const lacking = [execution, ...others].flatMap(({ lackedBy }) => lackedBy ?? []);

  const { object } = tool;
  const choice = get(request.body, "tool_choice");
  // Only a tool that Claude may call directly can be forced.
  const isForced = optionsOf(get(choice, "name")).some(
    ({ value }) => value.kind === "string" && value.value === tool.name,
  );
  const parts: Part[] = [
    {
      changes: [
        { op: "set", object, key: "allowed_callers", value: [...(isForced ? ["direct"] : []), execution.caller] },
      ],
      caveat:
        "Its calls then come from code: pass the response's `container` back with their results, and describe the return format, since Claude writes code against it.",
    },
    execution,
    ...others,
    { changes: addFirst(lacking, execution.entry) },
  ];
  if (optionsOf(get(object, "strict")).some(({ value }) => isTrue(value))) {
    parts.push({
      changes: [{ op: "unset", object, key: "strict" }],
      caveat: "It drops `strict`, which such a tool cannot have, so check the input yourself.",
    });
  }
  if (choice.kind === "object" && isTrue(get(choice, "disable_parallel_tool_use"))) {
    parts.push({
      changes: [{ op: "unset", object: choice, key: "disable_parallel_tool_use" }],
      caveat: "It drops `disable_parallel_tool_use`, which the API refuses beside it, so expect several calls a turn.",
    });
  }

  return {
    title,
    changes: parts.flatMap((part) => part.changes),
    caveat: [...new Set(parts.flatMap((part) => part.caveat ?? []))].join(" "),
    remark: CACHE_REMARK,
  };
}

function isAvailable({ request, catalog }: Context, { when }: Tool): boolean {
  const onPlatforms = judgePlatforms(platformsFor(request, when), (platform) =>
    severityOfSupport(catalog.featureOnPlatform("programmatic_calls", platform)),
  );
  return (
    request.endpoint !== "converse" &&
    request.endpoint !== "count_tokens" &&
    !onPlatforms &&
    !modelsFor(request, when).some(({ spec }) => severityOfSupport(catalog.featureOnModel("programmatic_calls", spec)))
  );
}

/** Keeps, upgrades or adds the code execution tool, and names the caller that it serves. */
function provideExecution(context: Context, tool: Tool): Execution | undefined {
  const { request, catalog } = context;
  // The caller that the dynamic-filtering web tools default to is the documented one, and suits them too.
  const caller = catalog.tools.flatMap((spec) => spec.defaultCallers).findLast(isCodeCaller);
  if (!caller) return undefined;
  const serves = (spec: ToolSpec): boolean => spec.servesCallers.includes(caller);
  const suitable = suitableVersions(context, tool, FAMILY).filter(serves);
  const target = suitable.find((spec) => spec.type === caller) ?? suitable[0];
  const present = request.tools.filter(
    (other) => other.type?.value.startsWith(FAMILY) && compatible(other.when, tool.when),
  );
  if (!target || !present.every(isBuiltin)) return undefined;

  const entry = { type: target.type, name: target.name };
  if (present.length > 0) {
    const upgrades = present.filter(({ spec }) => !serves(spec)).map((other) => moveTool(context, other, target));
    const isSure = present.some((other) => implies(tool.when, other.when));
    const caveats = [
      ...upgrades.map((fix) => fix.caveat),
      !isSure && "Code execution must be sent whenever the tool is.",
    ];
    return {
      caller,
      entry,
      changes: upgrades.flatMap((fix) => fix.changes),
      caveat: caveats.filter(Boolean).join(" ") || undefined,
    };
  }
  const doubt = request.toolsClosed ? "" : " Leave it out if a part of the list that cannot be read has it.";
  return {
    caller,
    entry,
    lackedBy: request,
    changes: [],
    caveat: `It adds ${code(target.type)}, whose container time may be billed.${doubt}`,
  };
}
