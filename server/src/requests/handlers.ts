/** Holds what a program's handlers wait for against what its request lets Claude send. */
import type { StringValue } from "../values/value";
import { nearest } from "../wording/words";
import type { Context } from "./context";
import { hidesNames, toolsByName } from "./declared-tools";
import type { Rehearsal } from "./replies";
import { isBuiltin, type Request, type Tool } from "./request";

export interface StaleName {
  readonly text: StringValue;
  /** The declared tool that no handler waits for. */
  readonly tool: Tool;
  /** Undefined for a toolset, whose calls bear the names of its members. */
  readonly meant?: string;
}

export function awaitedTexts({ rehearsal }: Request, part: Rehearsal["awaited"][number]["part"]): StringValue[] {
  return rehearsal?.awaited.flatMap((one) => (one.part === part ? [one.text] : [])) ?? [];
}

/** The names that a handler waits for in place of a declared tool's. One that is merely spare does no harm. */
export function staleNames(context: Context): StaleName[] {
  const { request, requests, catalog } = context;
  const texts = request.toolsClosed ? awaitedTexts(request, "name") : [];
  const awaited = new Set(texts.map(({ value }) => value));
  const isDeclared = (name: string): boolean =>
    [request, ...requests].some(
      // A built-in tool under a wrong name is the finding of the rule on names.
      (one) => toolsByName({ request: one, catalog }).has(name) || one.entries.some((tool) => tool.name === name),
    );
  const namesOf = ({ spec, name }: Tool): readonly (string | undefined)[] =>
    spec?.toolset?.members ?? [spec?.name ?? name];
  if (texts.length === 0 || hidesNames(request)) return [];
  const unhandled = request.tools.filter((tool) => !namesOf(tool).some((name) => name && awaited.has(name)));
  const own = unhandled.filter(({ spec }) => spec?.executedBy !== "server");
  return texts.flatMap((text): StaleName[] => {
    if (isDeclared(text.value) || request.tools.some((tool) => namesOf(tool).includes(text.value))) return [];
    const successor = own
      .filter(isBuiltin)
      .find(
        ({ spec }) =>
          spec.toolset?.reservedName === text.value ||
          catalog.versions(spec.family).some(({ name }) => name === text.value),
      );
    if (successor) return [{ text, tool: successor, meant: successor.spec.name ?? undefined }];
    const meant = nearest(
      text.value,
      own.flatMap(({ name }) => name ?? []),
    );
    const tool = own.find(({ name }) => name !== undefined && name === meant);
    return tool ? [{ text, tool, meant }] : [];
  });
}
