/** A tool's fields and their values, betas and model ids. */
import type { Analysis } from "../../analysis/analyze";
import { meets, needsOf } from "../../requests/beta-needs";
import type { Request, Tool } from "../../requests/request";
import { fieldsOf } from "../../requests/tool-fields";
import { print, printKey, type Style, styleAt } from "../../syntax/write/print";
import { get, stringsOf } from "../../values/read";
import type { Layout, ObjectValue, Written } from "../../values/value";
import { settingOf } from "../cursor";
import { type ExamplePart, propertiesFor, valuesFor } from "../examples";
import { fieldCard, mainPlatform } from "../knowledge";
import { type Completion, printToFill } from "./item";
import { entryEdit, stringEdit } from "./text";
import type { Typing } from "./typing";

const EMPTY: Readonly<Record<string, Written>> = {
  string: "",
  number: 1,
  boolean: true,
  list: [],
  object: {},
  unknown: null,
};

export function keyCompletions({ catalog }: Analysis, typing: Typing, tool: Tool): Completion[] {
  const { object } = tool;
  const fields = Object.entries(fieldsOf(tool, catalog) ?? {}).filter(([key]) => isFree(object, key, typing));
  const form = object.layout?.style ?? "object";
  const items = fields
    .toSorted(([, one], [, other]) => Number(other.required) - Number(one.required))
    .map(
      ([key, field]): Completion => ({
        ...keyItem(typing, tool, key, (field.sample as Written | undefined) ?? EMPTY[field.kind] ?? null, form),
        detail: field.required ? "required" : undefined,
        documentation: fieldCard(catalog, key, tool.spec),
      }),
    );
  const isNew = !object.fields.has("type") && !object.fields.has("input_schema");
  return isNew ? [{ ...keyItem(typing, tool, "type", "", form), opensList: true }, ...items] : items;
}

export function exampleItems(
  typing: Typing,
  tool: Tool,
  part: ExamplePart,
  key: string | number | undefined,
): Completion[] {
  if (key !== undefined) {
    return valuesFor(part, key).map((value) => {
      const label = typeof value === "string" ? value : JSON.stringify(value);
      return {
        label,
        kind: "value",
        filterText: (typing.quote ?? "") + label,
        edit: entryEdit(typing, print(value, styleFor(typing, tool))),
      };
    });
  }
  const { container } = part;
  return propertiesFor(part)
    .filter(({ name }) => container.kind === "object" && isFree(container, name, typing))
    .map(({ name, detail, sample }) => ({ ...keyItem(typing, tool, name, sample, "object"), detail }));
}

function isFree(object: ObjectValue, key: string, { file, start, end }: Typing): boolean {
  return !object.fields.has(key) || key === file.text.slice(start, end);
}

function styleFor({ quote }: Typing, tool: Tool): Style {
  const style = styleAt(tool.object.at);
  return quote === '"' || quote === "'" ? { ...style, quote, quoteKeys: true } : style;
}

function keyItem(typing: Typing, tool: Tool, key: string, sample: Written, form: Layout["style"]): Completion {
  const style = styleFor(typing, tool);
  const whole = entryEdit(typing, "");
  const hasValue = /^\s*[:=]/.test(typing.file.text.slice(whole.end, whole.end + 20));
  const edit = hasValue
    ? { ...whole, text: printKey(key, form, style) }
    : entryEdit(typing, printToFill(key, sample, form, style));
  return { label: key, kind: "field", filterText: (typing.quote ?? "") + key, edit };
}

export function valueCompletions(
  analysis: Analysis,
  typing: Typing,
  request: Request,
  tool: Tool,
  key: string,
): Completion[] {
  const { catalog } = analysis;
  if (key === "model" && tool.spec) {
    const executors = settingOf(analysis, request).models;
    const items = modelCompletions(analysis, typing).map((item) => {
      const advisor = catalog.matchModel(item.label)?.spec;
      const refusing = executors.find((executor) => advisor && catalog.advisorPair(executor, advisor).status === "no");
      return refusing ? { ...item, mark: `cannot advise ${refusing.label}`, isUnsuitable: true } : item;
    });
    return items.toSorted((one, other) => Number(one.isUnsuitable ?? false) - Number(other.isUnsuitable ?? false));
  }
  const field = fieldsOf(tool, catalog)?.[key];
  const typed = typing.file.text.slice(typing.start, typing.end);
  const present = stringsOf(get(tool.object, key)) ?? [];
  const values = key === "name" && tool.spec?.name ? [tool.spec.name] : (field?.values ?? []);
  // A caller that no current version is the default for is still typed in the SDK, but gone from the docs.
  const isOutdated = (value: string): boolean =>
    key === "allowed_callers" && catalog.tool(value)?.servesCallers.length === 1;
  return values
    .filter((value) => value === typed || !present.includes(value))
    .toSorted((one, other) => Number(isOutdated(one)) - Number(isOutdated(other)))
    .map((value) => ({
      label: value,
      kind: "value",
      mark: isOutdated(value) ? "outdated" : undefined,
      isUnsuitable: isOutdated(value),
      edit: stringEdit(typing, value),
    }));
}

/** Those that the request needs come first, and those that nothing needs any more last. */
export function betaCompletions({ catalog }: Analysis, typing: Typing, request: Request | undefined): Completion[] {
  const needs = request ? needsOf(request, catalog) : [];
  const { text } = typing.file;
  // A header holds several betas, and only the one at the cursor is replaced.
  const start = typing.start + text.slice(typing.start, typing.offset).search(/[\w-]*$/);
  const end = typing.offset + text.slice(typing.offset).search(/[^\w-]|$/);
  const closing =
    typing.isClosed || /^[^"'`\n]*,[\w\s,-]*["'`]/.test(text.slice(end, end + 400).split(/[\]})]/)[0] ?? "")
      ? ""
      : (typing.quote ?? "");
  const ranked = catalog.betas
    .filter(({ status }) => status !== "other")
    .map((beta) => {
      const need = needs.find((one) => meets(beta.name, one, catalog));
      const isSpent = /^(?:not_needed|deprecated|replaced)$/.test(beta.status);
      const item: Completion = {
        label: beta.name,
        kind: "value",
        detail: beta.description,
        mark: need ? `for ${need.subject}` : isSpent ? beta.status.replace("_", " ") : undefined,
        isUnsuitable: isSpent && !need,
        edit: { file: typing.file, start, end, text: beta.name + closing },
      };
      return { item, rank: need ? 0 : isSpent ? 3 : beta.status === "unknown" ? 2 : 1 };
    });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
}

/** In the platform's spelling, after any region prefix that is typed already. */
export function modelCompletions(analysis: Analysis, typing: Typing, request?: Request): Completion[] {
  const { catalog, today } = analysis;
  const platforms = request?.platformKnown ? settingOf(analysis, request).platforms : [];
  const platform = mainPlatform({ platforms });
  const prefix = /^[a-z]+\.(?=a|$)/.exec(
    typing.file.text.slice(typing.start, typing.offset).replace(/^anthropic\..*/, ""),
  )?.[0];
  return catalog.models.flatMap((model): Completion[] => {
    const { state, date } = catalog.lifecycle(model, platform, today);
    const spelled = catalog.spell(model, platform);
    if (
      !spelled ||
      state === "retired" ||
      (state === "unknown" && catalog.lifecycle(model, "claude_api", today).state === "retired")
    )
      return [];
    const id = prefix && spelled.includes("anthropic.") ? prefix + spelled.replace(/^\w+\.(?=anthropic)/, "") : spelled;
    const mark = state === "retiring" ? `retires ${date ?? "soon"}` : model.restricted ? "limited access" : undefined;
    return [
      {
        label: id,
        kind: "value",
        detail: model.label,
        mark,
        isUnsuitable: state === "retiring",
        edit: stringEdit(typing, id),
      },
    ];
  });
}
