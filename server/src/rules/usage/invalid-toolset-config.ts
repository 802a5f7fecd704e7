import { type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { removeKey, renameKey } from "../../fixes/plain";
import { deferralOf, isToolset, memberStates } from "../../requests/deferral";
import { type BuiltinTool, isBuiltin } from "../../requests/request";
import { snakeCase } from "../../requests/tools";
import type { Guard } from "../../values/guard";
import { whenGiven } from "../../values/proof";
import { get, keyAt, membersOf, proven, textOf } from "../../values/read";
import type { Change, ObjectValue, Value } from "../../values/value";
import { MAX_SUGGESTIONS, refusal } from "../../wording/refusal";
import { code, listOf, nearest } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const invalidToolsetConfig: Rule = {
  id: "invalid-toolset-config",
  severity: "error",
  scope: "entry",
  fix: { safe: "removes a toolset whose members are all off" },
  docs: {
    summary: "A toolset's `configs` or `default_config` is wrong.",
    details:
      "A config takes only `enabled` and `defer_loading`. The computer and browser toolsets refuse an unknown member, having every member off, and deferring only some. An MCP toolset ignores a name that its server lacks, which shows only against a pinned list.",
    bad: example([builtin("computer_toolset_20260801", null, { configs: { zooom: { enabled: false } } })]),
    good: example([builtin("computer_toolset_20260801", null, { configs: { zoom: { enabled: false } } })]),
  },
  check(context) {
    for (const tool of context.request.entries.filter(isToolset).filter(isBuiltin)) {
      let isSound = true;
      const watched: RuleContext = {
        ...context,
        report(report) {
          isSound = false;
          context.report(report);
        },
      };
      if (tool.spec.fields?.default_config) checkKeys(watched, tool, get(tool.object, "default_config"), tool.when);
      for (const { value: configs, when } of proven("object", get(tool.object, "configs"), tool.when)) {
        checkNames(watched, tool, configs, when);
        for (const { value } of configs.fields.values()) checkKeys(watched, tool, value, when);
      }
      // A slip in a name or key also changes what the members come to.
      if (isSound && tool.spec.toolset) checkMembers(context, tool);
    }
  },
};

function checkKeys({ catalog, report }: RuleContext, tool: BuiltinTool, value: Value, given: Guard): void {
  // Builders and wrappers may take the keys in their own spelling.
  if (tool.form !== "wire") return;
  const { keys } = catalog.constraints.memberConfig;
  for (const { value: config, when: present } of proven("object", value, given)) {
    for (const key of config.fields.keys()) {
      const when = keys.includes(key) ? undefined : whenGiven(config, key, present);
      if (!when) continue;
      report({
        at: keyAt(config, key),
        when,
        message: `A toolset's config takes only ${listOf(keys)}, not ${code(key)}, so ${refusal()}.`,
        url: tool.spec.docs,
        fixes: mendKey(config, key, nearest(key, keys)),
      });
    }
  }
}

function checkNames({ report }: RuleContext, tool: BuiltinTool, configs: ObjectValue, given: Guard): void {
  const { toolset, type, docs } = tool.spec;
  const known = toolset ? new Set(toolset.members) : pinnedNames(tool);
  if (!known) return;
  const strangers = [...configs.fields.keys()].filter(
    (name) => !known.has(name) && (tool.form === "wire" || !known.has(snakeCase(name))),
  );
  for (const [index, name] of strangers.entries()) {
    const when = whenGiven(configs, name, given);
    if (!when) continue;
    const meant = index < MAX_SUGGESTIONS ? nearest(name, known) : undefined;
    const problem = toolset
      ? `${code(type)} has no member ${code(name)}, so ${refusal()}.`
      : `The pinned list has no tool ${code(name)}, so the API ignores this config.`;
    report({
      at: keyAt(configs, name),
      when,
      severity: toolset ? "error" : "warning",
      message: `${problem} ${meant ? `Did you mean ${code(meant)}?` : "Remove it."}`,
      url: docs,
      fixes: mendKey(configs, name, meant),
    });
  }
}

function pinnedNames({ object }: BuiltinTool): Set<string> | undefined {
  const list = get(object, "tools");
  const { members, closed } = membersOf(list);
  const names = members.map(({ value }) => textOf(get(value, "name")));
  return list.kind === "list" && closed && names.every((name) => name !== undefined) ? new Set(names) : undefined;
}

function mendKey(object: ObjectValue, key: string, meant: string | undefined): Fix[] {
  return meant && !object.fields.has(meant)
    ? [renameKey(object, key, meant, GUESS_CAVEAT)]
    : [removeKey(object, key, `What ${code(key)} was meant to do is lost.`)];
}

function checkMembers({ report }: RuleContext, tool: BuiltinTool): void {
  const members = memberStates(tool);
  const configs = get(tool.object, "configs");
  if (!members || configs.kind !== "object") return;
  const place = { at: keyAt(tool.object, "configs"), when: tool.when, url: tool.spec.docs };
  if (members.every(({ enabled }) => enabled === false)) {
    report({
      ...place,
      message: `Every member of ${code(tool.spec.type)} is off, so ${refusal()}. Leave the toolset out instead.`,
      fixes: [{ title: "Remove the toolset", changes: [{ op: "remove", item: tool.item }], safe: true }],
    });
  }
  if (deferralOf(tool) !== "mixed") return;
  const names = (deferred: boolean): string[] =>
    members.flatMap((member) =>
      member.name && member.enabled !== false && member.deferred === deferred ? [member.name] : [],
    );
  const defer = (name: string): Change => {
    const config = get(configs, name);
    return config.kind === "object"
      ? { op: "set", object: config, key: "defer_loading", value: true }
      : { op: "set", object: configs, key: name, value: { defer_loading: true } };
  };
  const load = (name: string): Change => {
    const config = get(configs, name);
    return config.kind === "object" && config.fields.size > 1
      ? { op: "unset", object: config, key: "defer_loading" }
      : { op: "unset", object: configs, key: name };
  };
  report({
    ...place,
    message: `${code(tool.spec.type)} defers ${code(names(true)[0] ?? "")} but not ${code(names(false)[0] ?? "")}, so ${refusal()}. Defer all of its enabled members or none.`,
    fixes: [
      {
        title: "Defer every member",
        changes: names(false).map(defer),
        caveat: "Claude must then search for the toolset.",
      },
      { title: "Defer no member", changes: names(true).map(load), caveat: "The toolset then stays in the context." },
    ],
  });
}
