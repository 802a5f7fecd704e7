import { GUESS_CAVEAT } from "../../fixes/fix";
import { useText } from "../../fixes/plain";
import { judgePlatforms, PLATFORM_CAVEAT, platformsFor } from "../../requests/verdicts";
import { optionsOf } from "../../values/choice";
import { isSpeculative } from "../../values/guard";
import { code } from "../../wording/words";
import { envelope, example } from "../examples";
import type { Rule } from "../rule";

export const unknownModel: Rule = {
  id: "unknown-model",
  severity: "warning",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "The model id is misspelt, or names a model that never existed.",
    details:
      "The Claude API writes a version with hyphens, and each model has at most one date. An id that may be newer than the catalog is left alone, as are a gateway's ids and Foundry's deployment names. Each row of a table that the request picks from is checked.",
    bad: envelope(example([], { model: "claude-opus-5.6" })),
    good: envelope(example([], { model: "claude-opus-5-6" })),
  },
  check({ request, catalog, report }) {
    // A gateway's spelling alone makes a request inexact, though its client is seen to go to Claude.
    if (!request.exact && !request.platformAt) return;
    for (const { value, when } of optionsOf(request.model)) {
      const slip = value.kind === "string" ? catalog.misspeltModel(value.value) : undefined;
      if (!slip || value.kind !== "string") continue;
      const verdict = judgePlatforms(platformsFor(request, when), (platform) =>
        platform === "claude_api" ? "warning" : undefined,
      );
      if (!verdict) continue;
      const { meant } = slip;
      const effect = isSpeculative(when) ? "a request that picks it" : "the request";
      report({
        at: value.at,
        when,
        message: `${code(value.value)} is not the id of a model, so the API will probably refuse ${effect}.${meant ? ` That of ${meant.label} is ${code(meant.id)}.` : ""}${verdict.onlyOnClaudeApi ? PLATFORM_CAVEAT : ""}`,
        url: catalog.url("models-overview"),
        fixes: meant && [useText(value, meant.id, GUESS_CAVEAT)],
      });
    }
  },
};
