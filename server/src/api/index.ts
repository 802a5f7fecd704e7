import { builtinCatalog } from "../catalog";
import { buildRequest } from "../requests/build";
import type { Environment } from "../requests/request";
import { runRules } from "../rules/run";
import { formatPath, stepsTo } from "../values/from-data";
import { outermost } from "../values/source";
import { draftsOf, envelopeOf } from "./exchange";
import type { RequestFinding, RequestToCheck } from "./types.js";

export type { RequestFinding, RequestHeaders, RequestToCheck } from "./types.js";

const environment: Environment = { catalog: builtinCatalog, declaredAt: () => ({ models: [], betas: [] }) };

/**
 * Checks a request as it is about to be sent. A call to another endpoint than Messages gives no findings.
 * Throws where the request cannot be checked: broken JSON, a cycle, nesting past the limit, or a rule that fails.
 */
export function checkRequest(request: RequestToCheck): RequestFinding[] {
  const envelope = envelopeOf(request);
  const requests = draftsOf(envelope, environment).map((draft) => buildRequest(draft, environment));
  const today = request.today ?? new Date().toISOString().slice(0, 10);
  const { findings, failures } = runRules(requests, builtinCatalog, today);
  if (failures.length > 0) throw new Error(`Toolvet could not check the request: ${failures.join("; ")}`);
  return findings
    .toSorted((one, other) => outermost(one.at).start - outermost(other.at).start)
    .map(({ rule, severity, message, at, url }) => {
      const steps = stepsTo(at, envelope);
      return { rule, severity, message, path: formatPath(steps[0] === "body" ? steps.slice(1) : steps), url };
    });
}
