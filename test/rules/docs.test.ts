import { describe, expect, test } from "vitest";
import { RULES } from "../../server/src/rules/registry";
import { analyse, findings, fixed, fixesOf, json } from "../support/check";

describe.each(RULES)("the docs of $id", ({ id, docs }) => {
  const isCode = typeof docs.bad === "string";
  const language = isCode ? "ts" : "json";
  const [bad, good] = [docs.bad, docs.good].map((example) => (isCode ? example : json(example)));
  const options = isCode ? {} : { name: "example.claude-request.json" };

  test("its bad example raises it, with an official link", () => {
    const raised = analyse(language, bad, options).analysis.findings.filter((finding) => finding.rule === id);
    expect(raised).toHaveLength(1);
    expect(raised[0].url).toMatch(/^https:\/\/platform\.claude\.com\//);
  });

  test("its good example raises nothing", () => {
    expect(findings(language, good, options)).toEqual([]);
  });

  test("each fix of its bad example removes it", () => {
    const offered = fixesOf(language, bad, options);
    const proposed = analyse(language, bad, options).analysis.findings.flatMap((finding) => finding.fixes?.() ?? []);
    expect(offered.length > 0).toBe(proposed.length > 0);
    for (const { title } of offered) {
      expect(findings(language, fixed(language, bad, { ...options, title }), options).join()).not.toContain(` ${id}:`);
    }
  });
});
