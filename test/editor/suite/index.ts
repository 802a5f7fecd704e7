// Runs inside the extension host and uses only VS Code's API, so it is the same on the desktop and in code-server.
import { commands } from "./commands";
import { features } from "./features";
import { firstHour } from "./first-hour";
import { mcp } from "./mcp";
import { modules } from "./modules";
import { start } from "./start";

export async function run(): Promise<void> {
  // The tests share one window, and the first needs it untouched.
  const tests = Object.entries({ ...start, ...features, ...mcp, ...modules, ...firstHour, ...commands }).filter(
    ([name]) => name.includes(process.env.TEST_ONLY ?? ""),
  );
  let failed = 0;
  for (const [name, test] of tests) {
    try {
      await test();
      console.log(`ok - ${name}`);
    } catch (error) {
      failed++;
      console.log(`not ok - ${name}\n${error instanceof Error ? error.stack : error}`);
    }
  }
  console.log(`editor: ${tests.length - failed} passed, ${failed} failed`);
  if (failed > 0 || tests.length === 0) throw new Error("The editor suite did not pass.");
}
