import type { Catalog, ModelSpec } from "../../catalog/types";
import { useText } from "../../fixes/plain";
import { respellModel } from "../../fixes/respell-model";
import type { ModelOption } from "../../requests/request";
import { judgePlatforms, modelsFor, PLATFORM_CAVEAT, platformsFor } from "../../requests/verdicts";
import { groupBy } from "../../values/group";
import { ALWAYS, isSpeculative } from "../../values/guard";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const retiredModel: Rule = {
  id: "retired-model",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The model is retired, retires soon, or is not in the catalog.",
    details:
      "A retired model is an error, and a warning where it is only a default or a row of a table that the request picks from. Bedrock and Google Cloud keep their own schedules. A model that retires soon, or that is newer than the catalog, is information. `toolvet migrate` changes a model together with all that must follow.",
    bad: example([], { model: "claude-3-7-sonnet-20250219" }),
    good: example([], { model: "claude-sonnet-5-5" }),
  },
  check(context) {
    const { request, catalog, report } = context;
    // One row of a table may be picked in several ways, as by its key and as the default. The surest speaks.
    for (const ways of groupBy(modelsFor(request, ALWAYS), ({ written }) => written?.at).values()) {
      const sure = ways.filter(({ when }) => !isSpeculative(when));
      for (const model of sure.length > 0 ? sure : ways) checkLifecycle(context, model, model.spec);
    }
    for (const { id, match, written, when } of request.models) {
      if (match.spec || !written || request.tools.length === 0 || catalog.misspeltModel(id)) continue;
      const message = `${code(id)} is unknown, or newer than Toolvet's data of ${catalog.date}, so the tools are not checked against it.`;
      report({ at: written.at, when, severity: "information", message, url: catalog.url("models-overview") });
    }
  },
};

function checkLifecycle({ request, catalog, today, report }: RuleContext, model: ModelOption, spec: ModelSpec): void {
  if (!model.written) return;
  const platforms = platformsFor(request, ALWAYS, model);
  // Another platform's spelling may be the name of a deployment, with any model behind it.
  if (!platforms.some((platform) => model.match.platforms.includes(platform))) return;
  const isRow = isSpeculative(model.when);
  const lifecycles = platforms.map((platform) => catalog.lifecycle(spec, platform, today));
  const verdict = judgePlatforms(platforms, (platform) => {
    const { state } = catalog.lifecycle(spec, platform, today);
    return state === "retired" ? (isRow ? "warning" : "error") : state === "retiring" ? "information" : undefined;
  });
  const lifecycle = lifecycles.find(({ state }) => state === "retired" || state === "retiring");
  if (!verdict || !lifecycle) return;
  const successor = successorOf(spec, catalog, today);
  const id = successor && respellModel(model.match, successor, catalog);
  const on = lifecycle.date ? ` on ${lifecycle.date}` : "";
  const problem =
    lifecycle.state === "retired"
      ? `was retired${on}, so the API will refuse ${isRow ? "a request that picks it" : "the request"}`
      : `retires${on || " soon"}`;
  const caveats =
    (model.certainty === "default" ? " It is only the default here." : "") +
    (verdict.onlyOnClaudeApi ? PLATFORM_CAVEAT : "");
  report({
    at: model.written.at,
    when: model.when,
    isAboutRow: true,
    severity: verdict.severity,
    tag: "deprecated",
    message: `${spec.label} ${problem}. Move to ${successor ? code(id ?? successor.id) : "a current model"}; \`toolvet migrate\` brings the tools along.${caveats}`,
    url: lifecycle.url,
    fixes: id ? [useText(model.written, id, "Another model answers differently and may cost more or less.")] : [],
  });
}

/** The stated replacement, or else the newest model of the same family. */
function successorOf(spec: ModelSpec, catalog: Catalog, today: string): ModelSpec | undefined {
  const active = catalog.models.filter(
    (model) => !model.restricted && catalog.lifecycle(model, "claude_api", today).state === "active",
  );
  return active.find((model) => model.id === spec.replacement) ?? active.find((model) => model.family === spec.family);
}
