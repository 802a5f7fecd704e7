import { allowedNames, nameProblem, repairName } from "../../catalog/names";
import type { Fix } from "../../fixes/fix";
import { definitionOf } from "../../requests/definition";
import { get, proven } from "../../values/read";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

export const invalidToolName: Rule = {
  id: "invalid-tool-name",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "A custom tool's name has a character that the API refuses, or is too long.",
    details:
      "A name is 1 to 128 ASCII letters, digits, `_` and `-`. Dots, slashes and spaces, which other tool formats allow, are refused.",
    bad: example([customTool("github.create_issue")]),
    good: example([customTool("github_create_issue")]),
  },
  check({ request, catalog, report }) {
    const { toolName } = catalog.constraints;
    for (const tool of request.entries) {
      const holder =
        tool.name === undefined || nameProblem(tool.name, toolName) ? definitionOf(tool)?.holder : undefined;
      if (!holder) continue;
      for (const { value, when } of proven("string", get(holder, "name"), tool.when)) {
        const problem = nameProblem(value.value, toolName);
        if (!problem) continue;
        const name = repairName(value.value, toolName);
        const chosen = proven("string", get(request.body, "tool_choice", "name"), when)
          .map((option) => option.value)
          .filter((choice) => choice.value === value.value);
        const fix: Fix | undefined =
          name === undefined
            ? undefined
            : {
                title: `Rename it to ${code(name)}`,
                changes: [value, ...chosen].map((target) => ({ op: "replace", target, value: name })),
                caveat: `Code that handles the tool's calls must expect the name ${code(name)}.`,
              };
        report({
          at: value.at,
          when,
          message: `This tool name ${problem}, so the API will refuse the request. Use ${allowedNames(toolName)}.`,
          url: catalog.url(toolName.source),
          fixes: fix && [fix],
        });
      }
    }
  },
};
