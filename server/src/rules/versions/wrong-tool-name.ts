import type { Fix } from "../../fixes/fix";
import { isBuiltin } from "../../requests/request";
import { get, proven } from "../../values/read";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

export const wrongToolName: Rule = {
  id: "wrong-tool-name",
  severity: "error",
  scope: "entry",
  fix: { safe: "renames a tool that the API runs itself" },
  docs: {
    summary: "A built-in tool has another `name` than its fixed one.",
    details: "Each version of a built-in tool has one name, and the text editor's changed between versions.",
    bad: example([builtin("text_editor_20250728", "str_replace_editor")]),
    good: example([builtin("text_editor_20250728", "str_replace_based_edit_tool")]),
  },
  check({ request, report }) {
    for (const { spec, object, type, when: present } of request.entries.filter(isBuiltin)) {
      if (spec.name === null) continue;
      for (const { value: name, when } of proven("string", get(object, "name"), present)) {
        if (name.value === spec.name) continue;
        const fix: Fix = {
          title: `Name it ${code(spec.name)}`,
          changes: [{ op: "replace", target: name, value: spec.name }],
          safe: spec.executedBy === "server",
          caveat:
            spec.executedBy !== "server"
              ? `Code that handles the tool's calls must expect the name ${code(spec.name)}.`
              : undefined,
        };
        report({
          at: name.at,
          when,
          message: `${code(spec.type)} must be named ${code(spec.name)}. The API will refuse ${code(name.value)}.`,
          url: spec.docs,
          related: [{ at: type.at, message: "The type that fixes the name" }],
          fixes: [fix],
        });
      }
    }
  },
};
