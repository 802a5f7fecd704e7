import type { Catalog } from "../catalog/types";
import { type Fix, isSafe } from "../fixes/fix";
import type { Request } from "../requests/request";
import { ANY_CAUSES, dependsOn } from "../values/causes";
import { isDefault, isSpeculative, isUnproven } from "../values/guard";
import { isAtLeast } from "../values/severity";
import { type Span, spanKey } from "../values/source";
import { RULES } from "./registry";
import { reword } from "./reword";
import type { Finding, Report, Rule } from "./rule";

const PRESUMED = "That holds unless the base URL, which is read at run time, leads to a gateway.";

export interface Outcome {
  readonly findings: readonly Finding[];
  /** Rules that threw. The others' findings stand, but the file must not pass as clean. */
  readonly failures: readonly string[];
}

export function runRules(
  requests: readonly Request[],
  catalog: Catalog,
  today: string,
  rules: readonly Rule[] = RULES,
): Outcome {
  const findings = new Map<string, Finding>();
  const failures = new Set<string>();
  for (const request of requests.filter(({ listedOnly }) => !listedOnly)) {
    const seen = new Map<string, number>();
    for (const rule of rules) {
      if (rule.scope === "request" && !request.exact) continue;
      const report = (reported: Report): void => {
        const finding = toFinding(rule, request, reported);
        if (!finding) return;
        // A constant that several requests share is one mistake, but one place can hold two different ones.
        const place = `${rule.id} ${spanKey(finding.at)}`;
        const said = `${place} ${finding.message}`;
        if (seen.has(said)) return;
        const ordinal = seen.get(place) ?? 0;
        seen.set(said, 0).set(place, ordinal + 1);
        const earlier = findings.get(`${place} ${ordinal}`);
        if (!earlier || !isAtLeast(earlier.severity, finding.severity)) findings.set(`${place} ${ordinal}`, finding);
      };
      try {
        rule.check({ request, requests, catalog, today, report });
      } catch (error) {
        failures.add(`the rule ${rule.id} failed: ${error instanceof Error ? error.message : error}`);
      }
    }
  }
  return { findings: [...findings.values()], failures: [...failures] };
}

function toFinding(rule: Rule, request: Request, reported: Report): Finding | undefined {
  const {
    when = [],
    severity,
    isAboutRow = rule.scope === "entry",
    fixes,
    ...report
  } = reword(reported, reported.severity ?? rule.severity, request);
  // Code that adds or strips keys under a test that we cannot decide may always do so.
  if (rule.isAboutKeys && isUnproven(when)) return undefined;
  // A row of a table may never be picked, so only what is wrong with the row itself counts.
  if (isSpeculative(when) && (!isAboutRow || !isAtLeast(severity, "warning"))) return undefined;
  if (isGuardedByItself(request, report.at)) return undefined;
  const isPresumed = request.isPresumed && request.exact && severity === "error";
  return {
    ...report,
    rule: rule.id,
    request,
    fixes: onDemand(rule, fixes),
    message: isPresumed ? `${report.message} ${PRESUMED}` : report.message,
    severity: severity === "error" && (isDefault(when) || isPresumed) ? "warning" : severity,
  };
}

/** A test of this very value, which we cannot decide, stands before the request. */
function isGuardedByItself({ path }: Request, { file, start, end }: Span): boolean {
  const isPart = ({ at }: { at?: Span }): boolean => at?.file === file && at.start >= start && at.end <= end;
  return path.some(({ role, causes }) => role === "unproven" && causes !== ANY_CAUSES && dependsOn(causes, isPart));
}

function onDemand(rule: Rule, fixes: Report["fixes"]): Finding["fixes"] {
  if (typeof fixes !== "function" && !fixes?.length) return undefined;
  let built: readonly Fix[] | undefined;
  return () => {
    built ??= (typeof fixes === "function" ? fixes() : fixes).map((fix) => ({
      ...fix,
      safe: typeof rule.fix === "object" && isSafe(fix),
    }));
    return built;
  };
}
