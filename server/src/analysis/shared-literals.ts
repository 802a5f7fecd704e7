/** One literal in a helper can build many tools, and a fix for one of them must not change the others. */

import type { Fix } from "../fixes/fix";
import type { Request, Tool } from "../requests/request";
import { groupBy } from "../values/group";
import { getOrCompute } from "../values/memo";
import { textAt } from "../values/source";
import type { Layout } from "../values/value";

/** A string, or the name of a constant. */
const FIXED_TYPE = /["'`]|(?:^|\.)[A-Z]\w*$/;

const CAVEAT = "The object that it edits may also build other tools.";

const toolsByFile = new WeakMap<readonly Request[], ReadonlyMap<Layout | undefined, readonly Tool[]>>();

/** Undefined where the fix would change a tool of another type. With a caveat where it may. */
export function restrictToUnsharedLiterals(fix: Fix, requests: readonly Request[]): Fix | undefined {
  const byLayout = getOrCompute(toolsByFile, requests, () =>
    groupBy(
      requests.flatMap(({ entries }) => entries),
      ({ object }) => object.layout,
    ),
  );
  const layouts = new Set(
    fix.changes.map((change) => (change.op === "set" || change.op === "unset" ? change.object.layout : undefined)),
  );
  const generic = [...layouts].flatMap((layout) => {
    const tools = (layout && byLayout.get(layout)) ?? [];
    return tools.some(takesAnyType) ? [tools] : [];
  });
  if (generic.length === 0) return fix;
  const isShared = generic.some((tools) => new Set(tools.flatMap(({ type }) => type?.value ?? [])).size > 1);
  return isShared ? undefined : { ...fix, caveat: fix.caveat ?? CAVEAT };
}

function takesAnyType({ object }: Tool): boolean {
  const written = object.fields.get("type")?.entry?.valueAt;
  return written !== undefined && !FIXED_TYPE.test(textAt(written));
}
