/** The places that lenses, reports and refactorings speak of. */
import { type Analysis, isInDocument } from "../analysis/analyze";
import type { Request } from "../requests/request";
import { groupBy } from "../values/group";
import { get, isMissing } from "../values/read";
import { contains, offsetWithin, outermost, type SourceFile, type Span, spanKey } from "../values/source";

/** One call or body with tools. It has several requests where its argument is one of several. */
export interface Call {
  /** Its `tools` key where that is in the document, or else the call. */
  readonly at: Span;
  readonly requests: readonly Request[];
}

export function callsOf({ requests, document }: Analysis): Call[] {
  const withTools = requests.filter(
    ({ tools, exact, body }) =>
      (tools.length > 0 || (exact && body.fields.has("tools"))) && !isMissing(get(body, "tools")),
  );
  const bySite = groupBy(withTools, ({ at }) => spanKey(at));
  // Calls that share their parameters share the key too, and only the first can have it.
  const taken = new Set<string>();
  return [...bySite.values()].flatMap((requests) => {
    const at = requests
      .flatMap((request) => [request.body.fields.get("tools")?.keyAt, request.at])
      .find((span) => span && isInDocument(span, document) && !taken.has(spanKey(span)));
    if (at) taken.add(spanKey(at));
    return at ? [{ at, requests }] : [];
  });
}

/** Whether an offset of `file` lies in a span of it, of a text embedded in it, or of a text that it is made from. */
export function covers(span: Span, file: SourceFile, offset: number): boolean {
  const inner = offsetWithin(span.file, file, offset);
  if (inner !== undefined) return contains(span, span.file, inner);
  const outer = outermost(span);
  const point = outermost({ file, start: offset, end: offset });
  return outer.file.path === point.file.path && contains(outer, outer.file, point.start);
}

/** A tool that stands alone, outside any list. */
export function isLoneTool({ requests }: Call): boolean {
  return requests.every(({ tools }) => tools.length === 1 && tools[0]?.form === "fragment");
}
