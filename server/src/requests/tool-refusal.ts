import { compatible, isSpeculative } from "../values/guard";
import type { Context } from "./context";
import type { BuiltinTool } from "./request";
import {
  judgeModels,
  judgePlatforms,
  type ModelVerdict,
  platformsFor,
  severityOfSupport,
  type Verdict,
} from "./verdicts";

export function modelRefusal({ request, catalog }: Context, tool: BuiltinTool): ModelVerdict | undefined {
  return judgeModels(request, tool.when, (model, platform) =>
    severityOfSupport(catalog.modelSupport(tool.spec, model, platform)),
  );
}

export function platformRefusal({ request, catalog }: Context, tool: BuiltinTool): Verdict | undefined {
  // Code that picks a tool by a condition may well be picking it for the platform.
  const isSettled =
    request.platformKnown && request.platforms.filter(({ when }) => compatible(when, tool.when)).length === 1;
  if (tool.when.length > 0 && (!isSettled || isSpeculative(tool.when))) return undefined;
  return judgePlatforms(platformsFor(request, tool.when), (platform) =>
    severityOfSupport(catalog.platformSupport(tool.spec, platform)),
  );
}

/** Lesser findings about a tool are left out where it cannot run at all. */
export function isRefused(context: Context, tool: BuiltinTool): boolean {
  return modelRefusal(context, tool) !== undefined || platformRefusal(context, tool) !== undefined;
}
