import { describe, expect, test } from "vitest";
import { RULES } from "../../server/src/rules/registry";
import { analyse, findings, fixed, fixesOf, json } from "../support/check";

describe.each(RULES)("the docs of $id", ({ id, docs }) => {
  const options = { name: "example.claude-request.json" };

  test("its bad example raises it, with an official link", () => {
    const raised = analyse("json", json(docs.bad), options).analysis.findings.filter((finding) => finding.rule === id);
    expect(raised).toHaveLength(1);
    expect(raised[0].url).toMatch(/^https:\/\/platform\.claude\.com\//);
  });

  test("its good example raises nothing", () => {
    expect(findings("json", json(docs.good), options)).toEqual([]);
  });

  test("each fix of its bad example removes it", () => {
    const offered = fixesOf("json", json(docs.bad), options);
    const proposed = analyse("json", json(docs.bad), options).analysis.findings.flatMap(
      (finding) => finding.fixes?.() ?? [],
    );
    expect(offered.length > 0).toBe(proposed.length > 0);
    for (const { title } of offered) {
      expect(findings("json", fixed("json", json(docs.bad), { ...options, title }), options).join()).not.toContain(
        ` ${id}:`,
      );
    }
  });
});
