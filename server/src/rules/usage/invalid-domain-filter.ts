import { asSafe } from "../../fixes/fix";
import { removeKey, useText } from "../../fixes/plain";
import { type BuiltinTool, isBuiltin } from "../../requests/request";
import type { Guard } from "../../values/guard";
import { get, keyAt, proven, provenMembers } from "../../values/read";
import type { ListValue, Option, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const ALLOWED = "allowed_domains";
const BLOCKED = "blocked_domains";
const DOMAIN = /^(https?:\/\/)?([^/]*)(.*)$/is;

export const invalidDomainFilter: Rule = {
  id: "invalid-domain-filter",
  severity: "error",
  scope: "entry",
  fix: { safe: "removes a scheme or an empty block list" },
  docs: {
    summary: "A web tool's list of domains is refused, or does not match what it seems to.",
    details:
      "A tool takes an allow list or a block list, not both, and web search takes no empty one. A domain has no scheme and no `*` in its host; subdomains are covered anyway. On web fetch an entry with a path never matches. A host outside ASCII gets a hint, as it may be a look-alike.",
    bad: example([builtin("web_search_20250305", "web_search", { allowed_domains: ["https://example.com"] })]),
    good: example([builtin("web_search_20250305", "web_search", { allowed_domains: ["example.com"] })]),
  },
  check(context) {
    const tools = context.request.entries.filter(isBuiltin).filter(({ spec }) => spec.fields?.[ALLOWED]);
    const sound = tools.flatMap((tool) => {
      checkLists(context, tool);
      return [ALLOWED, BLOCKED]
        .flatMap((key) => provenMembers(get(tool.object, key), tool.when))
        .flatMap(({ value, when }) => (value.kind === "string" ? [{ value, when }] : []))
        .filter((domain) => checkDomain(context, tool, domain));
    });
    const foreign = sound.find(({ value }) => /\P{ASCII}/u.test(value.value.split("/", 1)[0] ?? ""));
    if (!foreign) return;
    context.report({
      at: foreign.value.at,
      when: foreign.when,
      severity: "hint",
      message: `${code(foreign.value.value)} has characters outside ASCII, which can look like another domain's. Prefer its ASCII form.`,
      url: context.catalog.url("server-tools"),
    });
  },
};

function checkLists({ catalog, report }: RuleContext, { object, spec, when: present }: BuiltinTool): void {
  const url = catalog.url("server-tools");
  const isRefusedEmpty = ({ value }: Option<ListValue>): boolean =>
    spec.family === "web_search" && value.items.length === 0 && !value.open;
  const lists = (key: string, when: Guard): Option<ListValue>[] => proven("list", get(object, key), when);
  for (const key of [ALLOWED, BLOCKED]) {
    for (const { value, when } of lists(key, present).filter(isRefusedEmpty)) {
      const caveat = key === ALLOWED ? "Without the list, it no longer limits the domains." : undefined;
      report({
        at: value.at,
        when,
        url,
        message: `${code(key)} is empty, so ${refusal()}. Name a domain, or leave the list out.`,
        fixes: get(object, key) === value ? [asSafe(removeKey(object, key, caveat))] : [],
      });
    }
  }
  const filled = (key: string, when: Guard): Option<ListValue>[] =>
    lists(key, when).filter((list) => !isRefusedEmpty(list));
  const [both] = filled(ALLOWED, present).flatMap(({ when }) => filled(BLOCKED, when));
  if (!both) return;
  report({
    at: keyAt(object, BLOCKED),
    when: both.when,
    url,
    message: `A web tool takes ${code(ALLOWED)} or ${code(BLOCKED)}, not both, so ${refusal()}. Keep one.`,
    related: [{ at: keyAt(object, ALLOWED), message: "The other list" }],
    fixes: [
      removeKey(object, BLOCKED, "What it blocked within the allowed domains is then allowed."),
      removeKey(object, ALLOWED, "Every domain that is not blocked is then allowed."),
    ],
  });
}

/** Whether the domain is sound. One fix mends all that is wrong with it. */
function checkDomain({ catalog, report }: RuleContext, tool: BuiltinTool, domain: Option<StringValue>): boolean {
  const { value, when } = domain;
  const [, scheme, host = "", path = ""] = DOMAIN.exec(value.value) ?? [];
  const hasDeadPath = tool.spec.family === "web_fetch" && path.length > 1;
  const hasWildcard = host.includes("*");
  if (!scheme && !hasWildcard && !hasDeadPath) return true;
  const mended = host.replace(/^\*\./, "") + (hasDeadPath || path === "/" ? "" : path);
  const caveat = hasDeadPath || hasWildcard ? `It then covers all of ${code(mended)}.` : undefined;
  report({
    at: value.at,
    when,
    severity: scheme || hasWildcard ? "error" : "warning",
    message: scheme
      ? `A domain is written without ${code(scheme)}, so ${refusal()}.`
      : hasWildcard
        ? `A domain takes no \`*\` in its host, so ${refusal()}. Subdomains are covered without one.`
        : "Web fetch matches domains only, so an entry with a path never matches: it neither allows nor blocks anything. Remove the path.",
    url: catalog.url("server-tools"),
    fixes: mended && !/^[^/]*\*/.test(mended) ? [asSafe(useText(value, mended, caveat))] : [],
  });
  return false;
}
