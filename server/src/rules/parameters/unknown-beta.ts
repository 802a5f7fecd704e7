import { GUESS_CAVEAT } from "../../fixes/fix";
import { useText } from "../../fixes/plain";
import { isMet, meets, needsOf } from "../../requests/beta-needs";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";

export const unknownBeta: Rule = {
  id: "unknown-beta",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A beta's name is misspelt.",
    details:
      "The API refuses a beta that does not exist. Only a near miss of a known name with the same date is reported, since not every beta is public.",
    bad: example([], { betas: ["context-managment-2025-06-27"] }),
    good: example([], { betas: ["context-management-2025-06-27"] }),
  },
  check({ request, catalog, report }) {
    for (const { name, written, when } of request.betas.sent) {
      const meant = written && catalog.intendedBeta(name);
      if (!meant) continue;
      // `missing-beta` has a slip in a beta that the request is shown to need.
      const isMissed = needsOf(request, catalog).some(
        (need) => meets(meant, need, catalog) && !isMet(request, need, catalog),
      );
      if (isMissed && request.betas.sight !== "open") continue;
      report({
        at: written.at,
        when,
        message: `There is no beta ${code(name)}, so ${refusal()}. Did you mean ${code(meant)}?`,
        url: catalog.url("beta-headers"),
        fixes: [useText(written, meant, GUESS_CAVEAT)],
      });
    }
  },
};
