import { html } from "../reports/html";
import { bullets, type Page, page } from "../reports/page";
import { budgetSections, rowsTable } from "../reports/tokens";
import { headline } from "../tokens/figures";
import type { McpReview } from "./review";

export function mcpPage({ servers, total }: McpReview): Page {
  const failures = servers.flatMap(({ failure }) => failure ?? []);
  return page(
    "MCP servers",
    html`<h1>${total ? headline(total) : "No server answered"}</h1>
${total && html`<p class="muted">An estimate${total.model && ` for ${total.model.label}`}, of all the servers that answered</p>`}
${bullets(failures, failures.length)}
${total && budgetSections(total)}
${servers.map(
  ({ server, budget, findings }) =>
    budget &&
    html`<h2><code>${server.name}</code>: ${headline(budget)}</h2>
${bullets(findings.map(({ message }) => message))}
${budget.rows.length > 0 && rowsTable(budget)}`,
)}`,
  );
}
