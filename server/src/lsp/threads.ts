/** Decides which thread answers. A large or slow file goes to a worker, so that checking it holds up no other file. */
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { mayConcernClaude } from "../analysis/analyze";
import type { Document } from "../analysis/project";
import { type AnswerOf, answer, type ParamsOf, type Question } from "./questions";
import { applyChange, type Change, type Session } from "./session";
import type { PlainText, Task } from "./worker";

/** In characters. Data is read several times faster than code. */
const LARGE_CODE = 100_000;
const LARGE_DATA = 400_000;

/** A file is slow once it has held this thread up so long, so often. The first time may be the server's own start. */
const SLOW = { ms: 250, times: 2 };

/** The worker's memory is given back this long after the last of its files was of use. */
const IDLE_MS = 60_000;

export class Threads {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  /** The worker gets one task at a time, so that those that are no longer wanted never reach it. */
  private lastTask: Promise<unknown> = Promise.resolve();
  /** The settings and the open documents: all that a new worker needs. */
  private readonly state = new Map<string | undefined, Change>();
  private unsent = new Map<string, Change>();
  /** How often each open document has been slow. */
  private readonly delays = new Map<string, number>();

  constructor(private readonly session: Session) {}

  apply(change: Change): void {
    applyChange(this.session, change);
    if (change.kind === "closed") for (const byPath of [this.state, this.delays]) byPath.delete(change.path);
    else if ("texts" in change || change.kind === "settings") this.state.set(change.path, change);
    if (!this.worker) return;
    const key = `${change.kind} ${change.path}`;
    this.unsent.delete(key);
    this.unsent.set(key, change);
  }

  /** `isWanted` is asked when the question's turn comes, and the answer is null where it says no. */
  async ask<Name extends Question>(
    path: string,
    name: Name,
    params: ParamsOf<Name>,
    isWanted: () => boolean,
  ): Promise<AnswerOf<Name> | null> {
    const ifWanted = <Result>(work: () => Result): Result | null => (isWanted() ? work() : null);
    const document = this.session.project.document(path);
    if (!document || !this.needsWorker(document)) return ifWanted(() => this.here(path, name, params));
    const task = this.lastTask.then(() => ifWanted(() => this.inWorker(name, params)));
    this.lastTask = task.catch(() => undefined);
    return task as Promise<AnswerOf<Name> | null>;
  }

  private needsWorker(document: Document): boolean {
    return isLarge(document) || (this.delays.get(document.path) ?? 0) >= SLOW.times;
  }

  private here<Name extends Question>(path: string, name: Name, params: ParamsOf<Name>): AnswerOf<Name> {
    const began = performance.now();
    const result = answer(this.session, name, params);
    if (performance.now() - began > SLOW.ms && this.session.documents.get(path))
      this.delays.set(path, (this.delays.get(path) ?? 0) + 1);
    return result;
  }

  private async inWorker(name: Question, params: ParamsOf<Question>): Promise<unknown> {
    clearTimeout(this.idleTimer);
    const changes = [...(this.worker ? this.unsent : this.state).values()].map((change) =>
      "texts" in change ? { ...change, texts: change.texts.map(toPlainText) } : change,
    );
    this.unsent = new Map();
    this.worker ??= this.startWorker();
    this.worker.postMessage({ changes, name, params } satisfies Task);
    try {
      return (await once(this.worker, "message"))[0];
    } catch (error) {
      this.worker = undefined;
      throw error;
    } finally {
      this.idleTimer = setTimeout(() => this.stopIfUnused(), IDLE_MS).unref();
    }
  }

  private startWorker(): Worker {
    const { capabilities, options } = this.session;
    return new Worker(join(__dirname, "server.js"), { workerData: { capabilities, options } });
  }

  private stopIfUnused(): void {
    if (this.session.documents.all().some((document) => this.needsWorker(document))) {
      this.idleTimer?.refresh();
      return;
    }
    void this.worker?.terminate();
    this.worker = undefined;
  }
}

function isLarge(document: Document): boolean {
  const length = (document.cells ?? [document]).reduce((sum, { text }) => sum + text.length, 0);
  const isData = document.language === "json" || document.language === "jsonl";
  return length > (isData ? LARGE_DATA : LARGE_CODE) && mayConcernClaude(document);
}

function toPlainText(live: TextDocument): PlainText {
  return { uri: live.uri, languageId: live.languageId, version: live.version, text: live.getText() };
}
