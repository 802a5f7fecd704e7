import type { Context } from "./context";
import type { BuiltinTool } from "./request";
import {
  judgeModels,
  judgePlatforms,
  type ModelVerdict,
  mayBePickedByPlatform,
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
  if (mayBePickedByPlatform(request, tool.when)) return undefined;
  return judgePlatforms(platformsFor(request, tool.when), (platform) =>
    severityOfSupport(catalog.platformSupport(tool.spec, platform)),
  );
}

/** Lesser findings about a tool are left out where it cannot run at all. */
export function isRefused(context: Context, tool: BuiltinTool): boolean {
  return modelRefusal(context, tool) !== undefined || platformRefusal(context, tool) !== undefined;
}
