import { isFragment, toolsOf } from "../../requests/declared-tools";
import { firstBeside } from "../../values/proof";
import { get, isMissing } from "../../values/read";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";
import { CODE_EXECUTION } from "./examples";

const TOOLS = [CODE_EXECUTION, builtin("bash_20250124", "bash")];

export const twoShells: Rule = {
  id: "two-shells",
  severity: "hint",
  scope: "request",
  docs: {
    summary: "Bash and code execution run on different machines, and no system prompt says so.",
    details: "Claude may expect the files and state of one in the other. Any system prompt silences the hint.",
    bad: example(TOOLS),
    good: example(TOOLS, { system: "`bash` runs on the user's machine. It shares no files with code execution." }),
  },
  check(context) {
    const { request, catalog, report } = context;
    if (isFragment(request) || !isMissing(get(request.body, "system"))) return;
    for (const bash of toolsOf(context, "bash")) {
      const sandbox = firstBeside(toolsOf(context, "code_execution"), bash.when);
      if (!sandbox) continue;
      return report({
        at: bash.at,
        when: sandbox.when,
        message:
          "Bash runs on your machine and code execution in a container, and Claude may confuse the two. Say in a system prompt which is for what.",
        url: catalog.url("code-execution"),
        related: [{ at: sandbox.at, message: "Code execution" }],
      });
    }
  },
};
