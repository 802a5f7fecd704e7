import { Edit, Language as Grammar, Parser, type Point, type Tree } from "web-tree-sitter";
import { checkCodeLength, checkParts } from "../values/limits";
import type { SourceFile } from "../values/source";
import { differenceBetween } from "./difference";
import { type JsonDocument, readJson } from "./json";
import { rereadJson } from "./json-edit";

/** The bytes of `web-tree-sitter.wasm`, `tree-sitter-python.wasm` and so on. */
export type GrammarLoader = (fileName: string) => Uint8Array<ArrayBuffer>;

/** The entries of one project load the same modules again and again. A tree takes about 30 bytes a character. */
const KEPT_CHARACTERS = 1_500_000;

export interface Parsed {
  readonly file: SourceFile;
  readonly tree: Tree;
}

/** Parses source code, and re-parses only what changed since a file was last seen. */
export class Parsers {
  private readonly parsers = new Map<string, Parser>();
  private readonly recent = new Map<string, Parsed>();
  /** Of the texts in `recent`. */
  private characters = 0;
  private readonly json = new Map<string, { file: SourceFile; document: JsonDocument }>();

  private constructor(private readonly load: GrammarLoader) {}

  static async create(load: GrammarLoader): Promise<Parsers> {
    await Parser.init({ wasmBinary: load("web-tree-sitter.wasm") });
    return new Parsers(load);
  }

  /** The tree lives until the file is parsed again with other text, forgotten or trimmed. */
  parse(file: SourceFile): Parsed {
    checkCodeLength(file.text.length);
    const parsed = this.parseAnySize(file);
    checkParts(parsed.tree.rootNode.descendantCount, "syntax nodes");
    return parsed;
  }

  private parseAnySize(file: SourceFile): Parsed {
    const previous = this.take(file.path);
    const isSameLanguage = previous?.file.language === file.language;
    if (isSameLanguage && previous.file.text === file.text) {
      const parsed = file.pieces ? { file, tree: previous.tree } : previous;
      return this.keep(parsed);
    }
    if (isSameLanguage) previous.tree.edit(editBetween(textToParse(previous.file), textToParse(file)));
    const tree = this.parserFor(file).parse(textToParse(file), isSameLanguage ? previous.tree : undefined);
    previous?.tree.delete();
    if (!tree) throw new Error("the parser gave no tree");
    return this.keep({ file, tree });
  }

  private take(path: string): Parsed | undefined {
    const parsed = this.recent.get(path);
    this.recent.delete(path);
    this.characters -= parsed?.file.text.length ?? 0;
    return parsed;
  }

  private keep(parsed: Parsed): Parsed {
    this.recent.set(parsed.file.path, parsed);
    this.characters += parsed.file.text.length;
    return parsed;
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
    this.take(path)?.tree.delete();
  }

  /** Frees all but the trees used last. Call it between analyses only. */
  trim(): void {
    for (const [path, { file }] of this.recent) {
      if (this.characters - file.text.length <= KEPT_CHARACTERS) return;
      this.forget(path);
    }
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

function editBetween(before: string, after: string): Edit {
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
