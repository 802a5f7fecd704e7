// What an editor does to a server, timed. Every answer is checked, since a wrong one would be quick for no good reason.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostic, Position } from "vscode-languageserver/node";
import type { Document } from "../inputs/projects.mjs";
import { EDITED_TYPE, MISTAKEN_TYPE } from "../inputs/sources.mjs";
import { timed } from "./sampling.mjs";
import { type ServerSpec, Session } from "./session.mjs";

const ERROR = 1;
const HOVER_EVERY_MS = 20;

export async function started(server: ServerSpec, document: Document, { probed = false } = {}): Promise<Session> {
  const session = new Session(server, { probed });
  await session.initialize(document);
  await session.open(document);
  expectErrors(session, await session.diagnostics(document), false);
  return session;
}

/** From spawning the server to the diagnostics of a document with a mistake. */
export async function coldStart(server: ServerSpec, document: Document): Promise<number> {
  const mistaken = { ...document, text: document.text.replace(EDITED_TYPE, MISTAKEN_TYPE) };
  const { ms, result } = await timed(async () => {
    const session = new Session(server);
    await session.initialize(mistaken);
    await session.open(mistaken);
    return { session, diagnostics: await session.diagnostics(mistaken) };
  });
  expectErrors(result.session, result.diagnostics, true);
  await result.session.stop();
  return ms;
}

/** Even rounds make the mistake and odd ones mend it. */
export async function keystroke(session: Session, document: Document, round: number): Promise<number> {
  const mistaken = round % 2 === 0;
  const position = inEditedType(document, EDITED_TYPE.length - 1);
  const { ms, result } = await timed(async () => {
    await session.overtype(document, position, mistaken ? "4" : "5");
    return session.diagnostics(document);
  });
  expectErrors(session, result, mistaken);
  return ms;
}

/** The server's CPU time for edits that each ask for diagnostics, sent without waiting. The last makes the mistake. */
export async function cpuForEdits(session: Session, document: Document, edits: number): Promise<number> {
  await keystroke(session, document, 1);
  const position = inEditedType(document, EDITED_TYPE.length - 1);
  const before = await session.probe("cpu");
  const digits = Array.from({ length: edits }, (_, index) => ((edits - index) % 2 === 1 ? "4" : "3"));
  const answers = await Promise.all(
    digits.map((digit) => Promise.all([session.overtype(document, position, digit), session.diagnostics(document)])),
  );
  expectErrors(session, answers.at(-1)?.[1] ?? [], true);
  return (await session.probe("cpu")) - before;
}

export async function hover(session: Session, document: Document): Promise<number> {
  const position = inEditedType(document, 1);
  const { ms, result } = await timed(() => session.hover(document, position));
  assert.match(JSON.stringify(result), /web_search/, `${session.server.name} gave no hover`);
  return ms;
}

/** Hovers in one document again and again while another is opened and checked. */
export async function slowestHoverDuring(
  session: Session,
  small: Document,
  large: Document,
  round: number,
): Promise<number> {
  let isChecking = true;
  const checked = visit(session, large, round).finally(() => {
    isChecking = false;
  });
  const hovering = async (): Promise<number> => {
    let slowest = 0;
    while (isChecking) {
      await sleep(HOVER_EVERY_MS);
      slowest = Math.max(slowest, await hover(session, small));
    }
    return slowest;
  };
  return (await Promise.all([hovering(), checked]))[0];
}

export async function completion(session: Session, document: Document): Promise<number> {
  const position = inEditedType(document, 0);
  const { ms, result } = await timed(() => session.completions(document, position));
  const { name, knowsTools } = session.server;
  assert.ok(!knowsTools || result.some(({ label }) => label.includes("web_search_")), `${name} offered no tool type`);
  return ms;
}

/** Opens the text under a new name, waits for its diagnostics, and closes it. */
export async function visit(session: Session, document: Document, round: number): Promise<number> {
  const copy = { ...document, file: document.file.replace(/[^/\\]+$/, (name) => `${round}-${name}`) };
  const { ms, result } = await timed(async () => {
    await session.open(copy);
    return session.diagnostics(copy);
  });
  expectErrors(session, result, false);
  await session.close(copy);
  return ms;
}

function inEditedType({ text }: Document, offset: number): Position {
  const lines = text.slice(0, text.indexOf(EDITED_TYPE) + offset).split("\n");
  return { line: lines.length - 1, character: (lines.at(-1) as string).length };
}

function expectErrors({ server }: Session, diagnostics: readonly Diagnostic[], mistaken: boolean): void {
  const errors = diagnostics.filter(({ severity }) => severity === ERROR);
  if (mistaken) assert.ok(!server.knowsTools || errors.length > 0, `${server.name} missed the mistake`);
  else assert.deepEqual(errors, [], `${server.name} found errors in a correct document`);
}
