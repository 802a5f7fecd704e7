import { GUESS_CAVEAT } from "../../fixes/fix";
import { setKey } from "../../fixes/plain";
import { groupOver } from "../../values/proof";
import { get, isMissing, provenMembers, provenOptions, textOf } from "../../values/read";
import { refusal } from "../../wording/refusal";
import { listOf, nearest } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";
import { CODE_EXECUTION } from "./examples";

export const invalidSkills: Rule = {
  id: "invalid-skills",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "`container.skills` is malformed or too long.",
    details: "A request takes 20 skills. Each has a `skill_id`, and a `type` of `anthropic` or `custom`.",
    bad: example([CODE_EXECUTION], { container: { skills: [{ type: "Anthropic", skill_id: "xlsx" }] } }),
    good: example([CODE_EXECUTION], { container: { skills: [{ type: "anthropic", skill_id: "xlsx" }] } }),
  },
  check({ request, catalog, report }) {
    const { max, kinds: types, source } = catalog.constraints.skills;
    const list = get(request.body, "container", "skills");
    const skills = provenMembers(list);
    const url = catalog.url(source);
    const group = groupOver(max, skills);
    if (group) {
      const message = `The request has ${group.items.length} skills and the limit is ${max}, so ${refusal()}.`;
      report({ at: group.items[max]?.value.at ?? list.at, when: group.when, message, url });
    }
    for (const { value: skill, when: present } of skills) {
      if (skill.kind === "unknown" || skill.kind === "absent") continue;
      if (skill.kind !== "object" || isMissing(get(skill, "skill_id"))) {
        const message = `A skill is an object with \`type\` and \`skill_id\`, so ${refusal()}.`;
        report({ at: skill.at, when: present, message, url });
        continue;
      }
      for (const { value, when } of provenOptions(get(skill, "type"), present)) {
        const text = textOf(value) ?? "";
        if (value.kind === "unknown" || types.includes(text)) continue;
        const meant = nearest(text, types);
        const guesses = types.map((type) => setKey(skill, "type", type, "`custom` is for a skill that you uploaded."));
        const message = `A skill's \`type\` must be ${listOf(types, "or")}, so ${refusal()}.`;
        report({
          at: value.at,
          when,
          message,
          url,
          fixes: meant ? [setKey(skill, "type", meant, GUESS_CAVEAT)] : guesses,
        });
      }
    }
  },
};
