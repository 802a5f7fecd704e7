import type { Fix } from "../../fixes/fix";
import { isMet, isSameSeries, isSpare, meets, type Need, needsOf } from "../../requests/beta-needs";
import { featurePlatformRefusal, featureUsesOf } from "../../requests/features";
import {
  type Beta,
  type Betas,
  type BuiltinTool,
  isBuiltin,
  type MisplacedBetas,
  type Remedy,
} from "../../requests/request";
import { isRefused, modelRefusal, platformRefusal } from "../../requests/tool-refusal";
import { compatible } from "../../values/guard";
import type { Severity } from "../../values/severity";
import { contains } from "../../values/source";
import { code, listOf } from "../../wording/words";
import { builtin, envelope, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const ADVISOR = example([builtin("advisor_20260301", "advisor", { model: "claude-opus-5" })]);

export const missingBeta: Rule = {
  id: "missing-beta",
  severity: "error",
  scope: "request",
  fix: { safe: "adds the beta, or moves it to where it is sent" },
  blamesRequest: true,
  docs: {
    summary: "A tool needs a beta that the request does not send.",
    details:
      "It is an error where every header is in sight, a warning where a client built elsewhere may carry it, and information for a JSON body, which shows no headers. In the SDKs a request's own header replaces `betas`, and `betas` replaces the client's default header. Only `beta.messages` turns `betas` into a header.",
    bad: envelope(ADVISOR),
    good: envelope(ADVISOR, "advisor-tool-2026-03-01"),
  },
  check(context) {
    const { request, catalog } = context;
    const { misplaced, sight } = request.betas;
    const unmet = needsOf(request, catalog).filter((need) => !isMet(request, need, catalog) && !isMoot(context, need));
    const thwarted = unmet.filter((need) => misplaced?.names.some((name) => meets(name, need, catalog)));
    if (misplaced) reportMisplaced(context, misplaced, thwarted);
    if (sight === "open") return;
    const reported = new Set<string>();
    for (const need of unmet) {
      // Tools that need the same beta on every path are one mistake.
      if (thwarted.includes(need) || reported.has(`${need.anyOf[0]}`)) continue;
      if (need.when.length === 0) reported.add(`${need.anyOf[0]}`);
      reportNeed(context, need, sight);
    }
  },
};

const OUTCOMES: Readonly<Record<Exclude<Betas["sight"], "open">, readonly [Severity, string]>> = {
  complete: ["error", "The API will refuse the request without it."],
  "client-unseen": [
    "warning",
    "The API will refuse the request unless the client, which is built elsewhere, sends it.",
  ],
  "body-only": ["information", "This file shows no headers, so see that it is sent."],
};

/** No header helps a tool or a feature that the platform lacks. */
function isMoot(context: RuleContext, need: Need): boolean {
  const tool = toolWith(context, need);
  if (!tool) return featureUsesOf(context).some((use) => use.at === need.at && featurePlatformRefusal(context, use));
  return context.request.betas.sight === "body-only"
    ? isRefused(context, tool)
    : platformRefusal(context, tool) !== undefined;
}

function toolWith({ request }: RuleContext, need: Need): BuiltinTool | undefined {
  return request.tools.filter(isBuiltin).find(({ at }) => at === need.at);
}

function reportNeed(context: RuleContext, need: Need, sight: keyof typeof OUTCOMES): void {
  const { request, requests, catalog, report } = context;
  const [name = ""] = need.anyOf;
  const [severity, outcome] = OUTCOMES[sight];
  const wrong = request.betas.sent.find(
    (beta) =>
      beta.written &&
      compatible(beta.when, need.when) &&
      (meets(catalog.intendedBeta(beta.name) ?? "", need, catalog) ||
        (isSameSeries(beta.name, name) && isSpare(beta, requests, catalog))),
  );
  const replaced = request.betas.replaced?.find((beta) => meets(beta.name, need, catalog));
  const others = need.anyOf.length > 1 ? " or a later one" : "";
  const cause = wrong
    ? `, not ${code(wrong.name)}`
    : replaced
      ? ", and this call's own betas replace the ones that have it"
      : "";
  const party = wrong?.written ?? replaced?.written;
  report({
    at: need.at,
    when: need.when,
    severity,
    message: `${code(need.subject)} needs the beta ${code(name)}${others}${cause}. ${outcome}`,
    url: need.url,
    related: party && [{ at: party.at, message: wrong ? "The beta that is sent" : "Replaced, so not sent" }],
    fixes: () => fixesFor(context, need, name, wrong),
  });
}

function fixesFor(context: RuleContext, need: Need, name: string, wrong: Beta | undefined): Fix[] {
  // A version that the model refuses has to go, and the move brings the right beta.
  const tool = toolWith(context, need);
  if (tool && modelRefusal(context, tool)?.severity === "error") return [];
  const additions = context.request.betas.add([name], need.when).map((remedy) => toFix(`Add ${code(name)}`, remedy));
  if (!wrong?.written) return additions;
  const title = `Replace ${code(wrong.name)} with ${code(name)}`;
  return [{ title, changes: [{ op: "replace", target: wrong.written, value: name }], safe: true }, ...additions];
}

function reportMisplaced(
  { request, catalog, report }: RuleContext,
  misplaced: MisplacedBetas,
  thwarted: readonly Need[],
): void {
  const subjects = listOf([...new Set(thwarted.map((need) => need.subject))]);
  // Parameters from elsewhere may reach this call only when their `betas` are empty.
  const isInCall = contains(request.at, misplaced.at.file, misplaced.at.start);
  if (thwarted.length === 0 && !isInCall && !misplaced.isAlwaysFilled) return;
  const isProven = thwarted.length > 0 && request.betas.sight !== "open" && misplaced.certain;
  const outcome = misplaced.breaksCall
    ? ", so the call raises a `TypeError`"
    : isProven
      ? `, so ${subjects} goes without its beta and the request fails`
      : "";
  report({
    at: misplaced.at,
    severity: outcome ? "error" : "warning",
    message: `\`betas\` is not sent as a header here. ${misplaced.reason}${outcome}.`,
    url: catalog.url("beta-headers"),
    related: thwarted.map((need) => ({ at: need.at, message: "Needs the beta" })),
    fixes: misplaced.remedies.map((remedy) => toFix("Move `betas`", remedy)),
  });
}

function toFix(action: string, { how, changes, caveat }: Remedy): Fix {
  return { title: `${action} ${how}`, changes, safe: true, caveat };
}
