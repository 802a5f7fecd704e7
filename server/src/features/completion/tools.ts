/** Tool types, whole tools and the frameworks' factories, those that suit the request first. */

import type { Analysis } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import type { FactorySpec, ToolSpec } from "../../catalog/types";
import { versionNeeded } from "../../libraries/factories";
import type { Request, Tool } from "../../requests/request";
import { editsFor } from "../../syntax/write/changes";
import { entryStyle } from "../../syntax/write/entries";
import { print, printField, type Style, styleAt } from "../../syntax/write/print";
import { getOrAdd, getOrCompute } from "../../values/memo";
import type { TextEdit } from "../../values/source";
import type { Layout, ListValue, Written } from "../../values/value";
import type { VersionRange } from "../../values/version";
import { settingOf } from "../cursor";
import { factsLine } from "../knowledge";
import { type Candidate, candidates, companions, type Field } from "./candidates";
import { surroundingEdits } from "./entry-edits";
import { type Completion, placeholder, printToFill } from "./item";
import { clashFinder, type FieldChange, leftoversOf, senderOf } from "./neighbours";
import { entryEdit, stringEdit } from "./text";
import { leadOf, type Typing } from "./typing";

const factsLines = new WeakMap<ToolSpec, string>();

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
  const around = { project, analysis, request, holders };
  // The versions of a family mostly want the same of the other fields.
  const editsByChanges = new Map<string, readonly TextEdit[]>();
  const editsOf = (changes: readonly FieldChange[]): readonly TextEdit[] =>
    getOrAdd(editsByChanges, JSON.stringify(changes.map(describeChange)), () => editsFor(changes) ?? []);
  return candidates(analysis.catalog, setting, clashFinder(request, tool)).map((candidate) => {
    const { spec } = candidate;
    const fields = companions(candidate).filter(([key]) => isInEntry && !object.fields.has(key));
    const changes = endsEntry ? [] : fields.map(([key, value]): FieldChange => ({ op: "set", object, key, value }));
    if (object.fields.has("name") && tool.name !== spec.name) {
      const key = "name";
      changes.push(spec.name === null ? { op: "unset", object, key } : { op: "set", object, key, value: spec.name });
    }
    if (isInEntry) changes.push(...leftovers.fieldsFor(spec));
    const following = endsEntry ? printFollowing(fields, spec, layout?.style ?? "object", style) : "";
    return itemOf(candidate, "value", stringEdit(typing, spec.type, following), [
      ...editsOf(changes),
      ...surroundingEdits(around, spec, isInEntry ? leftovers.betasFor(spec) : []),
    ]);
  });
}

function describeChange(change: FieldChange): unknown {
  return change.op === "set" ? [change.key, change.value] : change.key;
}

function itemOf(
  { spec, mark, isUnsuitable }: Candidate,
  kind: Completion["kind"],
  edit: TextEdit,
  furtherEdits?: readonly TextEdit[],
): Completion {
  const documentation = getOrCompute(factsLines, spec, () => factsLine(spec));
  return { label: spec.type, kind, detail: spec.adds, mark, isUnsuitable, documentation, edit, furtherEdits };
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
  return candidates(analysis.catalog, settingOf(analysis, undefined)).map((candidate) => {
    const { spec } = candidate;
    const following = printFollowing(isAlone ? companions(candidate) : [], spec, "object", style);
    return itemOf(candidate, "value", stringEdit(typing, spec.type, following));
  });
}

function printFollowing(fields: readonly Field[], spec: ToolSpec, form: Layout["style"], style: Style): string {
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
    .map((candidate) => {
      const { spec } = candidate;
      const fields: Field[] = [["type", spec.type], ...companions(candidate)];
      const edit = entry(
        fields.map(([key, value]) => printCompanion(key, value, spec, "object", { ...style, indent: undefined })),
      );
      return itemOf(
        candidate,
        "snippet",
        edit,
        surroundingEdits({ project, analysis, request, holders: [list.at] }, spec),
      );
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
    (candidate): Completion[] => {
      const { spec, mark } = candidate;
      const factory = factories.find(({ type }) => type === spec.type);
      if (!factory) return [];
      const needed = used && versionNeeded(factory, used);
      const required = Object.entries(factory.options).filter(([, key]) => spec.fields?.[key]?.required);
      const style = styleAt({ file, start, end });
      const options = required.map(
        ([option, key]) => `${option}: ${placeholder(print(spec.fields?.[key]?.sample as Written, style))}`,
      );
      const call = file.text[end] === "(" ? "" : `(${options.length > 0 ? `{ ${options.join(", ")} }` : ""})`;
      const item = itemOf(candidate, "value", { file, start, end, text: factory.name + call });
      return [{ ...item, label: factory.name, mark: mark ?? (needed && `needs ${needed}`) }];
    },
  );
}

function printCompanion(key: string, value: Written, spec: ToolSpec, form: Layout["style"], style: Style): string {
  return (spec.fields?.[key]?.required ? printToFill : printField)(key, value, form, style);
}
