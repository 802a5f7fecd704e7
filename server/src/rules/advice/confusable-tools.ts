import type { Tool } from "../../requests/request";
import { groupBy } from "../../values/group";
import { together } from "../../values/guard";
import { Memo } from "../../values/memo";
import { get, textOf } from "../../values/read";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

/** Verbs that say the same in a tool's name, each as the first of its kind. */
const SYNONYMS: ReadonlyMap<string, string> = new Map(
  [
    ["get", "fetch", "retrieve", "read", "load"],
    ["search", "find", "lookup", "query"],
    ["create", "add", "make"],
    ["update", "edit", "modify", "change"],
    ["delete", "remove"],
  ].flatMap((verbs) => verbs.map((verb) => [verb, verbs[0] ?? verb] as const)),
);

/** The share of their words that two descriptions must have in common. */
const MIN_OVERLAP = 0.75;

const meanings = new Memo<string>();

export const confusableTools: Rule = {
  id: "confusable-tools",
  severity: "hint",
  scope: "entry",
  docs: {
    summary: "Two tools have nearly the same name and nearly the same description.",
    details:
      "Claude may call one for the other. Names count as alike when only their order of words, a plural or a verb of the same meaning sets them apart. One pair is reported for each list.",
    bad: example([
      customTool("get_order", { description: "Gets an order of the shop by its id." }),
      customTool("fetch_orders", { description: "Fetches the orders of the shop by id." }),
    ]),
    good: example([
      customTool("get_order", { description: "Gets an order of the shop by its id." }),
      customTool("fetch_orders", { description: "Lists what one customer has bought, newest first." }),
    ]),
  },
  check({ request, catalog, report }) {
    if (request.tools.length < 2) return;
    const named = request.tools.filter(({ kind, name }) => kind === "custom" && name);
    for (const [first, ...others] of groupBy(named, ({ name = "" }) => meaningOf(name)).values()) {
      const second = first && others.find((other) => areAlike(first, other));
      if (!first || !second) continue;
      report({
        at: second.at,
        when: together(first.when, second.when),
        message: `${code(second.name ?? "")} has nearly the name and description of ${code(first.name ?? "")}, so Claude may call one for the other. Say when to use each, or merge them.`,
        url: catalog.url("define-tools"),
        related: [{ at: first.at, message: "The other tool" }],
      });
      return;
    }
  },
};

function areAlike(one: Tool, other: Tool): boolean {
  const [own, rival] = [one, other].map(({ object }) => textOf(get(object, "description"))?.trim());
  // `tool-conflict` has equal names, and `duplicate-description` equal descriptions.
  if (!own || !rival || own === rival || one.name === other.name || !together(one.when, other.when)) return false;
  const words = new Set(wordsOf(own));
  const rivalWords = new Set(wordsOf(rival));
  const shared = [...words].filter((word) => rivalWords.has(word)).length;
  return shared / Math.max(words.size, rivalWords.size) >= MIN_OVERLAP;
}

function meaningOf(name: string): string {
  return meanings.get(name, () => wordsOf(name).sort().join());
}

function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}?\p{Ll}+|[\p{L}\d]+/gu) ?? []).map((written) => {
    const word = written.toLowerCase().replace(/(?<=ch)es$|s$/, "");
    return SYNONYMS.get(word) ?? word;
  });
}
