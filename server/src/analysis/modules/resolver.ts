import { getOrAdd } from "../../values/memo";
import type { SourceFile } from "../../values/source";
import { join, parentOf } from "../paths";
import type { Manifests } from "./manifests";
import { pythonCandidates } from "./python-paths";
import { ScriptPaths } from "./script-paths";

/** What is known of a library holds in its own repository too, and beside a file that has its name. */
const PYTHON_LIBRARY =
  /^(?:anthropic|claude_agent_sdk|openai|boto3|botocore|requests|httpx|aiohttp|urllib|litellm|langchain(?:_core|_anthropic)?|langgraph|pydantic(?:_ai)?|(?:fast)?mcp|os|json|yaml|copy|enum|typing(?:_extensions)?|pathlib|itertools|functools|collections|dataclasses)(?:\.|$)/;
const SCRIPT_LIBRARY =
  /^(?:node:|(?:ai|zod|langchain|openai|@(?:ai-sdk|anthropic-ai|langchain|modelcontextprotocol))(?:\/|$))/;

const DATA_FILE = /\.(?:json|ya?ml)$/;

export type Importer = Pick<SourceFile, "path" | "language">;

/** By the importer's folder, and then by specifier. */
type ByFolder = Map<string, Map<string, readonly string[]>>;

/** Says which file of the project an import means. It answers for one state of the folders and manifests. */
export class Resolver {
  private readonly scripts: ScriptPaths;
  private readonly known: Record<"python" | "script", ByFolder> = { python: new Map(), script: new Map() };

  constructor(
    private readonly manifests: Manifests,
    private readonly isOpen: (path: string) => boolean,
  ) {
    this.scripts = new ScriptPaths(manifests);
  }

  /** The files that it may mean, the likeliest first. They need not exist. */
  candidates(specifier: string, { path, language }: Importer): readonly string[] {
    const isPython = language === "python" || language === "notebook";
    const folder = parentOf(path);
    const known = getOrAdd(this.known[isPython ? "python" : "script"], folder, () => new Map());
    return getOrAdd(known, specifier, () => {
      const isData = DATA_FILE.test(specifier);
      if (!isData && (isPython ? PYTHON_LIBRARY : SCRIPT_LIBRARY).test(specifier)) return [];
      return [
        ...(isPython
          ? pythonCandidates(specifier, folder, this.manifests)
          : this.scripts.candidates(specifier, folder)),
        ...(isData ? this.dataCandidates(specifier, folder) : []),
      ];
    });
  }

  resolve(specifier: string, importer: Importer): string | undefined {
    return this.candidates(specifier, importer).find((path) => path !== importer.path && this.exists(path));
  }

  exists(path: string): boolean {
    return this.manifests.exists(path) || this.isOpen(path);
  }

  /** The source does not show the working folder, which is most likely the file's own or one above it. */
  private dataCandidates(path: string, folder: string): string[] {
    if (/^(?:[A-Z]:)?\//.test(path)) return [path];
    return this.manifests.foldersFrom(folder).map((one) => join(one, path));
  }

  hasFolder(path: string): boolean {
    return this.manifests.exists(path) && this.manifests.list(path).size > 0;
  }
}
