import type { FieldSpec } from "../../catalog/types";
import { asSafe, type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { removeKey, renameKey } from "../../fixes/plain";
import type { Tool } from "../../requests/request";
import { fieldsOf, intendedKey, isForeignFormat } from "../../requests/tool-fields";
import { snakeCase, toolKeys } from "../../requests/tools";
import type { Guard } from "../../values/guard";
import { get, isTrue, provenOptions } from "../../values/read";
import { type Change, type Field, Verbatim } from "../../values/value";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const unknownField: Rule = {
  id: "unknown-field",
  severity: "error",
  scope: "entry",
  isAboutKeys: true,
  fix: {
    safe: "respells a key from camel case, moves `defer_loading`, removes a field that has no effect, or moves to a version that is handled the same way",
  },
  docs: {
    summary: "A tool has a key that its type does not take.",
    details:
      "The API refuses extra keys. Often the key belongs to another version of the tool. The toolsets take no `name`, `strict`, `input_examples` or `defer_loading` on the entry; they defer member by member.",
    bad: example([builtin("web_fetch_20250910", "web_fetch", { use_cache: false })]),
    good: example([builtin("web_fetch_20260309", "web_fetch", { use_cache: false })]),
  },
  check(context) {
    for (const tool of context.request.entries) {
      const fields = fieldsOf(tool, context.catalog);
      if (!fields || isForeignFormat(tool)) continue;
      for (const [key, field] of tool.object.fields) {
        if (key === "type" || Object.hasOwn(fields, key)) continue;
        const when = whenSent(tool, key, field, toolKeys(context.catalog).has(snakeCase(key)));
        // A wrapper may have keys of its own, and take ours in its own spelling.
        const isWrappers =
          tool.form !== "wire" && tool.form !== "built" && !(tool.spec && isAnotherVersions(context, tool, key));
        if (when && !isWrappers) reportKey(context, tool, key, field, fields, when);
      }
    }
  },
};

function whenSent(tool: Tool, key: string, field: Field, isToolKey: boolean): Guard | undefined {
  return provenOptions(field.value, tool.when).find(({ value }) => {
    // An unknown value may be undefined on just the path that picks this version, or a function, which is not sent.
    if (value.kind === "unknown") return isToolKey && tool.when.length === 0 && value.formerly === undefined;
    const isHarmless = key === "strict" && tool.spec?.toolset !== undefined && value.kind === "boolean" && !value.value;
    return value.kind !== "absent" && !isHarmless;
  })?.when;
}

function isAnotherVersions({ catalog }: RuleContext, tool: Tool, key: string): boolean {
  const isCustomOnly =
    Object.hasOwn(catalog.customToolFields, key) && catalog.tools.every((spec) => !spec.fields?.[key]);
  return toolKeys(catalog).has(key) && (!isCustomOnly || (key === "name" && tool.form === "relayed"));
}

function reportKey(
  context: RuleContext,
  tool: Tool,
  key: string,
  field: Field,
  fields: Readonly<Record<string, FieldSpec>>,
  when: Guard,
): void {
  const { object, spec } = tool;
  const owners = spec
    ? context.catalog.versions(spec.family).filter((other) => Object.hasOwn(other.fields ?? {}, key))
    : [];
  const intended =
    owners.length === 0 && !toolKeys(context.catalog).has(key) ? intendedKey(key, tool, fields) : undefined;
  const isLater = (owners[0]?.date ?? "") > (spec?.date ?? "");
  const upgrades =
    spec && isLater
      ? suitableVersions(context, tool, spec.family)
          .filter((other) => owners.includes(other))
          .slice(-1)
      : [];
  const deferral = key === "defer_loading" ? deferMembers(tool, field) : undefined;
  const isInert = key === "name" || key.startsWith("display_");

  const fixes = (): Fix[] => [
    ...upgrades.map((target) => asSafe(moveTool(context, tool, target))),
    ...(intended
      ? [asSafe(renameKey(object, key, intended, snakeCase(key) === intended ? undefined : GUESS_CAVEAT))]
      : []),
    ...(deferral ? [asSafe(deferral)] : []),
    isInert ? asSafe(removeKey(object, key)) : removeKey(object, key, `What ${code(key)} was meant to do is lost.`),
  ];
  const advice = intended
    ? `Did you mean ${code(intended)}?`
    : isLater && owners[0]
      ? `It came with ${code(owners[0].type)}.`
      : key === "defer_loading" && fields.configs
        ? `Defer its tools through ${fields.default_config ? "`default_config`" : "`configs`"}.`
        : "Remove it.";
  context.report({
    at: field.keyAt,
    when,
    message: `${spec ? code(spec.type) : "A custom tool"} has no field ${code(key)}, so the API will refuse the request. ${advice}`,
    url: spec?.docs ?? context.catalog.url("define-tools"),
    fixes,
  });
}

/** Moves an entry's `defer_loading` to where a toolset takes it. */
function deferMembers({ object, spec }: Tool, field: Field): Fix | undefined {
  const unset: Change = { op: "unset", object, key: "defer_loading" };
  const value = field.entry ? new Verbatim(field.entry.valueAt) : true;
  if (spec?.fields?.default_config) {
    const config = get(object, "default_config");
    const set: Change =
      config.kind === "object"
        ? { op: "set", object: config, key: "defer_loading", value }
        : { op: "set", object, key: "default_config", value: { defer_loading: value } };
    return { title: "Move it into `default_config`", changes: [unset, set] };
  }
  if (!spec?.toolset || !isTrue(field.value) || object.fields.has("configs")) return undefined;
  const { members, offByDefault } = spec.toolset;
  const configs = Object.fromEntries(
    members.filter((member) => !offByDefault.includes(member)).map((member) => [member, { defer_loading: true }]),
  );
  return {
    title: "Defer each member in `configs`",
    changes: [unset, { op: "set", object, key: "configs", value: configs }],
  };
}
