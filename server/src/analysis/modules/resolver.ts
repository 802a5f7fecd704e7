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

/** Says which file of the project an import means. It answers for one state of the folders and manifests. */
export class Resolver {
  private readonly scripts: ScriptPaths;
  private readonly known = new Map<string, readonly string[]>();

  constructor(
    private readonly manifests: Manifests,
    private readonly isOpen: (path: string) => boolean,
  ) {
    this.scripts = new ScriptPaths(manifests);
  }

  /** The files that it may mean, the likeliest first. They need not exist. */
  candidates(specifier: string, { path, language }: Importer): readonly string[] {
    const isPython = language === "python" || language === "notebook";
    if ((isPython ? PYTHON_LIBRARY : SCRIPT_LIBRARY).test(specifier) && !DATA_FILE.test(specifier)) return [];
    const folder = parentOf(path);
    return getOrAdd(this.known, `${isPython}\0${folder}\0${specifier}`, () => [
      ...(isPython ? pythonCandidates(specifier, folder, this.manifests) : this.scripts.candidates(specifier, folder)),
      ...(DATA_FILE.test(specifier) ? this.dataCandidates(specifier, folder) : []),
    ]);
  }

  resolve(specifier: string, importer: Importer): string | undefined {
    const exists = (path: string): boolean => this.manifests.exists(path) || this.isOpen(path);
    return this.candidates(specifier, importer).find((path) => path !== importer.path && exists(path));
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
