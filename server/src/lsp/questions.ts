/** All that is asked about one file. Parameters and answers are plain data, so that either thread can answer. */
import { codeActions } from "./actions";
import { complete } from "./completion";
import { checkFile } from "./diagnostics";
import { card, codeLenses, hover, report } from "./lookups";
import type { Session } from "./session";

const advance = ({ analyses }: Session, path: string): boolean => analyses.advance(path);

const QUESTIONS = { checkFile, advance, complete, hover, card, codeActions, codeLenses, report };

export type Question = keyof typeof QUESTIONS;
export type ParamsOf<Name extends Question> = Parameters<(typeof QUESTIONS)[Name]>[1];
export type AnswerOf<Name extends Question> = ReturnType<(typeof QUESTIONS)[Name]>;

export function answer<Name extends Question>(session: Session, name: Name, params: ParamsOf<Name>): AnswerOf<Name> {
  return (QUESTIONS[name] as (session: Session, params: ParamsOf<Name>) => AnswerOf<Name>)(session, params);
}
