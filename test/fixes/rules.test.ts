/** Every fix that a rule proposes for its own example, and not only those that survive their trial. */
import { describe, expect, test } from "vitest";
import { soundFixes } from "../../server/src/analysis/fixes";
import { isSafe } from "../../server/src/fixes/fix";
import { RULES } from "../../server/src/rules/registry";
import { analyse, json } from "../support/check";

const MAX_TITLE_LENGTH = 72;

describe.each(RULES)("$id", (rule) => {
  test("declares its fixes, which are sound, briefly titled, and either safe or explained", () => {
    const { project, analysis } = analyse("json", json(rule.docs.bad), { name: "example.claude-request.json" });
    for (const finding of analysis.findings.filter((one) => one.rule === rule.id)) {
      const proposed = (finding.fixes?.() ?? []).filter(({ changes }) => changes.length > 0);
      const titles = (fixes) => fixes.map(({ title }) => title);
      expect(titles(soundFixes(project, analysis, proposed, finding))).toEqual(titles(proposed));
      expect(titles(proposed.filter(({ title }) => title.length > MAX_TITLE_LENGTH))).toEqual([]);
      expect(titles(proposed.filter((fix) => !isSafe(fix) && !fix.caveat && !fix.remark))).toEqual([]);
      if (proposed.length > 0) expect(rule.fix).toBeDefined();
    }
  });
});
