import { Edit, Language as Grammar, Parser, type Point, type Tree } from "web-tree-sitter";
import { checkCodeLength, checkParts } from "../values/limits";
import { Recent } from "../values/recent";
import type { SourceFile } from "../values/source";
import { differenceBetween } from "./difference";
import { type JsonDocument, readJson } from "./json";
import { rereadJson } from "./json-edit";
import { type Node, type NodeTable, rootOf } from "./tree";
import { type Copy, copyTree, termsOf } from "./tree-copy";

/** The bytes of `web-tree-sitter.wasm`, `tree-sitter-python.wasm` and so on. */
export type GrammarLoader = (fileName: string) => Uint8Array<ArrayBuffer>;

/**
 * The entries of one project load the same modules again and again. A `Parsed` that was handed out holds all that was
 * worked out from it, and a bare copy of a tree takes only about 6 bytes a character.
 */
const KEPT_CHARACTERS = { used: 1_500_000, copied: 12_000_000 };
/** The parser's own trees only make the next parse of the same file quicker. One takes about 30 bytes a character. */
const KEPT_TREES = 4;

/** Emscripten turns the options of the first start into the running module. */
const runtime: { instantiateWasm?: Instantiator; HEAPU8?: Uint8Array<ArrayBuffer> } = {};

type Instantiator = (
  imports: WebAssembly.Imports,
  done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
) => void;

export interface Parsed {
  readonly file: SourceFile;
  readonly root: Node;
}

interface KeptTree {
  readonly file: SourceFile;
  readonly tree: Tree;
  copy?: Copy;
}

/** Parses source code, and re-parses only what changed since a file was last seen. */
export class Parsers {
  /** Gives what `tableOf` has given in another thread, where it has. */
  parsedAhead?: (file: SourceFile) => NodeTable | undefined;
  private readonly parsers = new Map<string, Parser>();
  private readonly used = new Recent<Parsed>(KEPT_CHARACTERS.used, ({ file }) => file.text.length);
  private readonly copied = new Recent<Parsed>(KEPT_CHARACTERS.copied, ({ file }) => file.text.length);
  private readonly trees = new Map<string, KeptTree>();
  private readonly json = new Map<string, { file: SourceFile; document: JsonDocument }>();

  private constructor(private readonly load: GrammarLoader) {}

  static async create(load: GrammarLoader): Promise<Parsers> {
    // Compiling in the background would wait behind V8's optimiser, which may be busy for long.
    runtime.instantiateWasm ??= (imports, done) => {
      const module = new WebAssembly.Module(load("web-tree-sitter.wasm"));
      done(new WebAssembly.Instance(module, imports), module);
    };
    await Parser.init(runtime);
    return new Parsers(load);
  }

  parse(file: SourceFile): Parsed {
    const isCurrent = (parsed: Parsed | undefined): parsed is Parsed =>
      parsed?.file.language === file.language && parsed.file.text === file.text;
    const [used, copied] = [this.used.get(file.path), this.copied.get(file.path)];
    const { root } = this.copied.put(file.path, isCurrent(copied) ? copied : { file, root: this.copyOf(file) });
    return this.used.put(file.path, isCurrent(used) && !file.pieces ? used : { file, root });
  }

  /** Plain data. Call `forget` before giving its buffers away. */
  tableOf(file: SourceFile): NodeTable {
    checkCodeLength(file.text.length);
    const previous = this.trees.get(file.path);
    const old = previous?.file.language === file.language ? previous : undefined;
    old?.tree.edit(editBetween(textToParse(old.file), textToParse(file)));
    const tree = this.parserFor(file).parse(textToParse(file), old?.tree);
    this.freeTree(file.path);
    if (!tree) throw new Error("the parser gave no tree");
    const kept: KeptTree = { file, tree };
    this.trees.set(file.path, kept);
    for (const path of this.trees.keys()) if (this.trees.size > KEPT_TREES) this.freeTree(path);
    checkParts(tree.rootNode.descendantCount, "syntax nodes");
    if (!runtime.HEAPU8) throw new Error("the parser was started by other code");
    kept.copy = copyTree(tree, runtime.HEAPU8.buffer, old?.copy);
    return kept.copy.table;
  }

  private copyOf(file: SourceFile): Node {
    this.release(file.path);
    const table = this.parsedAhead?.(file) ?? this.tableOf(file);
    return rootOf(table, termsOf(this.parserFor(file).language as Grammar), file.text);
  }

  private freeTree(path: string): void {
    this.trees.get(path)?.tree.delete();
    this.trees.delete(path);
  }

  /** For a document that is being edited. What it gave for the version before becomes void. */
  readEditedJson(file: SourceFile): JsonDocument {
    const previous = this.json.get(file.path);
    if (previous?.file === file) return previous.document;
    this.json.delete(file.path);
    const document = previous ? rereadJson(previous.document, previous.file, file) : readJson(file);
    this.json.set(file.path, { file, document });
    return document;
  }

  forget(path: string): void {
    this.json.delete(path);
    this.used.delete(path);
    this.copied.delete(path);
    this.freeTree(path);
  }

  /** Lets go of what was worked out from the file, and keeps its tree. */
  release(path: string): void {
    this.used.delete(path);
  }

  private parserFor({ language }: SourceFile): Parser {
    const name = language === "shell" ? "bash" : language;
    const parser =
      this.parsers.get(name) ??
      new Parser().setLanguage(Grammar.loadSync(new WebAssembly.Module(this.load(`tree-sitter-${name}.wasm`))));
    this.parsers.set(name, parser);
    return parser;
  }
}

/** Python ends a line at a bare CR too, and its grammar does not. The offsets stay as they are. */
function textToParse({ language, text }: SourceFile): string {
  return language === "python" && text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

export function editBetween(before: string, after: string): Edit {
  const { start, oldEnd, newEnd } = differenceBetween(before, after);
  return new Edit({
    startIndex: start,
    oldEndIndex: oldEnd,
    newEndIndex: newEnd,
    startPosition: pointAt(before, start),
    oldEndPosition: pointAt(before, oldEnd),
    newEndPosition: pointAt(after, newEnd),
  });
}

function pointAt(text: string, offset: number): Point {
  let row = 0;
  let lineStart = 0;
  for (let next = text.indexOf("\n"); next >= 0 && next < offset; next = text.indexOf("\n", next + 1)) {
    row++;
    lineStart = next + 1;
  }
  return { row, column: offset - lineStart };
}
