import { asSafe } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { featurePlatformRefusal, featureUsesOf } from "../../requests/features";
import { isBuiltin } from "../../requests/request";
import { platformRefusal } from "../../requests/tool-refusal";
import { platformLabel, platformsFor, relatedPlatform } from "../../requests/verdicts";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const ON_BEDROCK = { model: "global.anthropic.claude-sonnet-4-6", anthropic_version: "bedrock-2023-05-31" };

export const unsupportedPlatform: Rule = {
  id: "unsupported-platform",
  severity: "error",
  scope: "entry",
  fix: { safe: "moves to a version that is handled the same way" },
  docs: {
    summary: "The platform does not have this tool or feature.",
    details:
      "The platform is read from the client, the URL, `anthropic_version` or the model's spelling, or you declare it.",
    bad: example([builtin("web_search_20250305", "web_search")], ON_BEDROCK),
    good: example([builtin("bash_20250124", "bash")], ON_BEDROCK),
  },
  check(context) {
    const { request, catalog, report } = context;
    checkFeatures(context);
    for (const tool of request.entries.filter(isBuiltin)) {
      const { spec } = tool;
      const place = { at: tool.at, when: tool.when, related: relatedPlatform(request) };
      if (request.endpoint === "converse" && spec.family === "tool_search") {
        report({
          ...place,
          severity: "warning",
          message: "Bedrock offers tool search through InvokeModel only, not Converse.",
          url: spec.docs,
        });
      }
      const verdict = platformRefusal(context, tool);
      if (!verdict) continue;
      const platforms = platformsFor(request, tool.when);
      const label = platformLabel(platforms, catalog);
      const [target] = suitableVersions(context, tool, spec.family).filter((other) => other !== spec);
      const problem =
        verdict.severity === "error"
          ? `is not available on ${label}, so the request will be refused`
          : `is not listed for ${label}, so the request will probably be refused`;
      report({
        ...place,
        severity: verdict.severity,
        message: `${code(spec.type)} ${problem}. ${target ? `Use ${code(target.type)}.` : "Send it to the Claude API, or leave the tool out."}`,
        url: catalog.platformSupport(spec, platforms[0] ?? "").url ?? spec.docs,
        fixes: () => (target ? [asSafe(moveTool(context, tool, target))] : []),
      });
    }
  },
};

function checkFeatures(context: RuleContext): void {
  const { request, catalog, report } = context;
  for (const use of featureUsesOf(context)) {
    const verdict = featurePlatformRefusal(context, use);
    if (!verdict) continue;
    const { severity, support } = verdict;
    const platform = platformLabel(platformsFor(request, use.when), catalog);
    const problem = support.status === "no" ? "does not offer" : "is not documented to offer";
    report({
      at: use.at,
      when: use.when,
      severity,
      message: `${platform} ${problem} ${catalog.featureLabel(use.feature)}, so ${refusal(severity)}. ${support.note ?? "Send it to the Claude API."}`,
      url: support.url ?? catalog.url("features"),
      related: relatedPlatform(request),
    });
  }
}
