import { readdirSync, readFileSync } from "node:fs";
import { fixAll } from "../../server/src/analysis/fixes";
import { analyse } from "../support/check";

export function input(name) {
  return readFileSync(new URL(`inputs/${name}`, import.meta.url), "utf8");
}

export const INPUTS = readdirSync(new URL("inputs", import.meta.url)).filter((name) => name.includes("."));

/** The text after `--fix`, or with `options.unsafe` after `--unsafe-fixes`. */
export function afterFixAll(extension, text, options = {}) {
  const { project, path } = analyse(extension, text, options);
  return fixAll(project, path, { unsafe: options.unsafe ?? false }).document(path).text;
}
