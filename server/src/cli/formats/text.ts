import { isAtLeast, type Severity } from "../../values/severity";
import type { PlacedFinding } from "../findings";
import { formatPlace } from "../places";
import { coverageLines } from "../summary";
import { counted, paint, printable, type Style, widthOf } from "../terminal";
import type { CheckReport, Summary } from "./report";

const STYLES: Readonly<Record<Severity, Style>> = {
  error: "red",
  warning: "yellow",
  information: "blue",
  hint: "cyan",
};

export function formatText({ findings, summary }: CheckReport): string[] {
  return [...findings.flatMap(findingLines), ...summaryLines(summary)];
}

export function summaryLines(summary: Summary): string[] {
  return [
    ...(summary.filesFixed > 0 ? [`Fixed ${counted(summary.filesFixed, "file")}.`] : []),
    paint("bold", verdict(summary)),
    ...baselineLines(summary),
    ...coverageLines(summary),
  ];
}

function baselineLines({ baselined, baselineUnused }: Summary): string[] {
  return [
    ...(baselined ? [`The baseline covers ${counted(baselined, "finding")}.`] : []),
    ...(baselineUnused ? [`${counted(baselineUnused, "finding")} of the baseline can go. Write it again.`] : []),
  ];
}

function verdict(summary: Summary): string {
  const { errors, warnings, information, hints, requests, toolsRead, failures, baselined, servers } = summary;
  const counts = Object.entries({ error: errors, warning: warnings, note: information, hint: hints })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun));
  if (counts.length > 0) return `Found ${counts.join(", ")}.`;
  if (failures > 0) return "Nothing to report in what could be checked.";
  if (baselined) return "No new problems.";
  return requests + toolsRead > 0 || servers?.some(({ tools }) => tools > 0)
    ? "No problems found."
    : "Nothing to report.";
}

export function findingLines(finding: PlacedFinding): string[] {
  const { severity, rule, line, excerpt, related, url } = finding;
  const style = STYLES[severity];
  const margin = " ".repeat(String(line).length);
  const carets = "^".repeat(Math.max(widthOf(excerpt.marked), 1));
  const notes = [...related.map((other) => `${formatPlace(other)}: ${other.message}`), fixNote(finding), url];
  return [
    `${paint("bold", printable(formatPlace(finding)))}: ${paint(style, `${severity} ${rule}`)}: ${printable(finding.message)}`,
    `  ${paint("dim", `${line} |`)} ${excerpt.before}${excerpt.marked}${excerpt.after}`,
    `  ${paint("dim", `${margin} |`)} ${" ".repeat(widthOf(excerpt.before))}${paint(style, carets)}`,
    ...notes.flatMap((note) => (note ? `  ${paint("dim", `${margin} =`)} ${printable(note)}` : [])),
    "",
  ];
}

function fixNote({ fix, severity }: PlacedFinding): string | undefined {
  if (!fix) return undefined;
  if (fix.safe) return `Fix with --fix: ${fix.title}.`;
  return `Fix ${isAtLeast(severity, "warning") ? "with --unsafe-fixes" : "in the editor"}: ${fix.title}. ${fix.caveat ?? ""}`.trimEnd();
}
