import { unseenTools } from "../requests/sight";
import type { ServerCoverage } from "./mcp";
import type { Coverage } from "./run";
import { counted, printable } from "./terminal";

/** Says how much was understood, so that silence is not taken for a clean bill. */
export function coverageLines(coverage: Coverage & ServerCoverage): string[] {
  const { files, requests, modelsUnknown, whyModelsUnknown, tools, skipped, skippedFolders, failures, servers } =
    coverage;
  const aboutTools = unseenTools(coverage) ?? (requests === 0 && tools > 0 && `read ${counted(tools, "tool")}`);
  const left = [
    skipped > 0 && counted(skipped, "file"),
    skippedFolders > 0 && counted(skippedFolders, "folder"),
  ].filter(Boolean);
  return [
    ...(servers ?? []).map(({ name, tools }) => `The server ${printable(name)} lists ${counted(tools, "tool")}.`),
    (files > 0 || !servers) &&
      `Read ${counted(files, "file")} and saw ${requests === 0 ? "no request" : counted(requests, "request")} to Claude.`,
    aboutTools && sentence(aboutTools),
    modelsUnknown > 0 &&
      `The model of ${counted(modelsUnknown, "request")} is unknown. ${sentence(whyModelsUnknown.join(", or "))} Name it with --model to check the tools against it.`,
    left.length > 0 && `Skipped ${left.join(" and ")} (tests, and vendored, generated or ignored code).`,
    failures > 0 && `The run is incomplete: ${counted(failures, "failure")}.`,
  ].filter((line) => line !== false);
}

function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
