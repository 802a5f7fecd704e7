import { Command, Option } from "commander";
import { isAtLeast, type Severity } from "../../values/severity";
import { Baseline, writeBaseline } from "../baseline";
import { printChanges, writeChanges } from "../changes";
import { collectFindings } from "../checking";
import { type ExitStatus, UsageError } from "../exit";
import type { PlacedFinding } from "../findings";
import { type FixPlan, planFixes } from "../fixing";
import { formatGithub } from "../formats/github";
import { formatJson } from "../formats/json";
import type { Format } from "../formats/report";
import { formatSarif } from "../formats/sarif";
import { formatText } from "../formats/text";
import { mcpOption, pathsBesideMcp, reviewMcp, serverCoverage, serverFindings } from "../mcp";
import { baselineOption, failOnOption, formatOption, type InputOptions, wholeNumber, withInput } from "../options";
import { Run } from "../run";
import { STDIN } from "../stdin";
import { counted, print, printAside } from "../terminal";

const FORMATS = { text: formatText, json: formatJson, github: formatGithub, sarif: formatSarif } satisfies Record<
  string,
  Format
>;

interface CheckOptions extends InputOptions {
  readonly format: keyof typeof FORMATS;
  readonly failOn: Severity;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly threads?: number;
  readonly mcp?: string;
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

export function checkCommand(): Command {
  return withInput(new Command("check").description("report mistakes in tool declarations"))
    .addOption(formatOption(...Object.keys(FORMATS)))
    .addOption(failOnOption("error"))
    .option("--fix", "apply the safe fixes")
    .option("--unsafe-fixes", "like --fix, with the fixes that need other changes in your program too")
    .addOption(new Option("--diff", "print the fixes as a diff, and change nothing").conflicts("format"))
    .option("--threads <count>", "by default, one for each core that there is work for", wholeNumber)
    .addOption(mcpOption().conflicts(["fix", "unsafeFixes", "diff"]))
    .addOption(baselineOption().conflicts("diff"))
    .addOption(
      new Option("--write-baseline <file>", "record today's findings as known").conflicts(["baseline", "diff"]),
    )
    .action(async (paths: string[], options: CheckOptions, command: Command) => {
      process.exitCode = await check(pathsBesideMcp(paths, command), options);
    });
}

async function check(paths: readonly string[], options: CheckOptions): Promise<ExitStatus> {
  const { format, failOn, threads, unsafeFixes: unsafe = false } = options;
  const isFixing = options.fix || unsafe || options.diff;
  if (isFixing && paths.includes(STDIN)) throw new UsageError("Fixes need files, and cannot be applied to stdin.");
  const known = options.baseline === undefined ? undefined : Baseline.read(options.baseline);
  const run = await Run.start(paths, options);
  const plan = isFixing ? planFixes(run, { unsafe, failOn }) : undefined;
  if (plan && options.diff) return showPlan(run, plan);

  const filesFixed = writeChanges(run, plan?.changes ?? []);
  const review = await reviewMcp(options.mcp, run);
  const inFiles = await collectFindings(run, { withFixes: format === "text" || format === "json", threads });
  const all = [...inFiles, ...serverFindings(review)];
  const baseline = options.writeBaseline === undefined ? known : record(options.writeBaseline, all, run);
  const { fresh: findings, ...baselineCounts } = baseline?.compare(all, run.files) ?? { fresh: all };
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const summary = {
    errors: count("error"),
    warnings: count("warning"),
    information: count("information"),
    hints: count("hint"),
    ...run.coverage,
    ...serverCoverage(review),
    filesFixed,
    ...baselineCounts,
  };
  print(FORMATS[format]({ findings, failures: run.failures, summary }));
  return run.finish(findings.some(({ severity }) => isAtLeast(severity, failOn)));
}

/** An incomplete run records nothing, since the findings that it missed would count as new later. */
function record(path: string, findings: readonly PlacedFinding[], run: Run): Baseline | undefined {
  if (run.failures.length > 0) {
    printAside(`${path} was not written, since the run is incomplete.`);
    return undefined;
  }
  writeBaseline(path, findings);
  printAside(`Wrote ${counted(findings.length, "finding")} to ${path}.`);
  return Baseline.read(path);
}

function showPlan(run: Run, { changes, hadFindings }: FixPlan): ExitStatus {
  const printed = printChanges(run, changes);
  if (printed > 0) printAside(`${counted(printed, "file")} would change.`);
  else
    printAside(
      hadFindings ? "No fix applies, but findings remain. Run without --diff to see them." : "Nothing to fix.",
    );
  return run.finish(printed > 0 || hadFindings);
}
