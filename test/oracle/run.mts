// The oracle's long mode: npm run oracle -- --count 5000 [--seed N] [--language js|py] [--out FOLDER] [--misses]
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { judgePrograms, shareCaught, type Verdict } from "./judge";
import { LANGUAGES } from "./languages";

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    language: { type: "string" },
    out: { type: "string" },
    misses: { type: "boolean" },
  },
});
const [count, seed] = [Number(values.count), Number(values.seed)];
const names = values.language ? [values.language] : Object.keys(LANGUAGES);
if (!(Number.isInteger(count) && count > 0 && Number.isInteger(seed) && names.every((name) => name in LANGUAGES))) {
  console.error("--count and --seed take whole numbers, and --language takes js or py.");
  process.exit(2);
}
const out = values.out ?? mkdtempSync(path.join(tmpdir(), "toolvet-oracle-"));

for (const name of names) {
  const verdicts = await judgePrograms(LANGUAGES[name], seed, count);
  const failed = report(name, "Failures", verdicts, ({ failures }) => failures);
  const flagged = report(name, "False alarms", verdicts, ({ falseAlarms }) => falseAlarms);
  if (values.misses) {
    const faulty = verdicts.filter(({ mistakes }) => mistakes.length > 0);
    report(name, "Misses", faulty, ({ mistakes, caught }) => mistakes.filter((rule) => !caught.includes(rule)));
  }
  const { caught, mistakes, share } = shareCaught(verdicts);
  const correct = verdicts.filter((verdict) => verdict.mistakes.length === 0).length;
  console.log(
    `${name}: ${count} programs (${correct} correct), ${flagged} with a false alarm, ${failed} failed. ` +
      `Caught ${caught} of ${mistakes} mistakes (${(100 * share).toFixed(1)}%).\n`,
  );
  if (flagged + failed > 0) process.exitCode = 1;
}

/** Groups the programs that have such problems by the construct most to blame, and shows the shortest of each group. */
function report(
  language: string,
  title: string,
  verdicts: Verdict[],
  problemsOf: (verdict: Verdict) => readonly string[],
) {
  const lengthOf = ({ program }) => Object.values(program.files).join("").length;
  const affected = verdicts.filter((verdict) => problemsOf(verdict).length > 0);
  const uses = Object.fromEntries(byConstruct(verdicts).map(([construct, group]) => [construct, group.length]));
  // The added uses keep a rare construct from taking the blame by chance.
  const blame = ([construct, group]) => group.length / (uses[construct] + 5);
  if (affected.length > 0) console.log(`${title} in ${language}, by construct:`);
  let left = affected.toSorted((one, other) => lengthOf(one) - lengthOf(other));
  while (left.length > 0) {
    const [construct, group] = byConstruct(left).reduce((one, other) => (blame(other) > blame(one) ? other : one));
    const [shortest] = group.map((verdict) => save(language, verdict, problemsOf(verdict)));
    console.log(
      `  ${group.length} of ${uses[construct]}, ${construct}: ${shortest}/${problemsOf(group[0])[0].slice(0, 70)}`,
    );
    left = left.filter((verdict) => !group.includes(verdict));
  }
  return affected.length;
}

function byConstruct(verdicts: Verdict[]) {
  const groups = new Map<string, Verdict[]>();
  for (const verdict of verdicts) {
    for (const construct of verdict.program.constructs) {
      if (!groups.has(construct)) groups.set(construct, []);
      groups.get(construct).push(verdict);
    }
  }
  return [...groups];
}

function save(language: string, { program }: Verdict, problems: readonly string[]): string {
  const folder = path.join(out, `${language}-${program.seed}`);
  mkdirSync(folder, { recursive: true });
  const notes = [...problems, "", ...program.constructs, ""].join("\n");
  for (const [name, text] of Object.entries({ ...program.files, "notes.txt": notes })) {
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}
