/** What else a program does with its model ids, besides sending them to Claude. */

import type { Names } from "../../analysis/index/names";
import { type Occurrence, stringOf } from "../../analysis/index/outline";
import type { Catalog } from "../../catalog/types";
import type { CallExpression, Expression } from "../../syntax/program";
import { namedMembersOf } from "../../syntax/walk";
import { type Span, textAt } from "../../values/source";
import { type Mention, mentionsIn } from "./mentions";
import { calleeNames, Origins } from "./origins";

export interface Use {
  /**
   * `table`: one of several to pick from. `key`: data is kept by it. `comparison`: a branch depends on it.
   * `foreign`: another vendor's client or a gateway gets it. `name`: a constant is called after its model.
   */
  readonly kind: "table" | "key" | "comparison" | "foreign" | "name";
  readonly at: Span;
  readonly ids: readonly Mention[];
  readonly name?: string;
}

export interface Uses {
  readonly catalog: Catalog;
  /** The file is one JSON document. */
  readonly isData: boolean;
  readonly mentions: readonly Mention[];
  readonly uses: readonly Use[];
}

/** What is known at one place of a file. */
interface Viewpoint {
  /** The ids that an expression may stand for. */
  idsOf(node: Expression | undefined): Mention[];
  moduleOf(node: Expression): string | undefined;
  namesFamily(name: string): boolean;
}

const MODEL_KEY = /^(?:default_?)?model(?:_?(?:id|name))?$/i;
const OTHER_VENDOR_ID =
  /^(?:[a-z]+\.)?(?:amazon|meta|cohere|ai21|mistral)\.\w|^(?:[\w-]+[/.])?(?:gpt-|o\d\b|gemini-|llama|mistral|deepseek|grok-|nova-|command-|qwen)/i;
const OTHER_VENDOR_MODULE =
  /^(?:openai|litellm|langchain_openai|@langchain\/openai|@openrouter\/[\w-]+|@ai-sdk\/(?:openai(?:-compatible)?|gateway))(?:$|[./])/;
/** As with Claude's own SDK, a client that is out of sight is known by its chain of methods. */
const OTHER_VENDOR_METHOD = /(?:^|\.)(?:chat\.completions|responses)\.(?:create|stream|parse)$/;
const TEXT_TEST = /^(?:includes|starts_?with|ends_?with)$/i;

export function usesIn(path: string, names: Names, catalog: Catalog): Uses {
  const outline = names.outlineOf(path);
  const origins = new Origins(names);
  const occurrences = outline?.occurrences ?? [];
  const families = catalog.modelFamilies.filter((family) => family !== "claude" && family !== "instant");
  const viewFrom = ({ scope }: Occurrence): Viewpoint => ({
    idsOf: (node) =>
      (node ? origins.literalsOf({ node, scope }) : []).flatMap((text) =>
        /\s/.test(text.value) ? [] : mentionsIn(text, catalog),
      ),
    moduleOf: (node) => origins.moduleOf({ node, scope }),
    namesFamily: (name) => /claude_?\d/i.test(name) || families.some((family) => name.toLowerCase().includes(family)),
  });
  return {
    catalog,
    isData: outline?.source.language === "json",
    mentions: occurrences.flatMap(({ node }) =>
      node.kind === "constant" && node.value.kind === "string" ? mentionsIn(node.value, catalog) : [],
    ),
    uses: occurrences
      .flatMap((occurrence) => usesAt(occurrence.node, viewFrom(occurrence)))
      .filter(({ ids }) => ids.length > 0),
  };
}

function usesAt(node: Expression, view: Viewpoint): Use[] {
  const { at } = node;
  switch (node.kind) {
    case "list": {
      const items = node.items.map(({ value }) => value);
      return [choices(at, items, view), rows(at, items, view)];
    }
    case "object": {
      const entries = node.fields.map(({ key, value }) => ({ name: stringOf(key) ?? "", value }));
      const values = entries.map(({ value }) => value);
      const keys = node.fields.flatMap(({ key }) => view.idsOf(key));
      return [{ kind: "key", at, ids: keys }, table(at, entries, view), rows(at, values, view)];
    }
    case "class":
      return [table(at, namedMembersOf(node), view)];
    case "operation":
      return node.operator === "==" || node.operator === "in" ? comparison(at, node.operands, view) : [];
    case "call":
      return callUses(node, view);
    case "assign": {
      const { target, value } = node;
      if (target.kind !== "name" || !view.namesFamily(target.name) || value.kind === "import") return [];
      return [{ kind: "name", at: target.at, name: target.name, ids: view.idsOf(value) }];
    }
    default:
      return [];
  }
}

/** A list with one id among other things, such as a command line, offers no choice. */
function choices(at: Span, items: readonly Expression[], view: Viewpoint): Use {
  const models = items.filter((item) => isModel(item, view));
  const isList = models.length > 1 || (items.length === 1 && stringOf(items[0]) !== undefined);
  return { kind: "table", at, ids: isList ? models.flatMap(view.idsOf) : [] };
}

/** A key such as `model` is a setting, whatever stands beside it. */
function table(at: Span, entries: readonly { name: string; value?: Expression }[], view: Viewpoint): Use {
  const models = entries.filter(({ value }) => isModel(value, view));
  const listed = models.filter(({ name }) => !MODEL_KEY.test(name) && (models.length > 1 || view.namesFamily(name)));
  return { kind: "table", at, ids: listed.flatMap(({ value }) => view.idsOf(value)) };
}

/** Records that each describe another model. Whole requests are no such records. */
function rows(at: Span, values: readonly Expression[], view: Viewpoint): Use {
  const cells = values
    .map((value) => cellsOf(value).filter((cell) => isModel(cell, view)))
    .filter((row) => row.length > 0);
  const isTable = cells.length > 1 && new Set(cells.flat().map((cell) => textAt(cell.at))).size > 1;
  return { kind: "table", at, ids: isTable ? cells.flat().flatMap(view.idsOf) : [] };
}

function cellsOf(row: Expression): Expression[] {
  if (row.kind === "list") return row.items.map(({ value }) => value);
  const record = row.kind === "call" ? row.keywords : row;
  if (record?.kind !== "object") return [];
  const isRequest = record.fields.some(({ key }) => /^(?:messages|prompt|tools|type)$/.test(stringOf(key) ?? ""));
  return isRequest ? [] : record.fields.map(({ value }) => value);
}

function comparison(at: Span, operands: readonly Expression[], view: Viewpoint): Use[] {
  const isPresenceTest = operands.some((operand) => operand.kind === "constant" && !stringOf(operand));
  return isPresenceTest ? [] : [{ kind: "comparison", at, ids: operands.flatMap(view.idsOf) }];
}

function callUses({ at, callee, keywords, args: { items } }: CallExpression, view: Viewpoint): Use[] {
  const args = items.map(({ value }) => value);
  const methods = calleeNames(callee);
  if (callee.kind === "member" && TEXT_TEST.test(methods.at(-1) ?? ""))
    return comparison(at, [callee.object, ...args.slice(0, 1)], view);
  const fields = [keywords, ...args].flatMap((arg) => (arg?.kind === "object" ? arg.fields : []));
  const models = fields.filter(({ key }) => MODEL_KEY.test(stringOf(key) ?? "")).map(({ value }) => value);
  const ids = [args[0], ...models].flatMap(view.idsOf);
  const isForeign =
    ids.length > 0 &&
    (OTHER_VENDOR_METHOD.test(methods.join(".")) || OTHER_VENDOR_MODULE.test(view.moduleOf(callee) ?? ""));
  return isForeign ? [{ kind: "foreign", at, ids }] : [];
}

function isModel(node: Expression | undefined, view: Viewpoint): boolean {
  return node?.kind !== "template" && (OTHER_VENDOR_ID.test(stringOf(node) ?? "") || view.idsOf(node).length > 0);
}
