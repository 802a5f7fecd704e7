import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** A folder of server/src may import from its own row and the rows above. */
const LAYERS = [
  ["values", "wording"],
  ["catalog"],
  ["syntax"],
  ["evaluate"],
  ["requests"],
  ["json-schema"],
  ["libraries"],
  ["tokens"],
  ["fixes"],
  ["rules"],
  ["config"],
  ["analysis"],
  ["features"],
  ["host"],
  ["lsp", "cli", "api"],
];
const KNOW_THE_SYSTEM = ["host", "lsp", "cli", "api"];
const SHARED_WITH_CLIENT = ["server/src/values/group", "server/src/lsp/protocol", "server/src/catalog/prefilter"];

const folderOf = (file: string) => /^server\/src\/([^/]+)\//.exec(`${file}/`)?.[1] ?? "";
const layerOf = (file: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));

function isAllowed(file: string, specifier: string): boolean {
  // Whatever these import would end up in the client.
  if (SHARED_WITH_CLIENT.includes(file.replace(/\.ts$/, ""))) return false;
  if (isBuiltin(specifier)) return KNOW_THE_SYSTEM.includes(folderOf(file));
  if (!specifier.startsWith(".")) return true;
  const target = path.posix.join(path.posix.dirname(file), specifier);
  if (file.startsWith("client/")) return target.startsWith("client/") || SHARED_WITH_CLIENT.includes(target);
  // The rules are reached through their registry alone.
  if (/^server\/src\/rules\/[^/]+\//.test(target) && folderOf(file) !== "rules") return false;
  if (target.startsWith("schemas/") || target === "package.json") return true;
  return layerOf(target) !== -1 && layerOf(target) <= layerOf(file);
}

const sources = ["client/src", "server/src"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${folder}/${file.replaceAll(path.sep, "/")}`),
);

test("every server file belongs to a layer", () => {
  expect(sources.filter((file) => file.startsWith("server/") && layerOf(file) === -1)).toEqual([]);
});

test("imports point one way", () => {
  const imports = sources.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(file, "utf8"), true, true)
      .importedFiles.map(({ fileName }) => [file, fileName] as const),
  );
  expect(imports).toContainEqual(["client/src/documents.ts", "../../server/src/catalog/prefilter"]);
  expect(imports.filter(([file, specifier]) => !isAllowed(file, specifier))).toEqual([]);
});

test.each([
  ["server/src/rules/a.ts", "../features/hover"],
  ["server/src/rules/a.ts", "node:fs"],
  ["server/src/features/a.ts", "../rules/versions/legacy-tool"],
  ["server/src/syntax/a.ts", "path"],
  ["server/src/cli/a.ts", "../../../client/src/words"],
  ["server/src/lsp/protocol.ts", "../catalog"],
  ["client/src/a.ts", "../../server/src/catalog"],
])("%s may not import %s", (file, specifier) => {
  expect(isAllowed(file, specifier)).toBe(false);
});
