import { useAuto } from "../../fixes/use-auto";
import { choicesOf, forcingRefusal, isForced } from "../../requests/tool-choice";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";
import { LOOKUP } from "./examples";

export const unsupportedToolChoice: Rule = {
  id: "unsupported-tool-choice",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The model does not take a forced `tool_choice`.",
    details:
      "The newest models refuse `any` and `tool`, also when counting tokens. Use `auto` and ask for the call in the prompt, with `strict` on the tool to keep its input valid, or use structured output. It is a warning where sources disagree about the model.",
    bad: example([LOOKUP], { model: "claude-opus-5-5", tool_choice: { type: "any" } }),
    good: example([LOOKUP], { model: "claude-opus-5-5", tool_choice: { type: "auto" } }),
  },
  check(context) {
    const { catalog, report } = context;
    for (const choice of choicesOf(context).filter(isForced)) {
      const verdict = forcingRefusal(context, choice.when);
      if (!verdict) continue;
      const { spec } = verdict.model;
      const { status, url } = catalog.featureOnModel("forced_tool_choice", spec);
      const subject = `\`tool_choice\` of type ${code(choice.type.value)}`;
      const problem =
        status === "no"
          ? `${spec.label} does not take ${subject}, so ${refusal()}.`
          : `Sources disagree on whether ${spec.label} takes ${subject}, so the API may refuse the request.`;
      report({
        at: choice.type.at,
        when: choice.when,
        severity: verdict.severity,
        message: `${problem} Use \`auto\` and ask for the call in the prompt, or use structured output.${verdict.caveat}`,
        url: url ?? catalog.url("define-tools"),
        related: verdict.related,
        fixes: [useAuto(choice)],
      });
    }
  },
};
