import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import ignore, { type Ignore } from "ignore";
import { parentOf, prefixOf } from "./paths";
import { readSource } from "./read";

/** The .gitignore files that hold in a folder, the nearest first. */
export type GitIgnores = readonly Level[];

interface Level {
  readonly prefix: string;
  readonly rules: Ignore;
  /** What Git tracks below it although a rule matches, with the folders on the way. */
  tracked(): ReadonlySet<string>;
}

const OPTIONS = { ignorecase: false, allowRelativePaths: true };

/** Those between a folder and the top of its repository. A folder that the user names is walked even if ignored. */
export function gitIgnoresAbove(folder: string): GitIgnores {
  const parent = parentOf(folder);
  if (parent === undefined || existsSync(`${prefixOf(folder)}.git`)) return [];
  const above = withGitIgnore(gitIgnoresAbove(parent), parent);
  return isMatched(above, `${folder}/`) ? [] : entering(above, folder);
}

export function withGitIgnore(above: GitIgnores, folder: string): GitIgnores {
  const prefix = prefixOf(folder);
  const source = readSource(`${prefix}.gitignore`);
  if (source.kind !== "text") return above;
  let paths: ReadonlySet<string> | undefined;
  const tracked = (): ReadonlySet<string> => {
    paths ??= trackedThoughIgnored(prefix);
    return paths;
  };
  // The farthest file answers for the whole repository, so Git is asked once.
  return [{ prefix, rules: ignore(OPTIONS).add(source.text), tracked: above[0]?.tracked ?? tracked }, ...above];
}

/** Empty without Git, or outside a repository. */
function trackedThoughIgnored(prefix: string): ReadonlySet<string> {
  const listing = ["ls-files", "-z", "--cached", "--ignored", "--exclude-per-directory=.gitignore"];
  // A repository's settings may name a program as its monitor, and Windows would find a `git` in the working folder.
  const { stdout } = spawnSync("git", ["-c", "core.fsmonitor=", "-C", prefix, ...listing], {
    cwd: __dirname,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const paths = new Set<string>();
  for (const file of stdout?.split("\0") ?? [])
    for (const step of file.matchAll(/\/|$/g)) paths.add(prefix + file.slice(0, step.index + 1));
  return paths;
}

/** A folder's path must end in a slash. */
export function isGitIgnored(ignores: GitIgnores, path: string): boolean {
  return isMatched(ignores, path) && !ignores[0]?.tracked().has(path);
}

function isMatched(ignores: GitIgnores, path: string): boolean {
  for (const { prefix, rules } of ignores) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Where a nearer file takes a folder back, the farther one must stop ignoring what is in it. */
export function entering(ignores: GitIgnores, folder: string): GitIgnores {
  if (isMatched(ignores, `${folder}/`)) return ignores;
  return ignores.map((level) => {
    const relative = `${folder.slice(level.prefix.length)}/`;
    if (!level.rules.ignores(relative)) return level;
    const exception = `!/${relative.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { ...level, rules: ignore(OPTIONS).add(level.rules).add(exception) };
  });
}
