// Bundles the extension, the server, the CLI and the API into dist/. It prints nothing to stdout,
// where callers of `npm pack` expect only the archive's name.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeApiTypes } from "./lib/api-types.mjs";
import { licenceNotices } from "./lib/notices.mjs";
import { ROOT } from "./lib/project.mjs";

const DIST = path.join(ROOT, "dist");

const BUNDLES: (BuildOptions & { entryPoints: [string]; outfile: string })[] = [
  { entryPoints: ["client/src/extension.ts"], outfile: "dist/extension.js", external: ["vscode"] },
  { entryPoints: ["server/src/lsp/launch.ts"], outfile: "dist/server.js" },
  { entryPoints: ["server/src/lsp/main.ts"], outfile: "dist/server.bundle.js" },
  { entryPoints: ["server/src/cli/launch.ts"], outfile: "dist/cli.js" },
  { entryPoints: ["server/src/cli/main.ts"], outfile: "dist/cli.bundle.js" },
  { entryPoints: ["server/src/cli/parser-thread.ts"], outfile: "dist/parser.js" },
  { entryPoints: ["server/src/api/index.ts"], outfile: "dist/api.cjs" },
  { entryPoints: ["server/src/host/mcp/client.ts"], outfile: "dist/mcp-client.js" },
];

/** `import()` of a module that has a bundle of its own loads that bundle, so that no start pays for it. */
const SEPARATE_BUNDLES: Plugin = {
  name: "separate-bundles",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: specifier }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = path.resolve(resolveDir, `${specifier}.ts`);
      const own = BUNDLES.find(({ entryPoints: [entry] }) => path.join(ROOT, entry) === source);
      return own && { path: `./${path.basename(own.outfile)}`, external: true };
    });
  },
};

const WASM = [
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  ...["typescript", "tsx", "python", "bash"].map(
    (language) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`,
  ),
];

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
const bundled = await Promise.all(BUNDLES.map(bundle));
for (const file of WASM) copyFileSync(path.join(ROOT, file), path.join(DIST, path.basename(file)));
writeFileSync(path.join(DIST, "api.mjs"), 'export * from "./api.cjs";\n');
writeApiTypes(DIST);
writeFileSync(path.join(DIST, "THIRD-PARTY-NOTICES.txt"), licenceNotices([...bundled.flat(), ...WASM]));

/** Writes one bundle and gives the files that went into it. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    minify: true,
    legalComments: "none",
    // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
    mainFields: ["module", "main"],
    // Its ES module reads import.meta.url, which CommonJS lacks.
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    banner: { js: '"use strict";' },
    supported: { "dynamic-import": false },
    plugins: [SEPARATE_BUNDLES],
    ...options,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
