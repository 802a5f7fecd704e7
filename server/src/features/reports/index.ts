/** The pages behind the code lenses. */
import type { Analysis } from "../../analysis/analyze";
import { outermost, type Span } from "../../values/source";
import { type Call, callsOf, covers } from "../calls";
import { compatibilityOf } from "../compatibility";
import type { Lens } from "../lenses";
import { budgetOfCall } from "../tokens";
import { modelsPage } from "./models";
import type { Page } from "./page";
import { tokensPage } from "./tokens";

/** The report on the call whose lens is at `offset`, or else on the innermost call around it. */
export function reportAt(analysis: Analysis, kind: Lens["kind"], offset: number): Page | undefined {
  const calls = callsOf(analysis);
  const innermost = (spansOf: (call: Call) => readonly Span[]): Call | undefined =>
    calls
      .flatMap((call) => spansOf(call).flatMap((span) => (covers(span, analysis.source, offset) ? { call, span } : [])))
      .sort((one, other) => lengthOf(one.span) - lengthOf(other.span))[0]?.call;
  const call = innermost(({ at }) => [at]) ?? innermost(({ requests }) => requests.map(({ at }) => at));
  if (!call) return undefined;
  const place = placeOf(call.at, analysis);
  if (kind === "models") return modelsPage(compatibilityOf(analysis, call.requests), place, analysis.catalog.date);
  const budget = budgetOfCall(analysis, call);
  return budget && tokensPage(budget, place);
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}

/** A notebook's line numbers start anew in each cell, so it gets none. */
function placeOf(span: Span, { document }: Analysis): string {
  const name = document.path.split("/").at(-1) ?? "";
  const { file, start } = outermost(span);
  return document.language === "notebook" ? name : `${name}, line ${file.text.slice(0, start).split("\n").length}`;
}
