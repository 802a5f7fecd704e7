import type { BetaSpec, Catalog } from "../../catalog/types";
import { isMet, isSameSeries, isSpare, needsOf, sendersOf } from "../../requests/beta-needs";
import type { Request } from "../../requests/request";
import { platformsFor } from "../../requests/verdicts";
import { ALWAYS } from "../../values/guard";
import { get, isMissing } from "../../values/read";
import { contains } from "../../values/source";
import { code } from "../../wording/words";
import { builtin, envelope, example } from "../examples";
import type { Rule } from "../rule";

const FETCH = example([builtin("web_fetch_20250910", "web_fetch")]);

export const needlessBeta: Rule = {
  id: "needless-beta",
  severity: "hint",
  scope: "request",
  fix: { safe: "removes a beta that nothing else can need" },
  docs: {
    summary: "A beta is sent that is no longer needed.",
    details:
      "The API still accepts it. Nothing is said where the platform is not known, or where another request shares the list and may need it.",
    bad: envelope(FETCH, "web-fetch-2025-09-10"),
    good: envelope(FETCH),
  },
  check({ request, requests, catalog, report }) {
    for (const beta of request.betas.sent) {
      const spec = catalog.beta(beta.name);
      if (!spec || !beta.written) continue;
      const isRetired = spec.status === "not_needed";
      const senders = sendersOf(beta, requests);
      if (!senders.every((sender) => mayDrop(spec, sender))) continue;
      if (
        !isRetired &&
        !(isSpare(beta, requests, catalog) && senders.every((sender) => isLeftOver(spec, sender, catalog)))
      )
        continue;
      const { at } = beta.written;
      const isShared = !isRetired && !contains(request.at, at.file, at.start);
      report({
        at,
        when: beta.when,
        tag: "unnecessary",
        message: isRetired
          ? `${code(beta.name)} is no longer needed and can be removed.`
          : `No tool of this request needs ${code(beta.name)}, so it can be removed.`,
        url: spec.url ?? catalog.url("beta-headers"),
        fixes: beta.removal && [
          {
            title: `Remove ${code(beta.name)}`,
            changes: beta.removal,
            safe: !isShared,
            caveat: isShared ? "Other code that uses this value may need it." : undefined,
          },
        ],
      });
    }
  },
};

function mayDrop(spec: BetaSpec, request: Request): boolean {
  const isPlatformShown = request.platformKnown || (request.via === "json" && request.models.length > 0);
  return isPlatformShown && !platformsFor(request, ALWAYS).some((platform) => spec.keepOn.includes(platform));
}

/** The request has a tool that once needed it, and nothing that still does. */
function isLeftOver(spec: BetaSpec, request: Request, catalog: Catalog): boolean {
  const owners = spec.requiredFor.map((subject) => catalog.tool(subject));
  if (owners.includes(undefined) && !isMissing(get(request.body, "context_management"))) return false;
  // The wrong header for a version is `missing-beta`'s finding.
  const isMistaken = needsOf(request, catalog).some(
    (need) => isSameSeries(`${need.anyOf[0]}`, spec.name) && !isMet(request, need, catalog),
  );
  if (
    isMistaken ||
    request.tools.some((tool) => tool.kind === "unrecognised" || tool.spec?.betas.anyOf.includes(spec.name))
  )
    return false;
  return request.tools.some(
    ({ spec: tool }) =>
      tool?.betas.noLongerNeeded.includes(spec.name) ||
      (tool?.toolset && owners.some((owner) => owner?.family === tool.family)),
  );
}
