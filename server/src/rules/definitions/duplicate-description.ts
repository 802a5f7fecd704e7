import type { Tool } from "../../requests/request";
import { together } from "../../values/guard";
import { get, isTrue, keyAt, textOf } from "../../values/read";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Report, Rule } from "../rule";

export const duplicateDescription: Rule = {
  id: "duplicate-description",
  severity: "hint",
  scope: "request",
  docs: {
    summary: "Two tools have the same description.",
    details:
      "Claude and tool search then have little to tell them apart by. Where one of them is deferred, this is information rather than a hint.",
    bad: example(["find_order", "find_invoice"].map((name) => customTool(name, { description: "Finds a record." }))),
    good: example([customTool("find_order"), customTool("find_invoice")]),
  },
  check({ request, catalog, report }) {
    const owners = new Map<string, Tool>();
    let found: Report | undefined;
    for (const tool of request.tools) {
      const description = tool.kind === "custom" && textOf(get(tool.object, "description"))?.trim();
      if (!description || tool.name === undefined) continue;
      const owner = owners.get(description);
      if (!owner) owners.set(description, tool);
      const when = owner && owner.name !== tool.name && together(owner.when, tool.when);
      if (!owner || !when) continue;
      const isDeferred = [owner, tool].some(({ object }) => isTrue(get(object, "defer_loading")));
      if (found && !isDeferred) continue;
      found = {
        at: keyAt(tool.object, "description"),
        when,
        severity: isDeferred ? "information" : "hint",
        message: `${code(tool.name)} has the same description as ${code(owner.name ?? "")}, so ${isDeferred ? "tool search" : "Claude"} can hardly tell them apart. Say when to use each.`,
        url: catalog.url(isDeferred ? "tool-search" : "define-tools"),
        related: [{ at: owner.at, message: "The other tool" }],
      };
      if (isDeferred) break;
    }
    if (found) report(found);
  },
};
