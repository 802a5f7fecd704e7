/** Compares what Toolvet says of a program with what its runs send. */
import { checkRequest } from "../../server/src/api";
import { outermost } from "../../server/src/values/source";
import { projectOf, TODAY } from "../support/project";
import { generate, type Program } from "./generate";
import type { Language } from "./languages";
import type { Run } from "./stubs/recording";

export interface Verdict {
  readonly program: Program;
  /** Errors and warnings whose rule no recorded request breaks. */
  readonly falseAlarms: readonly string[];
  /** The rules that some recorded request breaks, and those of them that Toolvet reported. */
  readonly mistakes: readonly string[];
  readonly caught: readonly string[];
  /** Toolvet could not read the program, or the program itself is broken. */
  readonly failures: readonly string[];
}

/** How programs end on purpose. */
const INTENDED_END = /: (aborted|exit 1)$/;
const BATCH = 500;

export async function judgePrograms(language: Language, firstSeed: number, count: number): Promise<Verdict[]> {
  const verdicts = [];
  for (let done = 0; done < count; done += BATCH) {
    const length = Math.min(BATCH, count - done);
    const programs = Array.from({ length }, (_, index) => generate(language, firstSeed + done + index));
    const runs = await language.run(programs.map(({ job }) => job));
    verdicts.push(...programs.map((program, index) => judge(program, runs[index])));
  }
  return verdicts;
}

export function judge(program: Program, runs: readonly Run[]): Verdict {
  const requests = runs.flatMap((run) => run.requests);
  const mistakes = [...new Set(requests.flatMap(rulesBrokenBy))];
  const { findings, failures } = analyseFiles(program.files);
  const alarms = findings.filter(isAlarm);
  const errors = runs.flatMap(({ error }) => (error && !INTENDED_END.test(error) ? [`A run threw ${error}`] : []));
  return {
    program,
    falseAlarms: alarms
      .filter(({ rule }) => !mistakes.includes(rule))
      .map(({ place, severity, rule, message }) => `${place} ${severity} ${rule}: ${message}`),
    mistakes,
    caught: mistakes.filter((mistake) => alarms.some(({ rule }) => rule === mistake)),
    failures: [...failures, ...new Set(errors), ...(requests.length === 0 ? ["No run sent a request."] : [])],
  };
}

export function shareCaught(verdicts: readonly Verdict[]) {
  const caught = verdicts.flatMap((verdict) => verdict.caught).length;
  const mistakes = verdicts.flatMap((verdict) => verdict.mistakes).length;
  return { caught, mistakes, share: mistakes === 0 ? 1 : caught / mistakes };
}

export function isAlarm({ severity }) {
  return severity === "error" || severity === "warning";
}

/** Checks each file of a project. A finding's `place` is its file and line. */
export function analyseFiles(files: Record<string, string>) {
  const project = projectOf(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/app/${name}`, text])));
  const analyses = Object.keys(files).map((name) => project.analyze(`/app/${name}`));
  const placeOf = (span) => {
    const { file, start } = outermost(span);
    return `${file.path.replace("/app/", "")}:${file.text.slice(0, start).split("\n").length}`;
  };
  return {
    findings: analyses
      .flatMap(({ findings }) => findings)
      .map(({ at, rule, severity, message }) => ({ place: placeOf(at), rule, severity, message })),
    failures: analyses.flatMap(({ failures, syntaxErrors }) => [
      ...failures,
      ...syntaxErrors.map((at) => `${placeOf(at)} does not parse`),
    ]),
  };
}

/** Programs send the same few requests over and over. */
const brokenRules = new Map<string, string[]>();

function rulesBrokenBy(request) {
  const key = JSON.stringify(request);
  if (!brokenRules.has(key)) {
    const alarms = checkRequest({ ...request, today: TODAY }).filter(isAlarm);
    brokenRules.set(
      key,
      alarms.map(({ rule }) => rule),
    );
  }
  return brokenRules.get(key);
}
