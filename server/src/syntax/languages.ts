import type { Language } from "../values/source";

export const BY_EXTENSION: Readonly<Record<string, Language>> = {
  json: "json",
  jsonc: "json",
  jsonl: "jsonl",
  ndjson: "jsonl",
  ts: "typescript",
  mts: "typescript",
  cts: "typescript",
  tsx: "tsx",
  js: "tsx",
  mjs: "tsx",
  cjs: "tsx",
  jsx: "tsx",
  py: "python",
  ipynb: "notebook",
  sh: "shell",
  bash: "shell",
  zsh: "shell",
  md: "markdown",
  mdx: "markdown",
  yaml: "yaml",
  yml: "yaml",
};

export function languageOfPath(path: string): Language | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return Object.hasOwn(BY_EXTENSION, extension) ? BY_EXTENSION[extension] : undefined;
}

/** Markdown only has hovers, and YAML is read only when code loads it. */
export function isChecked(path: string): boolean {
  const language = languageOfPath(path);
  return language !== undefined && language !== "markdown" && language !== "yaml";
}

/** It has a grammar of its own. */
export function isCode(language: Language): boolean {
  return language === "typescript" || language === "tsx" || language === "python" || language === "shell";
}
