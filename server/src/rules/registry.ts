import { ADVICE_RULES } from "./advice";
import { CONVERSATION_RULES } from "./conversation";
import { DEFINITION_RULES } from "./definitions";
import { LIBRARY_RULES } from "./libraries";
import { PARAMETER_RULES } from "./parameters";
import type { Rule } from "./rule";
import { USAGE_RULES } from "./usage";
import { VERSION_RULES } from "./versions";

export const RULES: readonly Rule[] = [
  ...VERSION_RULES,
  ...DEFINITION_RULES,
  ...LIBRARY_RULES,
  ...USAGE_RULES,
  ...PARAMETER_RULES,
  ...CONVERSATION_RULES,
  ...ADVICE_RULES,
];

/** Findings about the file itself rather than a request in it. They are configured like any rule. */
export const FILE_RULES = {
  "unreadable-code": "A part of the file has a syntax error, so it is not checked.",
  "unused-ignore": "A `toolvet-ignore` comment silences nothing, or a `toolvet-` comment is malformed.",
} as const;

export const RULE_IDS: readonly string[] = [...RULES.map((rule) => rule.id), ...Object.keys(FILE_RULES)];
