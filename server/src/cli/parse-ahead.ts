/**
 * Has a thread parse the files that are due, while this one reads and checks them. Unlike checking, parsing needs hardly any
 * warming up. A tree that is not there in time is made here, so the thread may be slow or fail.
 */
import { join } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { isCode, languageOfPath } from "../syntax/languages";
import type { NodeTable } from "../syntax/tree";
import type { SourceFile } from "../values/source";
import { claim, type Order, type ParserData, type Result } from "./parse-orders";
import { PAYS_FROM_CHARACTERS } from "./tiering";

/** In characters: from where a thread pays for its start, and how much may wait. The trees take six times as much. */
const LOAD = { least: PAYS_FROM_CHARACTERS, most: 8_000_000 };
/** Both threads may come to parse the same file, which for a longer one costs too much. */
const MAX_FILE_LENGTH = 250_000;

export class ParseAhead {
  private readonly orders = new Map<string, Order>();
  private readonly tables = new Map<number, NodeTable>();
  private readonly claims: Int32Array;
  private characters = 0;
  private port: MessagePort | undefined;

  constructor(files: number) {
    this.claims = new Int32Array(new SharedArrayBuffer(files * Int32Array.BYTES_PER_ELEMENT));
  }

  wants(path: string): boolean {
    const language = languageOfPath(path);
    return language !== undefined && isCode(language) && !this.orders.has(path) && this.characters <= LOAD.most;
  }

  offer(file: SourceFile): void {
    if (file.text.length > MAX_FILE_LENGTH || !this.wants(file.path)) return;
    const order = { id: this.orders.size, file };
    this.orders.set(file.path, order);
    this.characters += file.text.length;
    if (this.port) this.port.postMessage(order);
    else if (this.characters >= LOAD.least) this.start();
  }

  readonly take = (file: SourceFile): NodeTable | undefined => {
    const order = this.orders.get(file.path);
    if (!order || !this.port || claim(this.claims, order)) return undefined;
    for (let next = receiveMessageOnPort(this.port); next; next = receiveMessageOnPort(this.port)) {
      const { id, table }: Result = next.message;
      this.tables.set(id, table);
    }
    const table = this.tables.get(order.id);
    this.tables.delete(order.id);
    return order.file.text === file.text ? table : undefined;
  };

  private start(): void {
    const { port1, port2 } = new MessageChannel();
    const workerData: ParserData = { claims: this.claims, port: port2 };
    new Worker(join(__dirname, "parser.js"), { workerData, transferList: [port2] })
      .on("error", () => undefined)
      .unref();
    for (const order of this.orders.values()) port1.postMessage(order);
    this.port = port1;
  }
}
