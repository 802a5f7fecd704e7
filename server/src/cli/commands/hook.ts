import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { Command } from "commander";
import { isChecked } from "../../syntax/languages";
import { isAtLeast, type Severity } from "../../values/severity";
import { Baseline } from "../baseline";
import { collectFindings } from "../checking";
import { EXIT, UsageError } from "../exit";
import { findingLines } from "../formats/text";
import { baselineOption, failOnOption } from "../options";
import { Run } from "../run";
import { printAside } from "../terminal";

/** The one status on which Claude Code shows a hook's stderr to the agent: https://code.claude.com/docs/en/hooks */
const TELL_THE_AGENT = 2;

interface HookOptions {
  readonly failOn: Severity;
  readonly baseline?: string;
}

interface EditEvent {
  readonly cwd?: unknown;
  readonly tool_input?: { readonly file_path?: unknown; readonly notebook_path?: unknown };
}

export function hookCommand(): Command {
  return new Command("hook")
    .description("check the file that a coding agent has edited, as a PostToolUse hook of Claude Code")
    .addOption(failOnOption("warning"))
    .addOption(baselineOption())
    .action(async (options: HookOptions) => {
      process.exitCode = await hook(options);
    });
}

async function hook({ failOn, baseline }: HookOptions): Promise<number> {
  const path = await editedPath();
  if (!path || !isChecked(path)) return EXIT.clean;
  const run = await Run.start([path], {});
  const all = await collectFindings(run, { withFixes: true });
  const fresh = baseline === undefined ? all : Baseline.read(baseline).compare(all, run.files).fresh;
  const findings = fresh.filter(({ severity }) => isAtLeast(severity, failOn));
  for (const line of findings.flatMap(findingLines)) printAside(line);
  if (findings.length > 0)
    printAside("These versions may be newer than you know. `toolvet explain NAME` has the facts on a tool or model.");
  return run.finish(findings.length > 0) === EXIT.clean ? EXIT.clean : TELL_THE_AGENT;
}

async function editedPath(): Promise<string | undefined> {
  const event = (await json(process.stdin).catch(() => {
    throw new UsageError("`hook` expects the agent's event, as JSON on stdin.");
  })) as EditEvent | null;
  const path = event?.tool_input?.file_path ?? event?.tool_input?.notebook_path;
  return typeof path === "string" ? resolve(typeof event?.cwd === "string" ? event.cwd : ".", path) : undefined;
}
