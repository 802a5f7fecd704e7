/** Plays replies to a program for as long as it sends them back, and keeps each request that it makes of them. */
import type { Stage } from "../../evaluate/stage";
import { traitsOf } from "../../evaluate/traits";
import type { Subject } from "../../requests/context";
import { ANSWER, callingReplies, codeReply, pausedReply, type Reply, type Turn } from "../../requests/replies";
import { optionsOf } from "../../values/choice";
import { compatible, type Guard } from "../../values/guard";
import { get, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import {
  impliedList,
  impliedObject,
  impliedString,
  type ListValue,
  type UnknownValue,
  type Value,
} from "../../values/value";
import type { Delivered } from "./delivery";
import { type Form, formsOf, partsOf, whereAnswered } from "./forms";
import type { Cue, Scene, Script } from "./scene";
import { maySendBack, readsBlocks } from "./signs";

/** A history is not grown to meet a limit above this. */
const MAX_MESSAGES = 120;
/** How far past its limit a history is grown, so that the cut falls on each kind of message. */
const OVERSHOOT = 4;
/** A program may ask other things before its loop, through the same function. */
const MAX_OPENINGS = 3;

interface Given extends Delivered {
  readonly reply: Reply;
  readonly path: Guard;
}

interface Play {
  readonly opening: Cue;
  readonly turns: Turn[];
  readonly given: Given[];
  /** Something out of sight may add to its history, or it may have no tools, so only a whole exchange is judged. */
  readonly isInDoubt: boolean;
  /** The longest history that the program has been seen to allow. */
  limit: number;
  length: number;
  failures: number;
  cutAt?: Span;
  testsForPause?: boolean;
}

export const TOOL_CALLS = conversationScript(callingReplies);
export const CALL_FROM_CODE = conversationScript((subject) => [codeReply(subject) ?? []].flat());
export const PAUSE = conversationScript((subject) => [pausedReply(subject) ?? []].flat());

function conversationScript(repliesTo: (subject: Subject) => Reply[]): Script {
  return {
    mayMatter: (subject, keys) =>
      readsBlocks(keys) && maySendBack(subject.request, keys) && repliesTo(subject).length > 0,
    open: (stage) => new Conversation(stage, repliesTo),
  };
}

class Conversation implements Scene {
  private readonly plays: Play[] = [];
  private current?: Play;

  constructor(
    private readonly stage: Stage,
    private readonly repliesTo: (subject: Subject) => Reply[],
  ) {}

  answer(cue: Cue): Delivered | undefined {
    const forms = formsOf(cue.request).map((request) => ({ request, parts: partsOf({ ...cue, request }) }));
    const ids = new Set(forms.flatMap(({ parts }) => parts.map(({ id }) => id)));
    const own = this.plays.filter(({ opening }) => opening.call.activation === cue.call.activation);
    const isSentBack = (given: Given): boolean => given.ids.some((id) => ids.has(id));
    // No run sends back a reply that was given in another arm of a test, so this path cannot be taken.
    if (own.some(({ given }) => given.some((one) => isSentBack(one) && !compatible(one.path, cue.call.path))))
      return undefined;
    const earlier = own.findLast(({ given }) => given.some(isSentBack));
    if (earlier && !this.keepTurn(earlier, cue, forms)) return undefined;
    const isSpent = own.filter(({ opening }) => opening.rehearsal === cue.rehearsal).length >= MAX_OPENINGS;
    const play = earlier ?? (isSpent ? undefined : this.open(cue));
    const reply = play && nextReply(givenOn(play, cue), play.limit, this.repliesTo(cue));
    if (!play || !reply) return undefined;
    const delivered = cue.deliver(reply);
    play.given.push({ ...delivered, reply, path: cue.call.path });
    this.current = Object.assign(play, { failures: this.stage.failures, cutAt: undefined });
    return delivered;
  }

  limited(list: ListValue, length: number, cutAt?: Span): void {
    const play = this.current;
    if (!play || !list.items.some(({ value }) => textOf(get(value, "role")) !== undefined)) return;
    if (length <= MAX_MESSAGES) play.limit = Math.max(play.limit, length);
    play.cutAt = cutAt ?? play.cutAt;
  }

  compared(one: Value, other: Value): void {
    const play = this.current;
    if (play && [one, other].some((value) => textOf(value) === "pause_turn" && value !== play.given[0]?.stopReason))
      play.testsForPause = true;
  }

  end(): void {
    for (const { opening, turns, given, testsForPause } of this.plays) {
      const { rehearsal } = opening;
      if (turns.length > 0) rehearsal.conversations.push(turns);
      if (given[0]?.reply.stopReason === "pause_turn")
        rehearsal.ignoresPause = (rehearsal.ignoresPause ?? true) && turns.length === 0 && !testsForPause;
    }
  }

  private open(opening: Cue): Play | undefined {
    const [first] = this.repliesTo(opening);
    if (!first) return undefined;
    const histories = optionsOf(get(opening.request.body, "messages"));
    const isShared = histories.map(({ value }) => settleHistory(this.stage, value)).includes(true);
    const isInDoubt = isShared || first.blocks.some((block) => block.type === "tool_use" && block.name === undefined);
    const play = { opening, isInDoubt, turns: [], given: [], limit: 0, length: 0, failures: 0 };
    this.plays.push(play);
    return play;
  }

  /** False where nothing shows that the program gets this far. */
  private keepTurn(play: Play, cue: Cue, forms: readonly Form[]): boolean {
    const { request, call } = cue;
    const holds = (ids: readonly string[], type?: string): boolean =>
      forms.every(({ parts }) => parts.some((one) => one.id && ids.includes(one.id) && (!type || one.type === type)));
    const given = givenOn(play, cue).findLast(({ ids }) => holds(ids));
    const mayHaveFailed = this.stage.failures > play.failures && traitsOf(call.at.file).missingKeyThrows;
    const isUnproven = this.stage.conditionsSince(play.opening.call.path).some(({ role }) => role === "unproven");
    if (!given || mayHaveFailed || isUnproven) return false;
    const messages = get(request.body, "messages");
    const length = messages.kind === "list" ? messages.items.length : 0;
    const cutAt = length < play.length + 2 ? play.cutAt : undefined;
    play.length = length;
    const isWhole = holds(given.ids, "tool_use") && holds(given.ids, "tool_result");
    if (play.isInDoubt && !isWhole && given.reply.stopReason !== "pause_turn") return false;
    const sent = forms.map((form) => whereAnswered(form, given.ids));
    play.turns.push({ reply: given.reply, ids: given.ids, next: request, forms: sent, cutAt });
    return true;
  }
}

/** Calls in two arms of one test are the same turn, and neither knows of the other's reply. */
function givenOn({ given }: Play, { call }: Cue): Given[] {
  return given.filter(({ path }) => compatible(path, call.path));
}

/** Each reply once, then calls until the history passes the program's limit, then an answer. A chat may go on from there. */
function nextReply(given: Given[], limit: number, replies: readonly Reply[]): Reply | undefined {
  const hasAnswered = given.some(({ reply }) => reply === ANSWER);
  const isShort = limit > 0 && given.length * 2 < limit + OVERSHOOT;
  if (!hasAnswered && given.length < replies.length) return replies[given.length];
  if (isShort && replies.length > 0) return replies[0];
  return !hasAnswered || given.at(-1)?.reply !== ANSWER ? ANSWER : undefined;
}

/**
 * A history that comes from elsewhere is taken to be one question, so that what the program adds to it can be followed.
 * True where code out of sight may hold the same list.
 */
function settleHistory(stage: Stage, messages: Value): boolean {
  if (messages.kind === "list") stage.dropUnseenMembers(messages.at);
  const unknowns =
    messages.kind === "list"
      ? messages.items.filter(({ when }) => when.length > 0).map(({ value }) => value)
      : [messages];
  let isShared = false;
  for (const value of unknowns) {
    if (value.kind !== "unknown") continue;
    const source = uncut(value);
    const [alias, ...others] = source.formerly ? [] : (source.aliases ?? []);
    if (alias?.kind === "list" && others.length === 0) stage.dropUnseenMembers(alias.at);
    const kept = keptList(source);
    for (const list of kept && kept !== source ? [source, kept] : [source]) {
      const { at } = list;
      const question = impliedObject(at, { role: impliedString("user", at), content: impliedString("Hello.", at) });
      stage.suppose(list, impliedList(at, [stage.place(question)]));
    }
    isShared ||= kept !== undefined && kept !== source;
    isShared ||= messages.kind === "unknown" && (source.origin !== undefined || source.isUnproven === true);
  }
  return isShared;
}

/** The list that the program keeps between calls, such as in an attribute, of which this is a copy or a part. */
function keptList(value: UnknownValue, seen = new Set<Value>()): UnknownValue | undefined {
  // A function is its own alias.
  if (seen.has(value)) return undefined;
  let former: Value = value;
  while (former.kind === "unknown" && former.formerly) former = former.formerly;
  if (former.kind === "list") return value;
  const [alias, other] = former === value ? (value.aliases ?? []) : [];
  return alias?.kind === "unknown" && !other ? keptList(alias, seen.add(value)) : undefined;
}

/** The list that a slice was taken from. */
function uncut(value: UnknownValue): UnknownValue {
  const callee = value.origin?.kind === "call" ? value.origin.callee : value;
  const origin = callee.kind === "unknown" ? callee.origin : undefined;
  return origin?.kind === "member" && origin.key === (callee === value ? "[]" : "slice") ? uncut(origin.of) : value;
}
