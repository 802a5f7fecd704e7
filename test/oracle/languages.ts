/** What the generator needs to know of each language. The constructs themselves are in `constructs/`. */
import { readdirSync, readFileSync } from "node:fs";
import { runJavaScript } from "./stubs/javascript";
import { runPython } from "./stubs/python";

export interface Construct {
  readonly name: string;
  readonly template: string;
}

function read(path) {
  return readFileSync(new URL(`constructs/${path}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

function constructsOf(folder): Record<string, Construct[]> {
  const files = readdirSync(new URL(`constructs/${folder}`, import.meta.url)).filter((file) => file.endsWith(".txt"));
  return Object.fromEntries(
    files.map((file) => {
      const group = file.replace(".txt", "");
      const sections = read(`${folder}/${file}`).split(/^## /m).slice(1);
      const constructs = sections.map((section) => {
        const [title, ...lines] = section.trim().split("\n");
        return { name: `${group}: ${title}`, template: lines.join("\n") };
      });
      return [group, constructs];
    }),
  );
}

export const LANGUAGES = {
  js: {
    extension: "mjs",
    constructs: constructsOf("javascript"),
    unseen: read("javascript/unseen.mjs"),
    imports: ['import Anthropic from "@anthropic-ai/sdk";', 'import * as unseen from "unseen";'],
    client: "const client = new Anthropic();",
    /** What a synchronous function cannot hold. */
    waits: /\bawait\b/,
    canWaitInFunction: false,
    declaresOuterNames: false,
    flagTests: (name) => [`process.env.${name}`, `(process.env.${name} === "1")`],
    constant: (name, value) => `const ${name} = ${value};`,
    field: (key, value) => `${key}: ${value}`,
    nameOfTool: ".name",
    run: runJavaScript,
  },
  py: {
    extension: "py",
    constructs: constructsOf("python"),
    unseen: read("python/unseen.py"),
    imports: ["import os", "import anthropic", "import unseen"],
    client: "client = anthropic.Anthropic()",
    /** What a coroutine cannot hold. */
    waits: /\basyncio\.run\b/,
    canWaitInFunction: true,
    declaresOuterNames: true,
    flagTests: (name) => [`os.environ.get("${name}")`, `(os.getenv("${name}") == "1")`],
    constant: (name, value) => `${name} = ${value}`,
    field: (key, value) => `${key}=${value}`,
    nameOfTool: '["name"]',
    run: runPython,
  },
};

export type Language = (typeof LANGUAGES)[keyof typeof LANGUAGES];
