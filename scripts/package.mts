// Packs the built extension as toolvet.vsix.
import { rmSync, statSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { ROOT, VSIX } from "./lib/project.mjs";

const MAX_BYTES = 2_000_000;

await createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  // The extension's page loads only https addresses, so it has a text of its own, without links or pictures.
  readmePath: "media/extension-page.md",
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});

const { size } = statSync(VSIX);
if (size >= MAX_BYTES) {
  rmSync(VSIX);
  console.error(`The .vsix came to ${size} bytes and was removed: it must stay under ${MAX_BYTES}.`);
  process.exitCode = 1;
}
