import type { Tool } from "../../requests/request";
import { get, isTrue } from "../../values/read";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

export const missingDescription: Rule = {
  id: "missing-description",
  severity: "hint",
  scope: "request",
  docs: {
    summary: "A custom tool has no description.",
    details:
      "Claude chooses tools by their descriptions, and tool search matches on them. For a deferred tool this is information rather than a hint.",
    bad: example([{ name: "get_time", input_schema: { type: "object", properties: {} } }]),
    good: example([customTool("get_time")]),
  },
  check({ request, catalog, report }) {
    const bare = request.entries.filter(lacksDescription);
    const deferred = bare.find(({ object }) => isTrue(get(object, "defer_loading")));
    const tool = deferred ?? bare[0];
    if (!tool) return;
    const effect = deferred
      ? "so tool search has only its name and parameters to find it by"
      : "so Claude must guess when to use it";
    report({
      at: tool.at,
      when: tool.when,
      severity: deferred ? "information" : "hint",
      message: `This tool has no description, ${effect}. Say what it does, when to use it and what it returns.`,
      url: catalog.url(deferred ? "tool-search" : "define-tools"),
      related: bare
        .filter((other) => other !== tool)
        .slice(0, MAX_RELATED)
        .map(({ at }) => ({ at, message: "Also without a description" })),
    });
  },
};

const MAX_RELATED = 10;

function lacksDescription({ kind, object }: Tool): boolean {
  if (kind !== "custom" || !object.fields.has("input_schema")) return false;
  const description = get(object, "description");
  return description.kind === "absent" || (description.kind === "string" && description.value.trim() === "");
}
