/** Writes one request in each language and in the layouts that people use. */
import fc from "fast-check";

export const layouts = fc.record({
  language: fc.constantFrom("json", "ts", "py", "ipynb", "sh"),
  lines: fc.constantFrom("one", "many", "hanging"),
  indent: fc.constantFrom("  ", "    ", "\t"),
  trailingComma: fc.boolean(),
  comments: fc.constantFrom("none", "above", "after", "inline"),
  quote: fc.constantFrom('"', "'"),
  newline: fc.constantFrom("\n", "\r\n"),
  constants: fc.boolean(),
});

class Name {
  constructor(readonly text) {}
}

/** The text, its path, and the comments in it, each with the keys that lead to its entry. */
export function render({ betas, ...body }, layout) {
  const { language, newline } = layout;
  const comments = [];
  const print = printer(layout, comments);
  const code = () => {
    const fields = { ...body, ...(betas.length > 0 && { betas }) };
    const hoisted = layout.constants ? ["model", "tools", "betas"].filter((key) => key in fields) : [];
    const declare = (key) =>
      language === "ts"
        ? `const ${key.toUpperCase()} = ${print(fields[key])};\n`
        : `${key.toUpperCase()} = ${print(fields[key])}\n`;
    const constants = hoisted.map(declare).join("");
    for (const key of hoisted) fields[key] = new Name(key.toUpperCase());
    return language === "ts"
      ? `import Anthropic from "@anthropic-ai/sdk";\n${constants}await new Anthropic().beta.messages.create(${print(fields)});\n`
      : `import anthropic\n${constants}anthropic.Anthropic().beta.messages.create${print(fields, "", true)}\n`;
  };
  const header = betas.length > 0 ? `  -H "anthropic-beta: ${betas.join(",")}" \\\n` : "";
  const text = {
    json: () => print(body),
    ts: code,
    py: code,
    ipynb: () =>
      JSON.stringify({ cells: [{ cell_type: "code", source: code().split(/(?<=\n)/) }], nbformat: 4 }, null, 1),
    sh: () =>
      `curl https://api.anthropic.com/v1/messages \\\n  -H "anthropic-version: 2023-06-01" \\\n${header}  -d '${print(body)}'\n`,
  }[language]();
  // A shell does not continue a line that ends in a carriage return.
  return { path: `/app/main.${language}`, text: language === "sh" ? text : text.replaceAll("\n", newline), comments };
}

function printer({ language, lines, indent, ...layout }, comments) {
  const isPython = language === "py" || language === "ipynb";
  const isData = language === "json" || language === "sh";
  const quote = isData ? '"' : layout.quote;
  const canComment = language !== "sh" && (layout.comments === "inline" ? !isPython : lines === "many");
  function comment(place, owner) {
    if (!canComment || layout.comments !== place) return "";
    const words = `note ${comments.length}, kept.`;
    comments.push({ words, owner });
    return place === "inline" ? ` /* ${words} */` : `${isPython ? "#" : "//"} ${words}`;
  }
  function print(value, line = "", asKeywords = false, path = []) {
    if (value instanceof Name) return value.text;
    if (typeof value === "string") return quote + value + quote;
    if (typeof value === "boolean" && isPython) return value ? "True" : "False";
    if (typeof value !== "object") return String(value);
    const isList = Array.isArray(value);
    const [open, close] = asKeywords ? "()" : isList ? "[]" : "{}";
    const inner = line + indent;
    const label = (key) => (isList ? "" : asKeywords ? `${key}=` : `${language === "ts" ? key : print(key)}: `);
    const entries = Object.entries(value).map(([key, item], index, all) => {
      const comma = index < all.length - 1 || (layout.trailingComma && !isData) ? "," : "";
      const owner = [...path, isList && typeof item === "string" ? item : key];
      const [above, after] = [comment("above", owner), comment("after", owner)];
      return `${above && `${above}\n${inner}`}${label(key)}${print(item, inner, false, owner)}${comment("inline", owner)}${comma}${after && ` ${after}`}`;
    });
    if (entries.length === 0 || lines === "one") return open + entries.join(" ") + close;
    const body = entries.join(`\n${inner}`);
    return lines === "hanging" ? open + body + close : `${open}\n${inner}${body}\n${line}${close}`;
  }
  return print;
}
