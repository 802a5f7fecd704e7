/** Follows a model's id by name, without running anything, to a place where the program chooses a model. */
import type { Expression, ObjectExpression } from "../syntax/program";
import { walkProgram } from "../syntax/walk";
import { isClaudeModule } from "./index/claude-use";
import type { Names } from "./index/names";
import { type Occurrence, type Scope, stringOf, valueBehind } from "./index/outline";
import { MEMBER, RESULT } from "./index/routes";

/**
 * `default`: what a parameter, field or look-up falls back on. `provider`: the argument of Anthropic's provider.
 * `setting`: the value of a model option.
 */
export type Slot = "default" | "provider" | "setting";

/** As Anthropic, AWS and the frameworks spell the option. */
const MODEL_KEYS: ReadonlySet<string | undefined> = new Set([
  "model",
  "modelId",
  "model_id",
  "modelName",
  "model_name",
]);
/** An object with one of these is a record of a reply. */
const REPLY_KEYS: ReadonlySet<string | undefined> = new Set(["role", "content", "usage", "stop_reason"]);
const PROVIDER_MODULE = "@ai-sdk/anthropic";

/** Through these an id may name a gateway's model, whatever that is. */
const GATEWAY_CLIENT =
  /^(?:openai|litellm|langchain_openai|@(?:ai-sdk|langchain)\/openai[\w-]*|@openrouter\/.*)(?:\.|$)/;

const MAX_STEPS = 200;

/** A value, and the keys that lead from it to the id. */
type Holder = readonly [Occurrence, readonly string[]];

export function slotOf(start: Occurrence, names: Names, isModel: (text: string) => boolean): Slot | undefined {
  const holders: Holder[] = [[start, []]];
  for (const [step, [value, route]] of holders.entries()) {
    if (step > MAX_STEPS) break;
    const slot = route.length === 0 ? slotAt(value, isModel) : undefined;
    if (slot && !mayUseGateway(value, names)) return slot;
    if (!slot) holders.push(...onward(value, route, names));
  }
  return undefined;
}

function mayUseGateway({ scope }: Occurrence, names: Names): boolean {
  const occurrences = names.outlineOf(scope.source.path)?.occurrences ?? [];
  const modules = occurrences.flatMap(({ node }) => (node.kind === "import" ? [node.module] : []));
  // Beside Anthropic's own library, another vendor's is there for that vendor's models.
  return modules.some((one) => GATEWAY_CLIENT.test(one)) && !modules.some(isClaudeModule);
}

function onward({ node, parent, statement }: Occurrence, route: readonly string[], names: Names): Holder[] {
  if (!parent) return [];
  if (statement) return statement.kind === "exit" && statement.how === "return" ? [[parent, [RESULT, ...route]]] : [];
  const outer = parent.node;
  const [first, ...rest] = route;
  switch (outer.kind) {
    case "list": {
      const index = outer.items.findIndex(({ value }) => value === node);
      return outer.items.some(({ spread }) => spread) ? [] : [[parent, [String(index), ...route]]];
    }
    case "object": {
      const key = outer.fields.find(({ value }) => value === node)?.key;
      return key ? [[parent, [keyOf(key) ?? MEMBER, ...route]]] : [];
    }
    case "class": {
      const member = outer.read().members.find((one) => one.place !== "body" && one.value === node);
      return member?.place === "class" ? [[parent, [member.name, ...route]]] : [];
    }
    case "conditional":
      return outer.test === node ? [] : [[parent, route]];
    case "operation":
      return outer.operator === "or" || outer.operator === "??" ? [[parent, route]] : [];
    case "assign": {
      const variable = outer.value === node && names.variableOf({ ...parent, node: outer.target as Expression });
      return variable ? names.readsOf(variable).map((read) => [read, route]) : [];
    }
    case "member": {
      const key = keyOf(outer.key);
      // Two computed keys may never be equal, but each is there to be picked.
      const isTaken = first !== undefined && first !== RESULT && (key === undefined || key === first);
      return outer.object === node && isTaken ? [[parent, rest]] : [];
    }
    case "call":
      return outer.callee === node && first === RESULT ? [[parent, rest]] : [];
    default:
      return [];
  }
}

function keyOf(key: Expression): string | undefined {
  return key.kind === "constant" && key.value.kind === "number" ? String(key.value.value) : stringOf(key);
}

function slotAt({ node, parent, scope, statement }: Occurrence, isModel: (text: string) => boolean): Slot | undefined {
  if (!parent || statement) return undefined;
  const outer = parent.node;
  if (isDefault(node, outer)) return "default";
  if (outer.kind === "assign")
    return outer.value === node && outer.target.kind === "member" && MODEL_KEYS.has(stringOf(outer.target.key))
      ? "setting"
      : undefined;
  if (outer.kind === "object") {
    const isOption = outer.fields.some(({ key, value }) => value === node && MODEL_KEYS.has(stringOf(key)));
    return isOption && !isReply(outer) && !isRowOfCatalog(parent, isModel) ? "setting" : undefined;
  }
  return outer.kind === "call" && outer.args.items[0]?.value === node && isProvider(outer.callee, scope)
    ? "provider"
    : undefined;
}

/** The AI SDK's `anthropic`, or what `createAnthropic` makes of options that show no base URL. */
function isProvider(callee: Expression, scope: Scope): boolean {
  const made = valueBehind(callee, scope);
  const isImport = (node: Expression, name: string): boolean =>
    node.kind === "import" && node.module === PROVIDER_MODULE && node.name === name;
  if (made.kind !== "call") return isImport(made, "anthropic");
  const keepsHost = made.args.items.every(
    ({ value }) => value.kind === "object" && value.fields.every(({ key }) => key && stringOf(key) !== "baseURL"),
  );
  return keepsHost && isImport(valueBehind(made.callee, scope), "createAnthropic");
}

function isReply({ fields }: ObjectExpression): boolean {
  return fields.some(({ key }) => REPLY_KEYS.has(stringOf(key)));
}

/** A list of prices or limits keeps old models on purpose. It has a row for each of several. */
function isRowOfCatalog(object: Occurrence, isModel: (text: string) => boolean): boolean {
  const row = object.parent?.node.kind === "call" ? object.parent : object;
  const table = row.statement ? undefined : row.parent?.node;
  if (table?.kind !== "list" && table?.kind !== "object") return false;
  const ids = new Set<string>();
  walkProgram([table], (node) => {
    const text = node.kind === "constant" ? stringOf(node) : undefined;
    if (text !== undefined && isModel(text)) ids.add(text);
    return node.kind !== "function";
  });
  return ids.size > 1;
}

function isDefault(node: Expression, outer: Expression): boolean {
  switch (outer.kind) {
    case "operation":
      return (outer.operator === "??" || outer.operator === "or") && outer.operands.at(-1) === node;
    case "function":
      return outer.read().parameters.some(({ fallback }) => fallback === node);
    // The members of an enum have no declared type.
    case "class":
      return outer
        .read()
        .members.some((member) => member.place !== "body" && member.value === node && member.annotation);
    case "object":
      return outer.fields.some(({ key, value }) => value === node && stringOf(key) === "default");
    default:
      return isFallbackArgument(node, outer);
  }
}

/** As in `os.getenv("MODEL", id)`, `settings.get("model", id)` and zod's `.default(id)`. */
function isFallbackArgument(node: Expression, call: Expression): boolean {
  if (call.kind !== "call" || call.callee.kind !== "member") return false;
  const place = call.args.items.findIndex(({ value }) => value === node);
  const method = stringOf(call.callee.key);
  return place === 0 ? method === "default" : place === 1 && (method === "get" || method === "getenv");
}
