import { asSafe } from "../../fixes/fix";
import { setKey, useText } from "../../fixes/plain";
import { isBuiltin } from "../../requests/request";
import type { Guard } from "../../values/guard";
import { get, isMissing, proven, provenOptions, textOf } from "../../values/read";
import type { ObjectValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code, listOf } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const invalidLocation: Rule = {
  id: "invalid-location",
  severity: "error",
  scope: "entry",
  fix: { safe: "sets the `type`, or uses a country's current code" },
  docs: {
    summary: "A web search tool's `user_location` is malformed.",
    details:
      'It needs `type: "approximate"` and at least one of `city`, `region`, `country` and `timezone`. The country is a two-letter ISO 3166 code, and the time zone an IANA name.',
    bad: example([builtin("web_search_20250305", "web_search", { user_location: { country: "GB" } })]),
    good: example([
      builtin("web_search_20250305", "web_search", { user_location: { type: "approximate", country: "GB" } }),
    ]),
  },
  check(context) {
    for (const tool of context.request.entries.filter(isBuiltin)) {
      if (!tool.spec.fields?.user_location) continue;
      for (const { value, when } of proven("object", get(tool.object, "user_location"), tool.when)) {
        // A builder may add the type.
        if (tool.form !== "built" || value.fields.has("type")) checkType(context, value, when);
        checkPlace(context, value, when);
      }
    }
  },
};

function checkType({ catalog, report }: RuleContext, location: ObjectValue, given: Guard): void {
  const { type, source } = catalog.constraints.location;
  for (const { value, when } of provenOptions(get(location, "type"), given)) {
    if (value.kind === "unknown" || textOf(value) === type) continue;
    report({
      at: value.at,
      when,
      message: `\`user_location\` needs the \`type\` ${code(type)}, so ${refusal()}.`,
      url: catalog.url(source),
      fixes: [asSafe(setKey(location, "type", type))],
    });
  }
}

function checkPlace({ catalog, report }: RuleContext, location: ObjectValue, given: Guard): void {
  const { keys, source } = catalog.constraints.location;
  const url = catalog.url(source);
  if (keys.every((key) => isMissing(get(location, key)))) {
    const message = `\`user_location\` names no place, so ${refusal("warning")}. Give ${listOf(keys, "or")}.`;
    report({ at: location.at, when: given, severity: "warning", message, url });
  }
  for (const { value, when } of proven("string", get(location, "country"), given)) {
    const meant = countryCode(value.value);
    if (meant === value.value.toUpperCase()) continue;
    report({
      at: value.at,
      when,
      url,
      message: `${code(value.value)} is not a two-letter ISO 3166 country code, so ${refusal()}.${meant ? ` Use ${code(meant)}.` : ""}`,
      fixes: meant ? [asSafe(useText(value, meant))] : [],
    });
  }
  for (const { value, when } of proven("string", get(location, "timezone"), given)) {
    if (isTimeZone(value.value)) continue;
    const message = `${code(value.value)} is not an IANA time zone, so ${refusal("warning")}. Use a name such as \`Europe/Paris\`.`;
    report({ at: value.at, when, severity: "warning", message, url });
  }
}

/** The current code of a country, such as `GB` for `UK`. Undefined for what is no code at all. */
function countryCode(text: string): string | undefined {
  const region = /^[a-z]{2}$/i.test(text) ? new Intl.Locale(`und-${text}`).region : undefined;
  return region && new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(region) ? region : undefined;
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    // Some runtimes also take an offset.
    return !/^[+-]/.test(timeZone);
  } catch {
    return false;
  }
}
