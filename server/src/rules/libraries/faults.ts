import type { LibraryFault } from "../../requests/request";
import type { RuleContext } from "../rule";

export const OBJECT_SCHEMA = "z.object({ id: z.string() })";
export const UNION_SCHEMA = `z.union([${OBJECT_SCHEMA}, z.object({ title: z.string() })])`;

export function reportFaults({ request, catalog, report }: RuleContext, wanted: LibraryFault["effect"]): void {
  for (const { effect, ...fault } of request.faults)
    if (effect === wanted) report({ ...fault, url: catalog.url("define-tools"), isLibraryFault: true });
}
