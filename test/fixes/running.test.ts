/** Programs are run before and after `--fix`. `TOOLVET_PROGRAMS` sets how many, for a longer search. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { fixAll } from "../../server/src/analysis/fixes";
import { checkRequest } from "../../server/src/api";
import { runJavaScript } from "../oracle/stubs/javascript";
import { runPython } from "../oracle/stubs/python";
import { projectOf } from "../support/project";
import { describeWithPython } from "../support/python";
import { LANGUAGES, plans, render } from "./programs";

const SAMPLE = { seed: 20261226, numRuns: Number(process.env.TOOLVET_PROGRAMS ?? 80) };

const errorsIn = (requests) => requests.flatMap(checkRequest).filter(({ severity }) => severity === "error").length;

async function expectHarmless(language, run) {
  const path = `/app/${language.main}`;
  const programs = fc.sample(plans, SAMPLE).map((plan) => {
    const before = render(plan, language);
    return { before, after: fixAll(projectOf({ [path]: before }), path, { unsafe: false }).document(path).text };
  });
  const changed = programs.filter(({ before, after }) => before !== after);
  const runs = await run(
    changed.flatMap(({ before, after }) => [before, after]).map((text) => ({ files: { [language.main]: text } })),
  );
  let [errorsBefore, errorsAfter] = [0, 0];
  for (const [index, texts] of changed.entries()) {
    const [[before], [after]] = runs.slice(2 * index, 2 * index + 2);
    const shown = `${texts.before}\nbecame\n${texts.after}`;
    expect([before.error ?? null, after.error ?? null], shown).toEqual([null, null]);
    expect(after.output, shown).toBe(before.output);
    expect(after.requests, shown).toHaveLength(before.requests.length);
    for (const [turn, request] of before.requests.entries())
      if (checkRequest(request).length === 0) expect(after.requests[turn], shown).toEqual(request);
    errorsBefore += errorsIn(before.requests);
    errorsAfter += errorsIn(after.requests);
  }
  // Fixing nothing would be harmless too.
  expect(changed.length).toBeGreaterThan(programs.length / 2);
  expect(errorsAfter).toBeLessThan(errorsBefore / 2);
}

test("JavaScript runs as before, and its sound requests are unchanged", () =>
  expectHarmless(LANGUAGES.javascript, runJavaScript));

describeWithPython("fixed Python", [], () => {
  test("runs as before, and its sound requests are unchanged", () => expectHarmless(LANGUAGES.python, runPython));
});
