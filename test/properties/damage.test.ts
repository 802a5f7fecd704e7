import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FixWriter } from "../../server/src/analysis/edits/writer";
import { builtinCatalog } from "../../server/src/catalog";
import { planMigration } from "../../server/src/features/migration";
import { outermost } from "../../server/src/values/source";
import { projectOf } from "../support/project";

const CASES = new URL("../cases/", import.meta.url);
const fixtures = readdirSync(CASES, { recursive: true, encoding: "utf8" })
  .filter((name) => /(?:bad|good)\.\w+$/.test(name))
  .sort()
  .map((name) => ({
    name,
    path: `/app/main.${name.split(".").at(-1)}`,
    text: readFileSync(new URL(name, CASES), "utf8"),
  }));

const [target] = builtinCatalog.models;

/** What went wrong in analysing a text, which is nothing however broken the text is. */
function faultsOf(path, text, { migrates }) {
  const project = projectOf({ [path]: text });
  const analysis = project.analyze(path);
  const { findings, syntaxErrors, failures } = analysis;
  const spans = [
    ...syntaxErrors,
    ...findings.flatMap(({ at, related = [], fixes }) => [
      at,
      ...related.map((party) => party.at),
      ...(fixes?.() ?? []).flatMap((fix) => new FixWriter(project, analysis).plan(fix)?.edits ?? []),
    ]),
  ].map((span) => ({ at: outermost(span), within: text }));
  if (migrates) {
    const plan = planMigration(project, [path], { target });
    const within = plan.project.document(path).text;
    spans.push(...[...plan.todos, ...plan.unseen].map(({ at }) => ({ at, within })));
  }
  const strays = spans.filter(
    ({ at: { file, start, end }, within }) =>
      !(file.text === within && start >= 0 && start <= end && end <= within.length),
  );
  return [...failures, ...strays.map(({ at }) => `stray range ${at.start}-${at.end}`)];
}

test("there are fixtures to damage", () => {
  expect(fixtures.length).toBeGreaterThan(50);
});

test.each(fixtures)("$name can be cut at every offset", ({ path, text }) => {
  for (let length = 0; length <= text.length; length++) {
    const cut = text.slice(0, length);
    const faults = faultsOf(path, cut, { migrates: length % 100 === 0 });
    if (faults.length > 0) expect(faults, cut).toEqual([]);
  }
});

const SCRAPS = [
  ..."\"'`{}[](),:=\\#$.\n\r\t\0",
  "...",
  "**",
  "//",
  "/*",
  "null",
  "\u{1F600}",
  "\uD800",
  "\uFEFF",
  "\uFFFC",
];

test("a fixture can be mutated anywhere", () => {
  const mutation = fc.record({
    at: fc.nat(9999),
    removed: fc.nat(12),
    added: fc.oneof(fc.constantFrom("", ...SCRAPS), fc.nat(9999)),
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...fixtures),
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
      ({ path, text }, mutations) => {
        const mutated = mutations.reduce((current, { at, removed, added }) => {
          const start = at % current.length;
          // A number stands for a stretch of the text itself.
          const inserted = typeof added === "number" ? text.slice(added % text.length).slice(0, 30) : added;
          return current.slice(0, start) + inserted + current.slice(start + removed);
        }, text);
        expect(faultsOf(path, mutated, { migrates: true }), mutated).toEqual([]);
      },
    ),
    { seed: 20261225, numRuns: 600 },
  );
});
