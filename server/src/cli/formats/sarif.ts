/** SARIF 2.1.0: https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html */
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import { RULE_SUMMARIES } from "../../config/schema";
import { ruleCard } from "../../features/explain";
import { RULES } from "../../rules/registry";
import type { Severity } from "../../values/severity";
import type { FileFailure } from "../file-failure";
import type { CheckReport } from "./report";

const LEVELS: Readonly<Record<Severity, string>> = {
  error: "error",
  warning: "warning",
  information: "note",
  hint: "note",
};

/** GitHub takes no longer description. */
const MAX_DESCRIPTION_LENGTH = 1024;

export function formatSarif({ findings, failures }: CheckReport): string[] {
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ids.map((id) => descriptorOf(id, findings.find(({ rule, url }) => rule === id && url)?.url));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: { text: messageOf(finding.message).text + (finding.url ? ` [Documentation](${finding.url})` : "") },
    locations: [locationOf(finding)],
    relatedLocations: finding.related.map((other, id) => ({
      id,
      ...locationOf(other),
      message: messageOf(other.message),
    })),
  }));
  const invocation = {
    executionSuccessful: failures.length === 0,
    toolExecutionNotifications: failures.map((failure) => ({
      level: "error",
      message: messageOf(failure.message),
      locations: [locationOf(failure)],
    })),
  };
  const run = {
    tool: { driver: { name: "toolvet", version, rules } },
    invocations: [invocation],
    columnKind: "utf16CodeUnits",
    results,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return [JSON.stringify(log, null, 2)];
}

function descriptorOf(id: string, helpUri: string | undefined): object {
  const rule = RULES.find((one) => one.id === id);
  const summary = RULE_SUMMARIES.get(id) ?? id;
  const description = rule ? `${summary} ${rule.docs.details}` : summary;
  const { text } = messageOf(description);
  return {
    id,
    shortDescription: messageOf(summary),
    fullDescription: text.length > MAX_DESCRIPTION_LENGTH ? messageOf(summary) : { text },
    help: { text, markdown: rule && ruleCard(rule) },
    helpUri,
    defaultConfiguration: rule && { level: LEVELS[rule.severity] },
  };
}

/** Brackets would make a link, and braces a placeholder. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function locationOf({ file, line, column, endLine, endColumn }: FileFailure): object {
  const isOutside = file.startsWith("../") || isAbsolute(file);
  const uri = isOutside ? pathToFileURL(file).href : file.split("/").map(encodeURIComponent).join("/");
  const region = line && { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
