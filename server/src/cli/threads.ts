/**
 * Shares the files of a check among threads. Each goes through the same list, and takes the batches that no other has.
 * The check of a file depends on the files alone, so footprints are passed on only to save work.
 */
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Footprint } from "../analysis/footprint";
import type { Project } from "../analysis/project";
import { checkFile, checkInTurn, type FileCheck } from "./findings";
import { openProject, type ProjectSetup } from "./open-project";
import type { Run } from "./run";
import { withProgress } from "./terminal";

/** What must be left for each thread, for one more to pay for starting and warming up. */
const WORK_PER_THREAD_MS = 2000;
/** Until then the main thread is warming up itself, and its pace says little. */
const PACE_KNOWN_AFTER_MS = 1000;
/** Neighbours import the same modules, so they stay together. */
const FILES_PER_BATCH = 8;

const NOBODY = 0;
const MAIN_THREAD = 1;

interface Work {
  readonly due: readonly string[];
  readonly withFixes: boolean;
  /** Every file that may use one of them is checked too. */
  readonly isWhole: boolean;
}

interface Share extends Work {
  readonly thread: number;
  /** The thread that has taken each batch. */
  readonly owners: Int32Array;
}

export interface WorkerData extends Share {
  readonly setup: ProjectSetup;
  readonly port: MessagePort;
}

/** The main thread gets a `check` with it, and passes the rest on. */
interface Message {
  readonly path: string;
  readonly footprint: Footprint | undefined;
  readonly check?: FileCheck;
}

/** A file's length says little of the time that it takes, so this goes by the pace so far. */
export function threadsThatPay(elapsedMs: number, filesDone: number, filesLeft: number): number {
  if (elapsedMs < PACE_KNOWN_AFTER_MS) return 1;
  return Math.floor(((elapsedMs / filesDone) * filesLeft) / WORK_PER_THREAD_MS);
}

/** In the order of `due`. Without `threads`, more are started as the work turns out to be long. */
export async function checkInThreads(run: Run, work: Work, threads: number | undefined): Promise<FileCheck[]> {
  const { project } = run;
  const batches = Math.ceil(work.due.length / FILES_PER_BATCH);
  const owners = new Int32Array(new SharedArrayBuffer(batches * Int32Array.BYTES_PER_ELEMENT));
  const helpers: Helper[] = [];
  const checks = new Map<string, FileCheck>();
  const [began, cores] = [performance.now(), availableParallelism()];
  const addHelpers = (): void => {
    const paying = threadsThatPay(performance.now() - began, checks.size, work.due.length - checks.size);
    const wanted = Math.min(threads ?? Math.min(paying, cores), batches);
    while (helpers.length + 1 < wanted)
      helpers.push(startHelper({ ...work, owners, thread: MAIN_THREAD + 1 + helpers.length }, run.setup));
  };
  const spread = ({ path, footprint, check }: Message, from?: MessagePort): void => {
    if (check) checks.set(path, check);
    if (from && footprint) project.entries.adopt(project, path, footprint);
    for (const { port } of helpers) if (port !== from) port.postMessage({ path, footprint } satisfies Message);
  };
  const listen = (): void => {
    for (const { port } of helpers) for (const message of waitingOn(port)) spread(message, port);
  };

  const share = { ...work, owners, thread: MAIN_THREAD };
  for (const path of claimed(share, withProgress(work.due))) {
    addHelpers();
    listen();
    spread(checked(project, path, work));
  }
  await Promise.all(
    helpers.map(({ thread, worker, port, exited }) => {
      port.on("message", (message) => spread(message, port));
      return owners.includes(thread) ? exited : worker.terminate();
    }),
  );
  listen();
  for (const { port } of helpers) port.close();
  // What had to wait is done here, and so is what a helper has failed on, where the failure is reported.
  return work.due.map((path) => checks.get(path) ?? checkFile(project, path, work));
}

/** All that a helper thread does. */
export async function help({ setup, port, ...share }: WorkerData): Promise<void> {
  const project = await openProject(setup);
  for (const path of claimed(share, share.due)) {
    for (const other of waitingOn(port))
      if (other.footprint) project.entries.adopt(project, other.path, other.footprint);
    port.postMessage(checked(project, path, share));
  }
}

interface Helper {
  readonly thread: number;
  readonly worker: Worker;
  readonly port: MessagePort;
  readonly exited: Promise<unknown>;
}

function startHelper(share: Share, setup: ProjectSetup): Helper {
  const { port1, port2 } = new MessageChannel();
  const workerData: WorkerData = { ...share, setup, port: port2 };
  const worker = new Worker(join(__dirname, "cli.js"), { workerData, transferList: [port2] });
  const exited = new Promise((resolve) => worker.on("error", resolve).on("exit", resolve));
  return { thread: share.thread, worker, port: port1, exited };
}

function* claimed({ owners, thread }: Share, due: Iterable<string>): Generator<string> {
  let index = 0;
  for (const path of due) {
    const owner = Atomics.compareExchange(owners, Math.floor(index++ / FILES_PER_BATCH), NOBODY, thread);
    if (owner === NOBODY || owner === thread) yield path;
  }
}

function checked(project: Project, path: string, work: Work): Message {
  const check = (work.isWhole ? checkInTurn : checkFile)(project, path, work);
  return { path, check, footprint: project.entries.latest(path) };
}

function* waitingOn(port: MessagePort): Generator<Message> {
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) yield next.message;
}
