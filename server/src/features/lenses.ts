import type { Analysis } from "../analysis/analyze";
import { sightingsOf, sightOf, unseenTools } from "../requests/sight";
import type { Span } from "../values/source";
import { callsOf } from "./calls";
import { compatibilityOf, summaryOf } from "./compatibility";
import { budgetOfCall } from "./tokens";
import { headline } from "./tokens/figures";

export interface Lens {
  /** In the document, or in a text embedded in it. `reportAt` finds the call again from its start. */
  readonly at: Span;
  readonly title: string;
  readonly kind: "models" | "tokens";
}

/** Both lenses for each call with a tool in sight. A tool outside any list has no budget, and gets only the first. */
export function lensesOf(analysis: Analysis): Lens[] {
  return callsOf(analysis).flatMap((call): Lens[] => {
    const { at, requests } = call;
    const sight = sightOf(sightingsOf(requests));
    const unseen = unseenTools(sight);
    if (requests.every(({ tools }) => tools.length === 0))
      return unseen ? [{ at, kind: "tokens", title: `Nothing counted: ${unseen}` }] : [];
    const [why] = sight.whyModelsUnknown;
    const title = summaryOf(compatibilityOf(analysis, requests)) + (why ? ` · model unknown: ${why}` : "");
    const models: Lens = { at, kind: "models", title };
    const budget = budgetOfCall(analysis, call);
    if (!budget) return [models];
    const proviso = unseen ?? (budget.partial && "some tools not counted");
    return [models, { at, kind: "tokens", title: headline(budget) + (proviso ? ` (${proviso})` : "") }];
  });
}
