import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../../scripts/lib/project.mjs";
import {
  agentModule,
  customTool,
  EDITED_TYPE,
  jsonRequest,
  MISTAKEN_TYPE,
  ordinaryModule,
  sdkModule,
  toolList,
} from "./sources.mjs";

export interface Document {
  /** The workspace that it is opened in. */
  readonly root: string;
  readonly file: string;
  readonly languageId: string;
  readonly text: string;
}

const SDK = "node_modules/@anthropic-ai/sdk";
const FILES_PER_PACKAGE = 100;
const CLAUDE_FILE_EVERY = 20;
const MODULE_TOOLS = 20;
const IMPORTERS = 3;

function write(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A project of one file, with the SDK installed. */
export function typescriptProject(folder: string, lines: number): Document {
  const document = {
    root: folder,
    file: path.join(folder, "agent.ts"),
    languageId: "typescript",
    text: sdkModule(lines),
  };
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", skipLibCheck: true, types: [] };
  write(document.file, document.text);
  write(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  // The SDK alone: TypeScript would index every other package for its imports.
  mkdirSync(path.dirname(path.join(folder, SDK)), { recursive: true });
  symlinkSync(path.join(ROOT, SDK), path.join(folder, SDK), "junction");
  return document;
}

export function jsonProject(folder: string, tools: number): Document {
  const document = {
    root: folder,
    file: path.join(folder, "a.claude-request.json"),
    languageId: "json",
    text: jsonRequest(tools),
  };
  write(document.file, document.text);
  return document;
}

/** About 100 lines a file, and one file in twenty declares tools. The last of those holds the only mistake. */
export function monorepo(folder: string, files: number): string {
  for (let index = 1; index <= files; index++) {
    const source = index % CLAUDE_FILE_EVERY === 0 ? sdkModule(300) : ordinaryModule(30 + ((index * 37) % 100), index);
    const text = index === files ? source.replace(EDITED_TYPE, MISTAKEN_TYPE) : source;
    write(path.join(folder, `packages/part-${Math.ceil(index / FILES_PER_PACKAGE)}/src/module-${index}.ts`), text);
  }
  return folder;
}

export function folderWith(folder: string, files: Readonly<Record<string, string>>): string {
  for (const [name, text] of Object.entries(files)) write(path.join(folder, name), text);
  return folder;
}

/** Adds a module of tools to a folder, and with `imported` the requests that send them. */
export function toolsModule(folder: string, { imported }: { imported: boolean }): Document {
  const text = `export const tools = ${JSON.stringify(toolList(MODULE_TOOLS), null, 2)};\n`;
  const document = { root: folder, file: path.join(folder, "packages/tools/tools.ts"), languageId: "typescript", text };
  write(document.file, text);
  for (let part = 1; imported && part <= IMPORTERS; part++)
    write(
      path.join(folder, `packages/part-${part}/src/agent.ts`),
      agentModule(["tools"], "../../tools/tools", "tools"),
    );
  return document;
}

/** A request that takes each of its tools from one index, which passes on a module for each. The last is a mistake. */
export function barrel(folder: string, modules: number): string {
  const names = Array.from({ length: modules }, (_, index) => `tool${index}`);
  for (const [index, name] of names.entries()) {
    const tool = index === modules - 1 ? { type: MISTAKEN_TYPE, name: "web_search" } : customTool(index);
    write(path.join(folder, `tools/${name}.ts`), `export const ${name} = ${JSON.stringify(tool, null, 2)};\n`);
  }
  return folderWith(folder, {
    "tools/index.ts": names.map((name) => `export * from "./${name}";\n`).join(""),
    "agent.ts": agentModule(names, "./tools", `[${names.join(", ")}]`),
  });
}
