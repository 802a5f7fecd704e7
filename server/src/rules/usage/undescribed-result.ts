import { calledFromCode } from "../../requests/callers";
import { get, keyAt, textOf } from "../../values/read";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { CODE_EXECUTION, SCRIPTED_LOOKUP } from "./examples";

/** Any word for giving something back, and any name of a type or format, may be the description of a result. */
const RESULT_WORDS = [
  /return|respon|result|output|yield|repl(?:y|ies)|answer|\b(?:gives?|produces?|provides?|reports?|prints?)\b|->|=>|[{[]/i,
  /json|csv|xml|yaml|markdown|array|list of|\b(?:number|int|integer|float|bool|boolean|string|text|object|dict|true|rows?)s?\b/i,
];

/** The words above are English, so only a description that evidently is can lack them. */
const ENGLISH = /\b(?:the|and|of|for|from|by|with)\b/i;

export const undescribedResult: Rule = {
  id: "undescribed-result",
  severity: "hint",
  scope: "entry",
  docs: {
    summary: "A tool that code calls does not say what it returns.",
    details:
      "Claude writes code against the result before it has seen one, so the description should give its format, fields and types. Only English descriptions are judged.",
    bad: example([
      CODE_EXECUTION,
      customTool("look_up_order", {
        description: "Finds an order by id.",
        allowed_callers: ["code_execution_20260120"],
      }),
    ]),
    good: example([CODE_EXECUTION, SCRIPTED_LOOKUP]),
  },
  check(context) {
    const [tool, ...others] = calledFromCode(context).filter(({ object }) => {
      const description = textOf(get(object, "description")) ?? "";
      return ENGLISH.test(description) && !RESULT_WORDS.some((words) => words.test(description));
    });
    if (!tool) return;
    const more = others.length > 0 ? ` The same goes for ${others.length} more.` : "";
    context.report({
      at: keyAt(tool.object, "description"),
      when: tool.when,
      message: `Claude writes code against what ${code(tool.name ?? "this tool")} returns, so describe the format, fields and types of its result.${more}`,
      url: context.catalog.url("programmatic"),
    });
  },
};
