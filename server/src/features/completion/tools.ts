/** Tool types, whole tools and the frameworks' factories, those that suit the request first. */

import type { Analysis } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import type { Catalog, FactorySpec, ToolSpec } from "../../catalog/types";
import { versionNeeded } from "../../libraries/factories";
import type { Request, Tool } from "../../requests/request";
import { isCodeCaller } from "../../requests/tools";
import { platformLabel } from "../../requests/verdicts";
import { editsFor } from "../../syntax/write/changes";
import { entryStyle } from "../../syntax/write/entries";
import { print, printField, type Style, styleAt } from "../../syntax/write/print";
import type { TextEdit } from "../../values/source";
import type { Change, Layout, ListValue, Written } from "../../values/value";
import type { VersionRange } from "../../values/version";
import { type Setting, settingOf } from "../cursor";
import { factsLine, mainPlatform } from "../knowledge";
import { surroundingEdits } from "./entry-edits";
import { type Completion, placeholder, printToFill } from "./item";
import { type ClashFinder, clashFinder, leftoversOf, senderOf } from "./neighbours";
import { entryEdit, stringEdit } from "./text";
import { leadOf, type Typing } from "./typing";

interface Candidate extends Pick<Completion, "mark" | "isUnsuitable" | "detail" | "documentation"> {
  readonly spec: ToolSpec;
  readonly rank: number;
  /** The model takes it only with direct calls. */
  readonly needsDirect: boolean;
}

export function typeCompletions(
  project: Project,
  analysis: Analysis,
  typing: Typing,
  request: Request,
  tool: Tool,
): Completion[] {
  const { object, type } = tool;
  const { layout } = object;
  const style = layout ? entryStyle(layout) : styleAt(object.at);
  // Fields go with a type that is written in its entry, not in a constant, and follow it unless a cast does.
  const entry = object.fields.get("type")?.entry;
  const isInEntry = entry !== undefined && entry.valueAt.start === type?.at.start;
  const endsEntry = isInEntry && entry.at.end === type.at.end;
  const holders = [object.at, ...(tool.item.entry ? [tool.item.entry.layout.at] : [])];
  const leftovers = leftoversOf(analysis, request, tool);
  const setting = settingOf(analysis, senderOf(analysis, request, tool), tool.when);
  return candidates(analysis.catalog, setting, clashFinder(request, tool)).map(
    ({ spec, needsDirect, rank: _, ...described }) => {
      const fields = Object.entries(companions(spec, needsDirect)).filter(
        ([key]) => isInEntry && !object.fields.has(key),
      );
      const changes = endsEntry ? [] : fields.map(([key, value]): Change => ({ op: "set", object, key, value }));
      if (object.fields.has("name") && tool.name !== spec.name) {
        const key = "name";
        changes.push(spec.name === null ? { op: "unset", object, key } : { op: "set", object, key, value: spec.name });
      }
      if (isInEntry) changes.push(...leftovers.fieldsFor(spec));
      const following = endsEntry ? printFollowing(fields, spec, layout?.style ?? "object", style) : "";
      return {
        ...described,
        label: spec.type,
        kind: "value",
        edit: stringEdit(typing, spec.type, following),
        furtherEdits: [
          ...(editsFor(changes) ?? []),
          ...surroundingEdits({ project, analysis, request, holders }, spec, isInEntry ? leftovers.betasFor(spec) : []),
        ],
      };
    },
  );
}

/** For an object that is not yet known as a tool. Where the type is all that it holds, the other fields follow. */
export function loneTypeCompletions(analysis: Analysis, typing: Typing): Completion[] {
  const { file, start } = typing;
  const { end } = stringEdit(typing, "");
  const [opening, newline, line] = /\{(?:[ \t]*(\r?\n)([ \t]*)|\s*)["']?type["']?\s*:\s*.$/.exec(leadOf(typing)) ?? [];
  const isAlone = opening !== undefined && /^[\s,]*\}/.test(file.text.slice(end, end + 200));
  const style: Style = {
    ...styleAt({ file, start: start - (opening?.length ?? 0), end }),
    indent: newline && line ? { line, step: "" } : undefined,
  };
  return candidates(analysis.catalog, settingOf(analysis, undefined)).map(
    ({ spec, needsDirect, rank: _, ...described }) => {
      const fields = isAlone ? Object.entries(companions(spec, needsDirect)) : [];
      const edit = stringEdit(typing, spec.type, printFollowing(fields, spec, "object", style));
      return { ...described, label: spec.type, kind: "value", edit };
    },
  );
}

function printFollowing(
  fields: readonly [string, Written][],
  spec: ToolSpec,
  form: Layout["style"],
  style: Style,
): string {
  const separator = style.indent ? `,${style.newline}${style.indent.line}` : ", ";
  return fields.map(([key, value]) => separator + printCompanion(key, value, spec, form, style)).join("");
}

export function toolSnippets(
  project: Project,
  analysis: Analysis,
  typing: Typing,
  request: Request,
  list: ListValue,
): Completion[] {
  const { quoteKeys } = styleAt(list.layout?.entries[0] ?? list.at);
  const style = { ...(list.layout ? entryStyle(list.layout) : styleAt(list.at)), quoteKeys };
  const entry = (fields: readonly string[]): TextEdit =>
    entryEdit(typing, `{${style.padding}${fields.join(", ")}${style.padding}}`);
  const builtins = candidates(analysis.catalog, settingOf(analysis, request), clashFinder(request))
    .filter(({ spec }) => !spec.aliasOf)
    .map(({ spec, needsDirect, rank: _, ...described }): Completion => {
      const fields = Object.entries({ type: spec.type, ...companions(spec, needsDirect) });
      const edit = entry(
        fields.map(([key, value]) => printCompanion(key, value, spec, "object", { ...style, indent: undefined })),
      );
      return {
        ...described,
        label: spec.type,
        kind: "snippet",
        edit,
        furtherEdits: surroundingEdits({ project, analysis, request, holders: [list.at] }, spec),
      };
    });
  const custom = {
    name: placeholder("name"),
    description: placeholder("What it does, and when to use it."),
    input_schema: { type: "object", properties: {} },
  };
  const customEdit = entry(
    Object.entries(custom).map(([key, value]) => printField(key, value, "object", { ...style, indent: undefined })),
  );
  const suitable = builtins.filter(({ isUnsuitable }) => !isUnsuitable);
  return [
    ...suitable,
    { label: "custom tool", kind: "snippet", detail: "A tool that your program runs.", edit: customEdit },
    ...builtins.filter((one) => !suitable.includes(one)),
  ];
}

export function factoryCompletions(
  analysis: Analysis,
  typing: Typing,
  factories: readonly FactorySpec[],
  used: VersionRange | undefined,
  request: Request | undefined,
): Completion[] {
  const { file, start, end } = typing;
  return candidates(analysis.catalog, settingOf(analysis, request), request && clashFinder(request)).flatMap(
    ({ spec, mark, isUnsuitable, detail, documentation }): Completion[] => {
      const factory = factories.find(({ type }) => type === spec.type);
      if (!factory) return [];
      const needed = used && versionNeeded(factory, used);
      const required = Object.entries(factory.options).filter(([, key]) => spec.fields?.[key]?.required);
      const style = styleAt({ file, start, end });
      const options = required.map(
        ([option, key]) => `${option}: ${placeholder(print(spec.fields?.[key]?.sample as Written, style))}`,
      );
      const call = file.text[end] === "(" ? "" : `(${options.length > 0 ? `{ ${options.join(", ")} }` : ""})`;
      return [
        {
          label: factory.name,
          kind: "value",
          mark: mark ?? (needed && `needs ${needed}`),
          isUnsuitable,
          detail,
          documentation,
          edit: { file, start, end, text: factory.name + call },
        },
      ];
    },
  );
}

function candidates(catalog: Catalog, setting: Setting, clashOf?: ClashFinder): Candidate[] {
  const families = [...new Set(catalog.tools.map(({ family }) => family))];
  const newestFirst = families.flatMap((family) => [
    ...catalog.versions(family).toReversed(),
    ...catalog.tools.filter((spec) => spec.family === family && spec.aliasOf),
  ]);
  return newestFirst.map((spec) => judge(spec, catalog, setting, clashOf)).sort((one, other) => one.rank - other.rank);
}

function judge(spec: ToolSpec, catalog: Catalog, { models, platforms }: Setting, clashOf?: ClashFinder): Candidate {
  const platform = mainPlatform({ platforms });
  const modelWith = (status: string): string | undefined =>
    models.find((model) => catalog.modelSupport(spec, model, platform).status === status)?.label;
  const needsDirect =
    spec.defaultCallers.some(isCodeCaller) &&
    models.some((model) => catalog.featureOnModel("programmatic_calls", model).status === "no");
  const isOutdated = spec.patterns.includes("legacy") || (models.length === 0 && spec.upgradeTo !== undefined);
  const clash = clashOf?.(spec, needsDirect);
  const marks: readonly (readonly [rank: number, mark: string | false | undefined])[] = [
    [5, catalog.platformSupport(spec, platform).status === "no" && `not on ${platformLabel([platform], catalog)}`],
    [5, modelWith("no") && `not for ${modelWith("no")}`],
    [4, clash && `clashes with ${clash}`],
    [4, modelWith("unlisted") && `not listed for ${modelWith("unlisted")}`],
    [3, isOutdated && (spec.patterns.includes("legacy") ? "legacy" : "for older models")],
    [2, modelWith("degraded") && `limited on ${modelWith("degraded")}`],
  ];
  const [rank, mark] = marks.find(([, text]) => text) ?? [
    modelWith("unknown") && catalog.versions(spec.family).length > 1 ? 1 : 0,
  ];
  return {
    spec,
    rank,
    mark: mark || undefined,
    isUnsuitable: rank >= 4 || spec.patterns.includes("legacy"),
    needsDirect,
    detail: spec.adds,
    documentation: factsLine(spec),
  };
}

/** What an entry of this type needs besides its type. */
function companions(spec: ToolSpec, needsDirect: boolean): Record<string, Written> {
  const required = Object.entries(spec.fields ?? {}).filter(([, field]) => field.required);
  return {
    ...(spec.name === null ? {} : { name: spec.name }),
    ...Object.fromEntries(required.map(([key, field]) => [key, field.sample as Written])),
    ...(needsDirect ? { allowed_callers: ["direct"] } : {}),
  };
}

function printCompanion(key: string, value: Written, spec: ToolSpec, form: Layout["style"], style: Style): string {
  return (spec.fields?.[key]?.required ? printToFill : printField)(key, value, form, style);
}
