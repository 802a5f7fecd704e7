#!/usr/bin/env tsx
// Takes desktop VS Code's flags, so that @vscode/test-electron can launch code-server in its place.
import { parseArgs } from "node:util";
import { withCodeServer } from "./code-server.mjs";

const SUITE_TIMEOUT_MS = 30 * 60_000;
const WORKBENCH_CHATTER =
  /builtin extensions|connection token|Creating a socket|grace time|Service Worker|Creation of workbench|is (?:un)?responsive|bulkeditpreview/;

const { values, positionals } = parseArgs({ strict: false });

process.exitCode = await withCodeServer({}, async ({ page, open }) => {
  let finish: (status: number) => void;
  const status = new Promise<number>((resolve, reject) => {
    finish = resolve;
    setTimeout(() => reject(new Error("The suite did not finish.")), SUITE_TIMEOUT_MS).unref();
  });
  // The web workbench calls these two globals, where they exist, with log lines and the suite's exit status.
  await page.exposeFunction("codeAutomationLog", (_level: string, args: unknown[]) => {
    if (!WORKBENCH_CHATTER.test(String(args[0]))) console.log(...args);
  });
  await page.exposeFunction("codeAutomationExit", (code: number) => finish(code));
  await open(String(positionals[0]), {
    extensionDevelopmentPath: String(values.extensionDevelopmentPath),
    extensionTestsPath: String(values.extensionTestsPath),
  });
  return status;
});
