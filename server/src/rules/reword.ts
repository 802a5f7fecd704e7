/** Rules speak of a request in JSON. This puts a report in the terms of the code that the user wrote. */
import type { Fix } from "../fixes/fix";
import type { Audience, Request } from "../requests/request";
import { type Derivation, derivationOf } from "../values/derivation";
import { isAtLeast, type Severity } from "../values/severity";
import type { Report } from "./rule";

const PROVISOS: Readonly<Record<Audience, string>> = {
  "mcp-clients": "This holds for any MCP client that gives the tool to Claude unchanged.",
  claude: "This holds for any request that sends the tool unchanged.",
  "any-model": "This holds if the tool is sent to Claude unchanged.",
};

export function reword(
  { advice, isLibraryFault, ...report }: Report,
  severity: Severity,
  { audience }: Request,
): Report & { readonly severity: Severity } {
  const derivation = derivationOf(report.at);
  const isUnsentAlarm = audience !== undefined && isAtLeast(severity, "warning");
  const proviso = isUnsentAlarm && !isLibraryFault ? PROVISOS[audience] : undefined;
  return {
    ...report,
    message: [derivation?.says, report.message, derivation?.advice ?? advice, proviso].filter(Boolean).join(" "),
    severity: isUnsentAlarm ? "warning" : severity,
    fixes: derivation ? () => withLibraryFixes(derivation, report.fixes) : report.fixes,
  };
}

function withLibraryFixes({ fixes = [] }: Derivation, own: Report["fixes"] = []): Fix[] {
  const caveat = "Claude is then shown another schema, so check what the handler relies on.";
  return [...fixes.map((fix) => ({ caveat, ...fix })), ...(typeof own === "function" ? own() : own)];
}
