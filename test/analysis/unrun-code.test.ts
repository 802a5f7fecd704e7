import { describe, expect, test } from "vitest";
import { projectOf } from "../support/project";

const ADVISOR = '{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}';

function rulesIn(files) {
  const paths = Object.keys(files).map((path) => `/app/${path}`);
  const project = projectOf(Object.fromEntries(Object.values(files).map((text, index) => [paths[index], text])));
  return project
    .analyze(paths[0])
    .findings.filter(({ severity }) => severity === "error")
    .map(({ rule }) => rule);
}

/** The loop is long and names no part of a request, so it is not run. */
const python = (imports, betas, before) => (change) =>
  `import anthropic, os
${imports}
def main():
    ${before ?? "pass"}
    for line in open("features.txt"):
        name = line.strip().lower().replace("_", "-")
        if name and not name.startswith("#") and len(name) < 80 and name not in os.environ.get("OFF", "").split(","):
            print("enabling", name, len(name), sep=" ")
            ${change}
    anthropic.Anthropic().beta.messages.create(model="claude-sonnet-4-6", max_tokens=9, messages=[], betas=${betas},
        tools=[${ADVISOR}])
main()`;

const script = (imports, betas) => (change) =>
  `import Anthropic from "@anthropic-ai/sdk";
${imports}
async function main() {
  for (const line of process.argv) {
    const name = line.trim().toLowerCase().replaceAll("_", "-");
    if (name && !name.startsWith("#") && name.length < 80 && !process.env.OFF.split(",").includes(name)) {
      console.log("enabling", name, name.length);
      ${change};
    }
  }
  await new Anthropic().beta.messages.create({ model: "claude-sonnet-4-6", max_tokens: 9, messages: [], betas: ${betas},
    tools: [${ADVISOR}] });
}
await main();`;

const CONFIG = 'MODEL = "claude-sonnet-4-6"\nBETAS = []\nBETA = "other"';
const MODULES = {
  "config.py": CONFIG,
  "core/__init__.py": "from .settings import BETAS",
  "core/settings.py": CONFIG,
  "config.ts": "export const BETAS = [];",
  "barrel.ts": 'export * from "./config";',
  "old.cjs": 'module.exports = { beta: "other" };',
  "data.json": '{ "betas": [] }',
};

describe.each([
  ["py", python("from config import BETAS", "BETAS"), "BETAS.append(name)"],
  ["py", python("from core import BETAS", "BETAS"), "BETAS.append(name)"],
  ["py", python("import config", "config.BETAS"), "config.BETAS.append(name)"],
  ["py", python("import config", "config.BETAS", "print(config.BETA)"), "config.BETAS.extend([name])"],
  ["py", python("import config", "[config.BETA]"), "config.BETA = name"],
  ["py", python("import config", "[config.BETA]"), "config.BETA, other = name, 1"],
  ["py", python("import config", "[config.BETA]"), "setattr(config, line, name)"],
  ["py", python("from core import settings", "settings.BETAS"), "settings.BETAS.append(name)"],
  ["py", python("import core.settings", "core.settings.BETAS"), "core.settings.BETAS.append(name)"],
  ["ts", script('import { BETAS } from "./barrel";', "BETAS"), "BETAS.push(name)"],
  ["ts", script('import * as config from "./config";', "config.BETAS"), "config.BETAS.push(name)"],
  ["ts", script('import old from "./old.cjs";', "[old.beta]"), "old.beta = name"],
  ["ts", script('import old from "./old.cjs";', "[old.beta]"), "old[line] = name"],
  ["ts", script('import data from "./data.json";', "data.betas"), "data.betas.push(name)"],
])("a loop that is not run (%s, %#)", (extension, program, change) => {
  test(`may do ${change}`, () => {
    expect(rulesIn({ [`main.${extension}`]: program(change), ...MODULES })).toEqual([]);
  });

  test("changes nothing that it does not name", () => {
    expect(rulesIn({ [`main.${extension}`]: program("print(name)"), ...MODULES })).toEqual(["missing-beta"]);
  });
});
