import type { ServerCoverage } from "./mcp";
import type { Coverage } from "./run";
import { counted, printable } from "./terminal";

/** Says how much was understood, so that silence is not taken for a clean bill. */
export function coverageLines({
  files,
  requests,
  modelsUnknown,
  skipped,
  skippedFolders,
  failures,
  servers,
}: Coverage & ServerCoverage): string[] {
  const left = [
    skipped > 0 && counted(skipped, "file"),
    skippedFolders > 0 && counted(skippedFolders, "folder"),
  ].filter(Boolean);
  return [
    ...(servers ?? []).map(({ name, tools }) => `The server ${printable(name)} lists ${counted(tools, "tool")}.`),
    (files > 0 || !servers) &&
      `Read ${counted(files, "file")} and saw ${requests === 0 ? "no request" : counted(requests, "request")} to Claude.`,
    modelsUnknown > 0 &&
      `The model of ${counted(modelsUnknown, "request")} is unknown. Name it with --model to check the tools against it.`,
    left.length > 0 && `Skipped ${left.join(" and ")} (tests, and vendored, generated or ignored code).`,
    failures > 0 && `The run is incomplete: ${counted(failures, "failure")}.`,
  ].filter((line) => line !== false);
}
