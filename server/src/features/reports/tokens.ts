import type { Budget, BudgetRow } from "../tokens";
import { ALTERNATIVES, approximately, figureOf, headline, largestRows, remarksOn, totalsOf } from "../tokens/figures";
import { type Html, html } from "./html";
import { bullets, type Page, page } from "./page";

const MAX_ROWS = 200;
const MAX_TEXT_LENGTH = 240;

export function tokensPage(budget: Budget, place: string): Page {
  return page(
    `Tool tokens: ${place}`,
    html`<h1>${headline(budget)}</h1>
<p class="muted">An estimate${budget.model && ` for ${budget.model.label}`} · ${place}</p>
${budgetSections(budget)}
<h2>By tool, largest first</h2>
${rowsTable(budget)}`,
  );
}

/** The totals, and what they leave out. */
export function budgetSections(budget: Budget): Html {
  const { prompt, unseen } = budget;
  const totals = totalsOf(budget);
  const mostInTotal = Math.max(...totals.map(({ tokens }) => tokens));
  return html`<h2>In the context before the first word</h2>
<table>${totals.map(
    ({ label, tokens, remark }) => html`
<tr><th scope="row" class="name">${label}${remark && html` <span class="muted">(${remark})</span>`}</th>
<td class="figure">${approximately(tokens)}</td><td>${bar(tokens, 0, mostInTotal)}</td></tr>`,
  )}
</table>
${prompt > 0 && html`<p class="muted">This includes ${prompt} tokens of system prompt that any tool brings.</p>`}
${unseen.length > 0 && html`<h2>What could not be seen</h2>${bullets(unseen, unseen.length)}`}`;
}

export function rowsTable(budget: Budget): Html {
  const { counted, alternatives, rest } = largestRows(budget, MAX_ROWS);
  const mostInRow = Math.max(...[...counted, ...alternatives].map(({ loaded, deferred }) => loaded + deferred));
  return html`<table>
<thead><tr><th class="name">Tool</th><th class="figure">Tokens</th>
<th>${["loaded", "deferred"].map((kind) => html`<span class="legend"><span class="key ${kind}"></span>${kind}</span> `)}</th></tr></thead>
<tbody>${counted.map((row) => toolRow(row, mostInRow))}
${alternatives.length > 0 && html`<tr><th colspan="3" scope="colgroup"><h2>${ALTERNATIVES}</h2></th></tr>`}
${alternatives.map((row) => toolRow(row, mostInRow))}</tbody>
</table>
${rest && html`<p class="muted">${rest}</p>`}`;
}

function toolRow(row: BudgetRow, largest: number): Html {
  const remarks = remarksOn(row).join("; ");
  return html`
<tr><th scope="row"><code>${shortened(row.name)}</code>${remarks && html` <span class="muted">(${remarks})</span>`}
${row.description && html`<div class="description">${shortened(row.description)}</div>`}</th>
<td class="figure">${figureOf(row)}</td><td>${bar(row.loaded, row.deferred, largest)}</td></tr>`;
}

function bar(loaded: number, deferred: number, largest: number): Html {
  const segment = (kind: string, tokens: number): Html | false =>
    tokens > 0 && html`<span class="${kind}" style="width:${((tokens / largest) * 100).toFixed(1)}%"></span>`;
  return html`<div class="bar" aria-hidden="true">${segment("loaded", loaded)}${segment("deferred", deferred)}</div>`;
}

/** Never cuts a surrogate pair in two. */
function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH).replace(/\p{Cs}$/u, "")}…` : text;
}
