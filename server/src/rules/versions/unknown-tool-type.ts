import { distance } from "fastest-levenshtein";
import type { Catalog, ToolSpec } from "../../catalog/types";
import { asSafe, type Fix } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { removeKey } from "../../fixes/plain";
import type { Tool } from "../../requests/request";
import { isOpenAiShaped } from "../../requests/tools";
import { code, nearest } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const unknownToolType: Rule = {
  id: "unknown-tool-type",
  severity: "error",
  scope: "entry",
  fix: { safe: "removes the `type` of a custom tool, or mends a slip that only one version fits" },
  docs: {
    summary: "A tool's `type` is mistyped or never existed.",
    details:
      "The API accepts only the exact type strings that it publishes. A date later than the newest known version of its family may be a release that the catalog has not caught up with, so that is only information.",
    bad: example([builtin("web_search_20250503", "web_search")]),
    good: example([builtin("web_search_20250305", "web_search")]),
  },
  check(context) {
    for (const tool of context.request.entries) {
      if (tool.kind === "unrecognised" && tool.type && !isOpenAiShaped(tool)) checkType(context, tool, tool.type.value);
    }
  },
};

function checkType(context: RuleContext, tool: Tool, type: string): void {
  const { catalog, report } = context;
  const match = catalog.matchType(type);
  const place = { at: tool.at, when: tool.when, url: catalog.url("tool-reference") };
  if (match.kind === "other") {
    if (match.belongsIn)
      report({
        ...place,
        message: `${code(type)} is not a Messages tool, so the API will refuse it. It belongs in ${match.belongsIn}.`,
      });
    return;
  }
  if (match.kind === "newer") {
    const message = `${code(type)} is newer than Toolvet's data of ${catalog.date}, so it is not checked. If it is real, you can describe it in \`toolvet.json\`.`;
    report({ ...place, severity: "information", message });
    return;
  }
  const family = match.kind === "misdated" ? match.family : intendedFamily(type, tool, catalog);
  const candidates = family
    ? rankByLikeness(type, tool, suitableVersions(context, tool, family), catalog.versions(family))
    : [];
  const [best] = candidates;
  const isCustom = tool.object.fields.has("input_schema");
  if (!best && /_20\d{6}$/.test(type) && !isCustom) {
    report({
      ...place,
      severity: "information",
      message: `${code(type)} is not in Toolvet's data of ${catalog.date}, so it is not checked.`,
    });
    return;
  }
  const advice = isCustom
    ? "A custom tool needs no `type`."
    : best
      ? `Did you mean ${code(best.type)}?`
      : "Use one of the published types, or leave `type` out for a custom tool.";
  const fixes = (): Fix[] =>
    isCustom
      ? [asSafe(removeKey(tool.object, "type"))]
      : candidates.slice(0, 3).map((target) => guess(moveTool(context, tool, target), type, target, candidates));
  report({
    ...place,
    message: `There is no tool type ${code(type)}, so the API will refuse the request. ${advice}`,
    fixes,
  });
}

/** The family of a type that is a slip, a name, an undated stem or another vendor's word for the tool. */
function intendedFamily(type: string, tool: Tool, catalog: Catalog): string | undefined {
  const stem = (text: string): string => text.replace(/(?:_use)?(?:_preview)?(?:[_-]v?\d[\d_-]*)?$/, "");
  const spellings = new Map(
    catalog.tools.flatMap((spec) =>
      [stem(spec.type), spec.name ?? spec.family].map((word) => [word, spec.family] as const),
    ),
  );
  const family = spellings.get(nearest(stem(type), spellings.keys()) ?? "") ?? spellings.get(tool.name ?? "");
  const date = /20\d{6}$/.exec(type)?.[0];
  const isNewFamily = date !== undefined && catalog.versions(family ?? "").every((spec) => (spec.date ?? "") < date);
  return isNewFamily ? undefined : family;
}

/** A version one slip away comes first. Otherwise the order of suitability stands. */
function rankByLikeness(type: string, tool: Tool, suitable: readonly ToolSpec[], all: readonly ToolSpec[]): ToolSpec[] {
  const score = (spec: ToolSpec): number => {
    const apart = distance(type.replaceAll("-", ""), spec.type);
    return apart <= 2 ? apart : type.startsWith(`${spec.name}`) || spec.name === tool.name ? 3 : 4;
  };
  return (suitable.length > 0 ? suitable : all.toReversed()).toSorted((one, other) => score(one) - score(other));
}

/** Picking among several versions is a guess, unless the type is one slip away from this one. */
function guess(fix: Fix, type: string, target: ToolSpec, candidates: readonly ToolSpec[]): Fix {
  const near = candidates.filter((spec) => distance(type.replaceAll("-", ""), spec.type) <= 2);
  if (near.length === 1 && near[0] === target) return asSafe(fix);
  return fix.caveat ? fix : { ...fix, caveat: "Check that this is the version that your code handles." };
}
