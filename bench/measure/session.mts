import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  type CompletionItem,
  type CompletionList,
  createMessageConnection,
  type Diagnostic,
  type Hover,
  type MessageConnection,
  type Position,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import type { Document } from "../inputs/projects.mjs";

export const PROBE = fileURLToPath(new URL("probe.cjs", import.meta.url));

export interface ServerSpec {
  readonly name: string;
  /** Node's arguments. */
  readonly args: readonly string[];
  readonly initializationOptions?: object;
  /** Sent as the client's settings once the server is initialized. */
  readonly settings?: object;
  /** Whether it must report the benchmark's mistake and offer tool types. Its answers are then checked. */
  readonly knowsTools: boolean;
}

/** One language server process, driven over stdio as an editor that pulls diagnostics would drive it. */
export class Session {
  private readonly process: ChildProcess;
  private readonly connection: MessageConnection;
  private version = 0;

  constructor(
    readonly server: ServerSpec,
    { probed = false } = {},
  ) {
    this.process = probed
      ? spawn(process.execPath, ["--expose-gc", "--require", PROBE, ...server.args], {
          stdio: ["pipe", "pipe", "ignore", "ipc"],
        })
      : spawn(process.execPath, server.args, { stdio: ["pipe", "pipe", "ignore"] });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.process.stdout as Readable),
      new StreamMessageWriter(this.process.stdin as Writable),
    );
    this.connection.onRequest(() => null);
    // Disposing rejects the pending request, so a server that dies fails the run instead of hanging it.
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
  }

  async initialize(document: Document): Promise<void> {
    const uri = pathToFileURL(document.root).href;
    const { initializationOptions, settings } = this.server;
    await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: uri,
      workspaceFolders: [{ uri, name: "bench" }],
      capabilities: { textDocument: { diagnostic: {}, completion: { completionItem: { snippetSupport: true } } } },
      initializationOptions,
    });
    await this.connection.sendNotification("initialized", {});
    if (settings) await this.connection.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  open(document: Document): Promise<void> {
    const { languageId, text } = document;
    const textDocument = { ...identify(document), languageId, text, version: ++this.version };
    return this.connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  close(document: Document): Promise<void> {
    return this.connection.sendNotification("textDocument/didClose", { textDocument: identify(document) });
  }

  overtype(document: Document, start: Position, text: string): Promise<void> {
    return this.connection.sendNotification("textDocument/didChange", {
      textDocument: { ...identify(document), version: ++this.version },
      contentChanges: [{ range: { start, end: { ...start, character: start.character + text.length } }, text }],
    });
  }

  async diagnostics(document: Document): Promise<Diagnostic[]> {
    const params = { textDocument: identify(document) };
    return (await this.connection.sendRequest<{ items: Diagnostic[] }>("textDocument/diagnostic", params)).items;
  }

  async completions(document: Document, position: Position): Promise<CompletionItem[]> {
    const answer = await this.connection.sendRequest<CompletionList | CompletionItem[] | null>(
      "textDocument/completion",
      { textDocument: identify(document), position },
    );
    return Array.isArray(answer) ? answer : (answer?.items ?? []);
  }

  hover(document: Document, position: Position): Promise<Hover | null> {
    return this.connection.sendRequest("textDocument/hover", { textDocument: identify(document), position });
  }

  /** Resident memory of the process and those it started, as `ps` gives it. */
  residentBytes(): number {
    const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/\s+/).map(Number) as [pid: number, parent: number, kilobytes: number]);
    const total = (root: number | undefined): number =>
      table.reduce((sum, [pid, parent, size]) => sum + (pid === root ? size : parent === root ? total(pid) : 0), 0);
    return total(this.process.pid) * 1024;
  }

  /**
   * Milliseconds of CPU in all threads so far, or the bytes of heap and external memory, WebAssembly's included, that a
   * garbage collection leaves. Needs `probed`.
   */
  async probe(what: "cpu" | "memory"): Promise<number> {
    this.process.send(what);
    return (await once(this.process, "message"))[0];
  }

  async stop(): Promise<void> {
    const exited = once(this.process, "exit");
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    this.process.stdin?.end();
    await exited;
  }
}

function identify({ file }: Document): { uri: string } {
  return { uri: pathToFileURL(file).href };
}
