import type { Request } from "../requests/request";
import { overriding } from "../syntax/write/override";
import { optionsOf } from "../values/choice";
import { get } from "../values/read";
import type { Change, Layout, ListValue, Written } from "../values/value";

/** Puts a tool at the front of each request's list. A list that one of `spared` also sends is left as it is. */
export function addFirst(requests: readonly Request[], value: Written, spared: readonly Request[] = []): Change[] {
  const untouchable = new Set(spared.flatMap(listsOf).flatMap(layoutsOf));
  const layouts = new Set(
    requests
      .flatMap(listsOf)
      .map(({ layout }) => layout)
      .filter((layout) => !untouchable.has(layout)),
  );
  const changes = requests.flatMap((request) =>
    listsOf(request)
      // A list that takes in another by a spread gets the entry through that one.
      .filter((list) => !layoutsOf(list).some((layout) => layout && layout !== list.layout && layouts.has(layout)))
      .map((list): Change => {
        const addition: Change = { op: "add", list, value, before: 0 };
        const entry = request.body.fields.get("tools")?.entry;
        return (
          (entry && !(list.layout && layouts.has(list.layout)) && overriding(entry.valueAt, entry, [addition])) ||
          addition
        );
      }),
  );
  return [...new Map(changes.map((change) => [change.op === "add" ? change.list.layout : change, change])).values()];
}

function listsOf({ body }: Request): ListValue[] {
  return optionsOf(get(body, "tools")).flatMap(({ value }) =>
    value.kind === "list" && value.items.length > 0 ? [value] : [],
  );
}

function layoutsOf({ layout, items }: ListValue): (Layout | undefined)[] {
  return [layout, ...items.map(({ entry }) => entry?.layout)];
}
