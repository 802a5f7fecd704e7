import { ruleCard } from "../../server/src/features/explain";
import { code, paragraphs, prose, table } from "../../server/src/features/knowledge/markdown";
import { FILE_RULES, RULES } from "../../server/src/rules/registry";
import type { GeneratedFile } from "./files";

const SEVERITIES = [
  ["error", "The API will refuse the request."],
  ["warning", "The request probably fails, or a feature that it asks for is silently off."],
  ["information", "It works but could be better, or something must hold that the file does not show."],
  ["hint", "Optional tidying."],
];

export function ruleDocs(): GeneratedFile[] {
  const link = (id: string): string => `[${code(id)}](#${id})`;
  const page = paragraphs([
    "<!-- Generated from server/src/rules by `npm run generate`. -->",
    "# Rules",
    "A finding's severity follows from what the source proves, so one rule can report at several. [toolvet.json or a comment](configuration.md) changes or silences it, and `toolvet explain RULE` prints a rule's entry.",
    table(["Severity", "Meaning"], SEVERITIES),
    "Only a safe fix runs on save and with `--fix`, and a rule's entry says which of its fixes that is. Even that one is unsafe where other code reads what it would change.",
    table(
      ["Rule", "Usual severity", "Fix", "Problem"],
      RULES.map(({ id, severity, fix, docs }) => [
        link(id),
        severity,
        typeof fix === "object" ? "safe" : (fix ?? "none"),
        prose(docs.summary),
      ]),
    ),
    `${Object.keys(FILE_RULES).map(link).join(" and ")} are about the file rather than a request in it.`,
    ...RULES.flatMap((rule) => [`## ${rule.id}`, ruleCard(rule)]),
    ...Object.entries(FILE_RULES).flatMap(([id, summary]) => [`## ${id}`, prose(summary)]),
  ]);
  return [{ path: "docs/rules.md", text: `${page}\n` }];
}
