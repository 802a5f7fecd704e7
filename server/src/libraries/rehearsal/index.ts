/** Evaluates a file again for each kind of reply that its requests allow, with the calls returning that reply. */
import type { Call, Library } from "../../evaluate/library";
import type { Evaluation } from "../../evaluate/run";
import { buildRequest, type Draft } from "../../requests/build";
import type { Rehearsal } from "../../requests/replies";
import type { Environment } from "../../requests/request";
import { getOrAdd } from "../../values/memo";
import { get } from "../../values/read";
import { spanKey } from "../../values/source";
import type { Value } from "../../values/value";
import type { Handler, Reader } from "../recognizer";
import { CALL_FROM_CODE, PAUSE, TOOL_CALLS } from "./conversation";
import { Courier, mediumOf } from "./delivery";
import { FIRST_BLOCK, FRAGMENTS, HANDLERS } from "./reading";
import { withResponses } from "./responses";
import type { Scene, Script } from "./scene";
import { readsBlocks } from "./signs";

const SCRIPTS: readonly Script[] = [TOOL_CALLS, CALL_FROM_CODE, PAUSE, HANDLERS, FIRST_BLOCK, FRAGMENTS];

type LibraryWith = (later: Reader["later"]) => Library;

/** The same drafts, with what the program does with the replies to each. */
export function withRehearsals(
  drafts: readonly Draft[],
  evaluation: Evaluation,
  libraryWith: LibraryWith,
  environment: Environment,
): readonly Draft[] {
  const { catalog } = environment;
  const { keysRead } = evaluation;
  if (!readsBlocks(keysRead) && !keysRead.has("partial_json")) return drafts;
  const requests = drafts
    .filter(getsReply)
    .map((draft) => buildRequest(draft, environment))
    .filter(({ exact }) => exact);
  const rehearsals = new Map<string, Rehearsal>();
  const places = new Set(requests.map(({ at }) => spanKey(at)));
  for (const script of SCRIPTS) {
    if (requests.some((request) => script.mayMatter({ request, catalog }, keysRead)))
      play(script, { evaluation, libraryWith, environment, places, rehearsals });
  }
  // Each round of a loop gives a draft, and the first speaks for them all.
  const claimed = drafts.map((draft) => {
    const key = getsReply(draft) ? signatureOf(draft) : "";
    const rehearsal = rehearsals.get(key);
    return rehearsals.delete(key) ? { ...draft, rehearsal } : draft;
  });
  return claimed.map((draft) => withUnclaimed(draft, rehearsals));
}

/** A stage follows some callers that the first pass does not. Their conversations go to the draft of the same call. */
function withUnclaimed(draft: Draft, rehearsals: Map<string, Rehearsal>): Draft {
  const place = `${spanKey(draft.at)},`;
  const others = getsReply(draft) ? [...rehearsals].filter(([key]) => key.startsWith(place)) : [];
  if (others.length === 0) return draft;
  for (const [key] of others) rehearsals.delete(key);
  const own = draft.rehearsal ?? { conversations: [], awaited: [] };
  const conversations = [...own.conversations, ...others.flatMap(([, other]) => other.conversations)];
  return { ...draft, rehearsal: { ...own, conversations } };
}

interface Setting {
  readonly evaluation: Evaluation;
  readonly libraryWith: LibraryWith;
  readonly environment: Environment;
  /** Where the file sends requests. */
  readonly places: ReadonlySet<string>;
  readonly rehearsals: Map<string, Rehearsal>;
}

function play(script: Script, { evaluation, libraryWith, environment, places, rehearsals }: Setting): void {
  const reads: Parameters<Reader["later"]>[1][] = [];
  const library = libraryWith((_, read) => void reads.push(read));
  const scenes: Scene[] = [];
  evaluation.replay((stage) => {
    const scene = script.open(stage);
    scenes.push(scene);
    stage.watch(scene);
    const courier = new Courier(stage);

    function answer(call: Call): Value | undefined {
      const own = reads.splice(0);
      const [draft, ...others] =
        call.muted || !places.has(spanKey(call.at)) ? [] : own.flatMap((read) => read(evaluation));
      if (!draft || others.length > 0 || !getsReply(draft)) return undefined;
      const request = buildRequest(draft, environment);
      const medium = request.exact ? mediumOf(call, request) : undefined;
      if (!medium) return undefined;
      const rehearsal = getOrAdd(rehearsals, signatureOf(draft), () => ({ conversations: [], awaited: [] }));
      const delivered = scene.answer({
        request,
        catalog: environment.catalog,
        call,
        medium,
        rehearsal,
        deliver: (reply, withEvents = false) => courier.deliver(reply, call, medium, withEvents),
      });
      if (delivered) stage.takeTurn();
      return delivered?.result;
    }

    function handlerFor(callee: Value): Handler | undefined {
      const handle = library.handlerFor(callee);
      return courier.handlerFor(callee) ?? (handle && ((call) => handle(call) ?? answer(call)));
    }

    const ofValue = (value: Value): boolean => stage.props.has(value) || library.relevance.ofValue(value);
    const standard = withResponses(library.standard, courier.responses);
    return { ...library, handlerFor, standard, relevance: { ...library.relevance, ofValue } };
  });
  for (const scene of scenes) scene.end?.();
}

/** The SDK's runner has a loop of its own. */
function getsReply({ via, endpoint = "messages" }: Draft): boolean {
  return (via === "sdk" || via === "http" || via === "aws") && endpoint === "messages";
}

/** One call may send different requests for different callers. */
function signatureOf({ at, body }: Draft): string {
  return [at, ...["model", "tools", "thinking"].map((key) => get(body, key).at)].map(spanKey).join();
}
