/** What a folder walk leaves out unless asked: tests, which are often wrong on purpose, and code that nobody edits. */

const INSTALLED_FOLDER =
  /^(?:node_modules|bower_components|site-packages|dist-packages|__pycache__|@anthropic-ai|\..*)$/;

/** Dot-folders in which people keep scripts of their own. */
const SCRIPT_FOLDER = /^\.(?:github|gitlab|ci|circleci|buildkite)$/;

const TEST_FOLDER =
  /^_*(?:(?:\w+[-_])?tests|test|e2e|mocks|(?:test[-_]?)?fixtures?|test[-_]?(?:data|utils)|cassettes|snapshots)_*$/i;

const GENERATED_FOLDER = /^_*(?:dist|build|out|coverage|cdk\.out|generated|vendor|vendored|third[-_]party)_*$/i;

const TEST_FILE = /\.(?:test|spec|test-d|e2e|fixture|snap)\.|^test_.*\.py$|_test\.\w+$|^conftest\.py$/;

const GENERATED_FILE =
  /[.-](?:min|bundle|chunk)\.[cm]?js$|\.d\.[cm]?ts$|\.generated\.|[.-]lock\.json$|^npm-shrinkwrap\.json$/;

/** Entries that together mark a virtual environment, a conda environment, or a copy of the Python or TypeScript SDK. */
const INSTALLED_MARKS = [
  ["pyvenv.cfg"],
  ["conda-meta"],
  ["_base_client.py", "resources", "types"],
  ["core", "internal", "resources", "client.ts", "version.ts"],
  ["core", "internal", "resources", "client.js", "version.js"],
];

/** Such folders can be huge, so their files are not even counted. */
export function isInstalledFolder(name: string): boolean {
  return INSTALLED_FOLDER.test(name) && !SCRIPT_FOLDER.test(name);
}

/** `path` starts at the folder that is walked. */
export function isInInstalledFolder(path: string): boolean {
  return path.split("/").slice(0, -1).some(isInstalledFolder);
}

export function holdsInstalledCode(entries: ReadonlySet<string>): boolean {
  return INSTALLED_MARKS.some((marks) => marks.every((name) => entries.has(name)));
}

export function isSkippedFolder(name: string): boolean {
  return TEST_FOLDER.test(name) || GENERATED_FOLDER.test(name);
}

export function isSkippedFile(name: string, siblings: ReadonlySet<string>): boolean {
  return TEST_FILE.test(name) || GENERATED_FILE.test(name) || siblings.has(`${name}.map`);
}
