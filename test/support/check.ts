import { expect } from "vitest";
import { soundFixes } from "../../server/src/analysis/fixes";
import { outermost, textAt } from "../../server/src/values/source";
import { projectOf } from "./project";

const MARK = /^\s*(?:\/\/|#)\s*(\^+) (error|warning|information|hint): ([\w-]+)\s*$/;

/** Analyses `text` as a file with this extension. `options.files` holds other files, by name, whose mistakes show on its requests. */
export function analyse(extension, text, options = {}) {
  const path = `/app/${options.name ?? `main.${extension}`}`;
  const others = Object.entries(options.files ?? {}).map(([name, content]) => [`/app/${name}`, content]);
  const project = projectOf({ ...Object.fromEntries(others), [path]: text }, options).withReach("file");
  const analysis = project.analyze(path);
  expect(analysis.failures).toEqual([]);
  return { project, analysis, path };
}

/** Each finding as `severity rule: the text that it covers`. */
export function findings(extension, text, options = {}) {
  return analyse(extension, text, options).analysis.findings.map(
    (finding) => `${finding.severity} ${finding.rule}: ${textAt(outermost(finding.at))}`,
  );
}

/** The errors and warnings among them. */
export function alarms(extension, text, options = {}) {
  return findings(extension, text, options).filter((finding) => /^(error|warning)/.test(finding));
}

/**
 * Checks annotated source. A comment line such as `// ^^^ error: rule` expects a finding that starts above its first
 * caret. Any finding without such a line fails the test.
 */
export function check(extension, annotated, options = {}) {
  const lines = [];
  const expected = [];
  for (const line of annotated.split("\n")) {
    const mark = MARK.exec(line);
    if (mark) expected.push(`${lines.length}:${line.indexOf("^") + 1} ${mark[2]} ${mark[3]}`);
    else lines.push(line);
  }
  const text = lines.join("\n");
  const actual = analyse(extension, text, options).analysis.findings.map((finding) => {
    const above = text.slice(0, outermost(finding.at).start).split("\n");
    return `${above.length}:${above.at(-1).length + 1} ${finding.severity} ${finding.rule}`;
  });
  expect(actual.sort()).toEqual(expected.sort());
}

/** The fixes that a user is offered, over all findings. */
export function fixesOf(extension, text, options = {}) {
  const { project, analysis } = analyse(extension, text, options);
  return analysis.findings.flatMap((finding) => soundFixes(project, analysis, finding.fixes?.() ?? [], finding));
}

/** The text after the first fix, or the first whose title has `options.title`. It must parse and raise no alarm. */
export function fixed(extension, text, options = {}) {
  const offered = fixesOf(extension, text, options);
  const fix = offered.find(({ title }) => title.includes(options.title ?? ""));
  expect(fix, `offered: ${offered.map(({ title }) => title).join("; ") || "nothing"}`).toBeDefined();
  const { project, path } = analyse(extension, text, options);
  const after = project.edited(fix.edits).analyze(path);
  expect(after.syntaxErrors).toEqual([]);
  expect(
    after.findings
      .filter(({ severity }) => severity === "error" || severity === "warning")
      .map(({ message }) => message),
  ).toEqual([]);
  return after.document.text;
}

export function json(value) {
  return JSON.stringify(value, null, 2);
}

/** The same SDK call in each language, by extension. `body` is plain data. */
export function inEachLanguage(body) {
  const python = (value) =>
    json(value).replace(
      /"(?:[^"\\]|\\.)*"|true|false|null/g,
      (word) => ({ true: "True", false: "False", null: "None" })[word] ?? word,
    );
  const keywords = Object.entries(body).map(
    ([key, value]) => `    ${key}=${python(value).replaceAll("\n", "\n    ")},\n`,
  );
  return {
    json: json(body),
    ts: `import Anthropic from "@anthropic-ai/sdk";\n\nawait new Anthropic().beta.messages.create(${json(body).replace(/^(\s*)"(\w+)":/gm, "$1$2:")});\n`,
    py: `import anthropic\n\nanthropic.Anthropic().beta.messages.create(\n${keywords.join("")})\n`,
  };
}
