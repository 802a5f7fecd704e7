import fc from "fast-check";
import { expect, test } from "vitest";
import { fixAll } from "../../server/src/analysis/fixes";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import { planMigration } from "../../server/src/features/migration";
import { get, toJson } from "../../server/src/values/read";
import { projectOf } from "../support/project";
import { layouts, render } from "./layouts";
import { mistakes, requestsFor, takes, targets, withMistakes } from "./requests";

const RUNS = { seed: 20261225, numRuns: 300 };

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");
const sent = ({ requests }, key) => toJson(get(requests[0].body, key));

/** What must hold of any text that Toolvet writes. */
function expectSound(after, { text, comments }, { language }) {
  const written = after.document.text;
  expect(after.failures).toEqual([]);
  expect(after.syntaxErrors, written).toEqual([]);
  // A comment may go only with its entry, and none is ever doubled.
  const stays = ({ owner }) => owner.every((key) => /^\d+$/.test(key) || count(key) >= count(key, text));
  const count = (word, within = written) =>
    within.replaceAll("\\t", " ").split(new RegExp(`(?<![\\w-])${word}(?![\\w-])`)).length - 1;
  expect(
    comments.filter((comment) => count(comment.words) > 1 || (count(comment.words) === 0 && stays(comment))),
    written,
  ).toEqual([]);
  expect(written).not.toMatch(text.includes("\r\n") ? /(?<!\r)\n/ : /\r/);
  expect(written).not.toMatch(/[ \t]\r?\n|\n\s*\n/);
  if (language === "ipynb" || (language === "json" && comments.length === 0)) JSON.parse(written);
}

test("fixes restore the request, keep its comments and settle", () => {
  fc.assert(
    fc.property(requestsFor(targets), mistakes, fc.boolean(), layouts, (request, kinds, dropsBetas, layout) => {
      const file = render(withMistakes(request, kinds, dropsBetas), layout);
      const fixed = fixAll(projectOf({ [file.path]: file.text }), file.path, { unsafe: true });
      const after = fixed.analyze(file.path);
      expectSound(after, file, layout);
      expect(sent(after, "tools"), after.document.text).toEqual(request.tools);
      expect(
        errorsOf(after).map(({ message }) => message),
        after.document.text,
      ).toEqual([]);
      expect(fixAll(fixed, file.path, { unsafe: true }).changes()).toEqual(fixed.changes());
    }),
    RUNS,
  );
});

test("a migration moves the model and just the tools that must move, keeps comments and settles", () => {
  const requests = requestsFor(fc.constantFrom(...catalog.models));
  fc.assert(
    fc.property(requests, targets, layouts, (request, target, layout) => {
      const file = render(request, layout);
      const { project, todos, unseen } = planMigration(projectOf({ [file.path]: file.text }), [file.path], { target });
      const after = project.analyze(file.path);
      const { text } = after.document;
      expectSound(after, file, layout);
      expect(sent(after, "model")).toBe(target.id);

      const tools = sent(after, "tools");
      expect(tools).toHaveLength(request.tools.length);
      let isStranded = false;
      for (const [index, tool] of request.tools.entries()) {
        const spec = catalog.tool(tool.type ?? "");
        if (!spec || takes(target, spec)) expect(tools[index], text).toEqual(tool);
        else if (!catalog.versions(spec.family).some((other) => takes(target, other))) isStranded = true;
        else
          expect(catalog.modelSupport(catalog.tool(tools[index].type), target, "claude_api").status, text).not.toMatch(
            /^(no|unlisted)$/,
          );
      }
      const unlisted = errorsOf(after).filter(
        ({ message }) => !isStranded || !todos.some((todo) => todo.message.includes(message)),
      );
      expect(
        unlisted.map(({ message }) => message),
        text,
      ).toEqual([]);
      expect(unseen).toEqual([]);
      for (const { at } of todos)
        expect(at.file.text === text && at.start <= at.end && at.end <= text.length).toBe(true);
      expect(planMigration(project, [file.path], { target }).project.changes()).toEqual(project.changes());
    }),
    RUNS,
  );
});
