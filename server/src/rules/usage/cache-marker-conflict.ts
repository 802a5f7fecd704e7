import { type Marker, markersOf } from "../../requests/cache-markers";
import { conversationOf } from "../../requests/conversation";
import { firstBeside, groupOver } from "../../values/proof";
import { get, isMissing, membersOf, proven, textOf } from "../../values/read";
import type { Change } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const SYSTEM = [{ type: "text", text: "You track orders.", cache_control: { type: "ephemeral", ttl: "1h" } }];

/** Markers past these are too many anyway, unless they are all on different paths. */
const MAX_COMPARED = 64;

export const cacheMarkerConflict: Rule = {
  id: "cache-marker-conflict",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A request has too many cache markers, or has them in the wrong order.",
    details:
      "It takes four across tools, system and messages, and a top-level `cache_control` counts as one. In that order, no `1h` marker may follow a `5m` one, which is the default.",
    bad: example([customTool("look_up_order", { cache_control: { type: "ephemeral" } })], { system: SYSTEM }),
    good: example([customTool("look_up_order", { cache_control: { type: "ephemeral", ttl: "1h" } })], {
      system: SYSTEM,
    }),
  },
  check(context) {
    checkCount(context);
    checkOrder(context);
  },
};

function checkCount(context: RuleContext): void {
  const { request, catalog, report } = context;
  const { max, source } = catalog.constraints.cacheMarkers;
  const all = markersOf(context);
  if (all.length <= max) return;
  const group = groupOver(max, endsOnMarker(context) ? all.filter(({ holder }) => holder !== request.body) : all);
  if (!group) return;
  const { items, when } = group;
  const earlier = items.filter(({ tool }) => tool).slice(0, -1);
  const changes = earlier.map(({ holder }): Change => ({ op: "unset", object: holder, key: "cache_control" }));
  const caveat = "A change to one tool then misses the cache for the tools before it too.";
  report({
    at: (items[max] as Marker).at,
    when,
    message: `The request has ${items.length} cache markers and the limit is ${max}, so ${refusal()}. A marker caches everything before it, so one on the last tool covers them all.`,
    url: catalog.url(source),
    related: items.slice(0, max).map(({ at }) => ({ at, message: "Another marker" })),
    fixes: changes.length > 0 ? [{ title: "Keep only the last tool's marker", changes, caveat }] : [],
  });
}

/** The request's own marker goes on the last block, and may then be the same as that block's. */
function endsOnMarker(context: RuleContext): boolean {
  const last = conversationOf(context).blocks.at(-1);
  const lastMessage = membersOf(get(context.request.body, "messages")).members.at(-1)?.value;
  return last !== undefined && last.message === lastMessage && !isMissing(get(last.object, "cache_control"));
}

function checkOrder(context: RuleContext): void {
  const { shortTtl, longTtl, source } = context.catalog.constraints.cacheMarkers;
  const short: Marker[] = [];
  for (const marker of markersOf(context).slice(0, MAX_COMPARED)) {
    const ttl = get(marker.object, "ttl");
    for (const long of proven("string", ttl, marker.when).filter(({ value }) => value.value === longTtl)) {
      const earlier = firstBeside(short, long.when);
      if (!earlier) continue;
      const changes = short.map(({ object }): Change => ({ op: "set", object, key: "ttl", value: longTtl }));
      context.report({
        at: long.value.at,
        when: earlier.when,
        message: `A ${code(longTtl)} cache marker follows a ${code(shortTtl)} one, so ${refusal()}. In the order tools, system, messages, the longer lifetime must come first.`,
        url: context.catalog.url(source),
        related: [{ at: earlier.at, message: "The earlier marker" }],
        fixes: [
          { title: `Make the earlier markers ${code(longTtl)}`, changes, caveat: "Their cache writes cost more." },
        ],
      });
      return;
    }
    if (isMissing(ttl) || textOf(ttl) === shortTtl) short.push(marker);
  }
}
