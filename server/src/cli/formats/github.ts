/** Workflow commands: https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands */
import type { Severity } from "../../values/severity";
import type { FileFailure } from "../file-failure";
import { printable } from "../terminal";
import type { CheckReport } from "./report";
import { summaryLines } from "./text";

const COMMANDS: Readonly<Record<Severity, string>> = {
  error: "error",
  warning: "warning",
  information: "notice",
  hint: "notice",
};

export function formatGithub({ findings, failures, summary }: CheckReport): string[] {
  return [
    ...failures.map((failure) => annotation("error", "toolvet", failure, [failure.message])),
    ...findings.map((finding) =>
      annotation(COMMANDS[finding.severity], `toolvet ${finding.rule}`, finding, [finding.message, finding.url]),
    ),
    ...summaryLines(summary),
  ];
}

function annotation(
  command: string,
  title: string,
  place: FileFailure,
  lines: readonly (string | undefined)[],
): string {
  const { file, line, endLine, column, endColumn } = place;
  // GitHub drops an annotation that has columns and spans several lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${String(value).replace(/[%:,\p{Cc}]/gu, encodeURIComponent)}`);
  const message = lines.flatMap((text) => (text ? printable(text).replaceAll("%", "%25") : []));
  return `::${command} ${properties.join(",")}::${message.join("%0A")}`;
}
