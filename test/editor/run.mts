// Runs the editor suite in a downloaded VS Code (--download), the one at VSCODE_EXECUTABLE, or else code-server.
// TEST_ONLY=text runs only the tests whose name holds that text.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { ROOT } from "../../scripts/lib/project.mjs";
import { withCopyOf, withTemporaryFolder, writeProfile } from "./rig/workspace.mjs";

const { values } = parseArgs({ options: { download: { type: "boolean" } } });
const desktop = values.download ? await downloadAndUnzipVSCode() : process.env.VSCODE_EXECUTABLE;

// Inside the extension's folder, the suite shares its `vscode` module.
const suite = path.join(ROOT, ".vscode-test/suite.js");
await build({
  entryPoints: [path.join(ROOT, "test/editor/suite/index.ts")],
  outfile: suite,
  bundle: true,
  platform: "node",
  external: ["vscode"],
});

await withCopyOf(path.join(ROOT, "test/editor/workspace"), (workspace) =>
  withTemporaryFolder((profile) => {
    writeProfile(profile);
    // A window that was opened on a plain folder restarts its extensions to take a second one.
    const workspaceFile = `${workspace}.code-workspace`;
    writeFileSync(workspaceFile, JSON.stringify({ folders: [{ path: workspace }] }));
    return runTests({
      vscodeExecutablePath: desktop || path.join(ROOT, "test/editor/rig/launcher.mts"),
      extensionDevelopmentPath: path.resolve(ROOT),
      extensionTestsPath: suite,
      launchArgs: [workspaceFile, `--user-data-dir=${profile}`],
    });
  }),
);
