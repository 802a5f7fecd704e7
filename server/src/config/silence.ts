import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";

/** The text of a toolvet.json that turns a rule off for one file. Undefined where the text is too wrong to add to. */
export function withRuleOff(text: string, relativePath: string, rule: string): string | undefined {
  const errors: ParseError[] = [];
  const config = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const { overrides = [] } = config;
  if (errors.length > 0 || config.constructor !== Object || !Array.isArray(overrides)) return undefined;
  const glob = `./${relativePath.replace(/[\\*?[\]{}!+@|]/g, "\\$&")}`;
  // A later entry outranks an earlier one, so only the last can take one more rule.
  const last = overrides.at(-1);
  const isOwn = last?.files?.length === 1 && last.files[0] === glob && last.rules?.constructor === Object;
  const indentation = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indentation[0] === " ", tabSize: indentation.length };
  const edits = isOwn
    ? modify(text, ["overrides", overrides.length - 1, "rules", rule], "off", { formattingOptions })
    : modify(text, ["overrides", -1], { files: [glob], rules: { [rule]: "off" } }, { formattingOptions });
  return applyEdits(text, edits) + (text === "" ? "\n" : "");
}
