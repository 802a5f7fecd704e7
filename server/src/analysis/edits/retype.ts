/** Changes the SDK's types in annotations, so that code that type-checked still does after a fix. */

import { BETA_MESSAGES } from "../../libraries/anthropic/betas";
import {
  betaTwinOf,
  homeOf,
  isOfPlainMethod,
  isSdkTypesModule,
  isVersionedType,
  type SdkType,
  unionFor,
} from "../../libraries/anthropic/types";
import type { Parsed } from "../../syntax/parsers";
import {
  bindingsOf,
  mentionsOf,
  scopeAround,
  type TypeName,
  typeNamesAt,
  typeNamesThrough,
} from "../../syntax/references";
import { importType } from "../../syntax/write/imports";
import { groupBy } from "../../values/group";
import { getOrCompute } from "../../values/memo";
import { contains, type SourceFile, type Span, spanKey } from "../../values/source";
import type { Change } from "../../values/value";
import type { Analysis } from "../analyze";
import type { Project } from "../project";

export interface Retyping {
  readonly changes: readonly Change[];
  readonly caveat?: string;
  /** The annotations that the caveat speaks of. */
  readonly places: readonly Span[];
}

/** A place that names one of the SDK's types. */
interface Use {
  readonly parsed: Parsed;
  readonly old: TypeName;
}

interface Renaming extends Use {
  readonly type: SdkType;
}

const BETA_CAVEAT = "The call then has the SDK's `Beta…` types, and so must the code that handles its messages.";
const VERSION_CAVEAT = "The code names the SDK's type for the old version, which gives way to the union of all tools.";

/** A list of completions asks about the same places for each of its items. */
const usesByPlace = new WeakMap<Span | SourceFile, readonly Use[]>();

export function retype(
  project: Project,
  { catalog, requests }: Analysis,
  changes: readonly Change[],
  holdersOf: (change: Change) => readonly Span[],
): Retyping {
  const typesAt = (file: SourceFile, holder?: Span): readonly Use[] =>
    /^(?:python|typescript|tsx)$/.test(file.language)
      ? getOrCompute(usesByPlace, holder ?? file, () => usesIn(project.parsers.parse(file), holder))
      : [];
  const nameOf = ({ old }: Use): string => old.names.at(-1) ?? "";

  const widened = changes.flatMap((change) => {
    const spec = catalog.tool(toolTypeOf(change) ?? "");
    if (!spec) return [];
    return holdersOf(change)
      .flatMap((holder) => typesAt(holder.file, holder))
      .flatMap((one) => {
        const type = unionFor(nameOf(one), spec.betas.anyOf.length > 0);
        return type ? [{ ...one, type }] : [];
      });
  });
  // Python's annotations are not checked against the call, and its classes are a caveat of the move itself.
  const plain = changes
    .flatMap((change) =>
      change.op === "respell" && change.name === BETA_MESSAGES && change.at.file.language !== "python"
        ? [change.at]
        : [],
    )
    .flatMap((at) => {
      // Where the file has other calls, the types outside this one's function are theirs as well.
      const isAlone = requests.every((one) => one.via !== "sdk" || contains(one.at, at.file, at.start));
      const scope = isAlone ? undefined : scopeAround(project.parsers.parse(at.file), at);
      return typesAt(at.file).filter(({ old }) => !scope || contains(scope, old.at.file, old.at.start));
    })
    .filter(({ old }) => isOfPlainMethod(old.names));
  const twins = plain.flatMap((one) => {
    const type = betaTwinOf(nameOf(one));
    return type ? [{ ...one, type }] : [];
  });
  const versioned = widened.filter((one) => isVersionedType(nameOf(one)));
  const renamings = new Map([...twins, ...widened].map((one) => [spanKey(one.old.at), one]));
  return {
    changes: [...groupBy(renamings.values(), ({ old }) => spanKey(old.binding.at)).values()].flatMap(rename),
    caveat: plain.length > 0 ? BETA_CAVEAT : versioned.length > 0 ? VERSION_CAVEAT : undefined,
    places: [...plain, ...versioned].map(({ old }) => old.at),
  };
}

/** In the declared type of `holder`, or without one in the whole file. */
function usesIn(parsed: Parsed, holder: Span | undefined): Use[] {
  const ours = bindingsOf(parsed).filter(({ module }) => isSdkTypesModule(module));
  if (ours.length === 0) return [];
  const names = holder
    ? typeNamesAt(parsed, holder).filter(({ binding }) => ours.includes(binding))
    : ours.flatMap((binding) => typeNamesThrough(parsed, binding));
  return names.map((old) => ({ parsed, old }));
}

/** The type of the tool that a change adds or moves to, if it is one. */
function toolTypeOf(change: Change): string | undefined {
  if (change.op !== "add" && change.op !== "replace") return undefined;
  const { value } = change;
  const type =
    typeof value === "object" && value !== null && "type" in value ? value.type : change.op === "replace" && value;
  return typeof type === "string" ? type : undefined;
}

/** For the uses of one imported name. */
function rename(renamings: readonly Renaming[]): Change[] {
  const imports = new Map<string, Change>();
  const uses = renamings.map(({ parsed, old, type }): Change => {
    const { binding } = old;
    const { module, names } = homeOf(type, parsed.file.language === "python");
    const isSameHome = type.isBeta === old.names.some((name) => name.startsWith("Beta"));
    const qualifier = old.at.file.text.slice(old.at.start, old.at.end).replace(/[^.]*$/, "");
    const root = bindingsOf(parsed).find(
      (one) => /^(?:@anthropic-ai\/sdk|anthropic)$/.test(one.module) && /^(?:Anthropic)?$/.test(one.name ?? ""),
    );
    if (qualifier && isSameHome) return { op: "respell", at: old.at, name: qualifier + type.name };
    if (root && !isSameHome && (qualifier || parsed.file.language !== "python"))
      return { op: "respell", at: old.at, name: [root.local, ...names].join(".") };
    if (!bindingsOf(parsed).some(({ local }) => local === type.name) && !imports.has(type.name)) {
      const isReplaced = imports.size === 0 && mentionsOf(parsed, binding).length === renamings.length;
      const { text, ...at } = importType(type.name, isSameHome ? binding.module : module, binding, isReplaced);
      imports.set(type.name, { op: "respell", at, name: text });
    }
    return { op: "respell", at: old.at, name: type.name };
  });
  return [...uses, ...imports.values()];
}
