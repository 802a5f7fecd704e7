/** The scenes that give a program one reply, and watch how it reads that. */
import { qualifiedName } from "../../evaluate/unknowns";
import { ANY_BLOCK, callingReplies, type Rehearsal, THOUGHT_FIRST } from "../../requests/replies";
import { isBuiltin } from "../../requests/request";
import { optionsOf } from "../../values/choice";
import { get, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import type { Value } from "../../values/value";
import { PARSERS } from "./responses";
import type { Cue, Script } from "./scene";
import { mayHandleBlocks, mayMisspellTool, readsBlocks } from "./signs";

/** It is played whatever the model, so that a migration can ask about another one. */
export const FIRST_BLOCK: Script = {
  mayMatter: (_, keys) => keys.has("content") && keys.has("text") && (keys.has("0") || keys.has("at")),
  open(stage) {
    const plays: {
      cue: Cue;
      blocks: readonly Value[];
      typeAt?: Span;
      read?: Rehearsal["firstBlockRead"];
      looksOn?: boolean;
    }[] = [];
    const isSure = ({ call }: Cue): boolean => stage.conditionsSince(call.path).length === 0;
    return {
      answer(cue) {
        // A loop that asks again and again ends here.
        if (cue.medium === "events" || plays.filter((play) => play.cue.rehearsal === cue.rehearsal).length > 1)
          return undefined;
        const delivered = cue.deliver(THOUGHT_FIRST);
        plays.push({ cue, blocks: delivered.blocks });
        return delivered;
      },
      read(owner, key, at) {
        const play = plays.findLast(({ blocks }) => blocks.includes(owner));
        if (!play) return;
        if (owner !== play.blocks[0]) play.looksOn = true;
        else if (key === "type") play.typeAt = at;
        else if (key === "text" && isSure(play.cue) && play.read?.isChecked !== false)
          play.read = { at, isChecked: false };
      },
      compared(one, other) {
        const play = plays.findLast(({ blocks: [first] }) => first && [one, other].includes(get(first, "type")));
        if (play?.typeAt && [one, other].map(textOf).includes("text") && isSure(play.cue))
          play.read ??= { at: play.typeAt, isChecked: true };
      },
      end() {
        for (const { cue, read, looksOn } of plays) if (!looksOn) cue.rehearsal.firstBlockRead ??= read;
      },
    };
  },
};

export const HANDLERS: Script = {
  mayMatter: ({ request }, keys) =>
    request.toolsClosed &&
    readsBlocks(keys) &&
    mayHandleBlocks(request, keys) &&
    (request.tools.some(isBuiltin) || mayMisspellTool(request)),
  open() {
    const played = new Map<Rehearsal, object>();
    const parts = new Map<Value, { rehearsal: Rehearsal; part: Rehearsal["awaited"][number]["part"] }>();
    return {
      answer({ rehearsal, call, deliver }) {
        if (played.get(rehearsal) === call.activation) return undefined;
        played.set(rehearsal, call.activation);
        const delivered = deliver(ANY_BLOCK, true);
        for (const block of delivered.blocks) {
          parts.set(get(block, "type"), { rehearsal, part: "type" });
          parts.set(get(block, "name"), { rehearsal, part: "name" });
          parts.set(get(block, "input", "command"), { rehearsal, part: "command" });
        }
        return delivered;
      },
      compared(one, other) {
        const [tested, text] = parts.has(one) ? [parts.get(one), other] : [parts.get(other), one];
        if (tested && text.kind === "string") tested.rehearsal.awaited.push({ part: tested.part, text });
      },
    };
  },
};

export const FRAGMENTS: Script = {
  mayMatter: (subject, keys) => keys.has("partial_json") && callingReplies(subject).length > 0,
  open() {
    const plays: { cue: Cue; fragments: readonly Value[]; parsedAt?: Span; parsesMore?: boolean }[] = [];
    return {
      answer(cue) {
        const [reply] = callingReplies(cue);
        const isStreamed = cue.medium === "events" || cue.medium === "helper";
        if (!reply || !isStreamed || plays.some((play) => play.cue.rehearsal === cue.rehearsal)) return undefined;
        const delivered = cue.deliver(reply, true);
        plays.push({ cue, fragments: delivered.fragments });
        return delivered;
      },
      called(callee, [text], at) {
        const play = plays.at(-1);
        if (!play || !text || !PARSERS.includes(qualifiedName(callee))) return;
        const values = optionsOf(text).map(({ value }): Value => value);
        // The first fragment alone is also all that has come so far.
        if (values.includes(play.fragments[1] ?? callee)) play.parsedAt ??= at;
        else if (!values.some((value) => play.fragments.includes(value))) play.parsesMore = true;
      },
      end() {
        for (const { cue, parsedAt, parsesMore } of plays) if (!parsesMore) cue.rehearsal.fragmentParsedAt = parsedAt;
      },
    };
  },
};
