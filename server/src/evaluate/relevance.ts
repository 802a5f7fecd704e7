/**
 * Most code has nothing to do with Claude. This decides which functions are run and which calls are followed.
 * What is given to a call that is not followed becomes unknown, so a wrong "no" costs a finding and never adds one.
 */
import { CLAUDE_PREFILTER } from "../catalog/prefilter";
import type { FunctionExpression } from "../syntax/program";
import { optionsOf } from "../values/choice";
import { getOrCompute, Memo } from "../values/memo";
import { type Span, textAt } from "../values/source";
import type { Value } from "../values/value";
import type { Closure, Machine } from "./machine";
import { scopeOf } from "./names";

/** Tools, dated betas and requests from a shell. */
const OTHER_SIGNS = /[tT]ools["']?\]?\s*[:=(,}]|TOOLS|-20\d\d-\d\d-|\bcurl\b|[mM]odelId|[hH]eaders\b.*beta/;
const TELLING_TEXT = /claude-|_20\d{6}$|-20\d\d-\d\d-\d\d|mcp_toolset|tool_search_tool|api\.anthropic\.com/;
const DECLARES_TOOL = /type["']?\s*[:=]\s*["']\w+_20\d{6}["'],\s*["']?name/;
const ENTRY_KEYS = /\b(?:input_schema|inputSchema|custom_id)["']?\s*:/;
const TELLING_KEYS = ["tools", "input_schema", "inputSchema", "properties", "betas", "max_tokens", "anthropic-version"];

const MAX_TELLING_LENGTH = 300;
const MAX_PARTS_SEEN = 400;
const SHORT_FUNCTION = 400;
/** A longer function of another file is followed only with something of Claude's in hand. */
const LONG_IMPORT = 6000;

export function showsSigns(at: Span): boolean {
  return factsOfText(textAt(at)).hasSigns;
}

/** It is or holds a model, a tool, a beta, a client or a part of a request. */
export function concernsClaude(machine: Machine, root: Value): boolean {
  return holds(root, false, (value) =>
    value.kind === "string"
      ? value.value.length < MAX_TELLING_LENGTH && TELLING_TEXT.test(value.value)
      : value.kind === "object"
        ? TELLING_KEYS.some((key) => value.fields.has(key))
        : machine.claimed.has(value),
  );
}

export function isWorthFollowing(machine: Machine, closure: Closure, inputs: readonly Value[]): boolean {
  const { at } = closure.expression;
  const length = at.end - at.start;
  if (length <= SHORT_FUNCTION || inputs.some((input) => concernsClaude(machine, input))) return true;
  return (at.file === machine.entry.file || length <= LONG_IMPORT) && mayBuildRequest(machine, closure);
}

/** A short function that is called directly costs no more than its call is long. One that declares a tool is rare. */
export function isFollowedPastLimit(machine: Machine, { at }: FunctionExpression): boolean {
  if (machine.frame.depth === 0 && at.end - at.start <= SHORT_FUNCTION) return true;
  return DECLARES_TOOL.test(textAt(at)) && machine.drawOnReserve();
}

/** A callback that makes a tool or an entry of a batch from each row. */
export function buildsEntries(machine: Machine, callback: Value): boolean {
  const at = machine.closures.get(callback)?.expression.at;
  return at !== undefined && ENTRY_KEYS.test(textAt(at));
}

/** It shows a sign of Claude, or names something around it that does. */
export function mayBuildRequest(machine: Machine, closure: Closure): boolean {
  return (
    factsOf(closure.expression).hasSigns ||
    namesAround(closure, (value) => !machine.closures.has(value) && concernsClaude(machine, value))
  );
}

/** It names something around it that could change, and that the code run so far has read. */
export function mayChangeWhatWasRead(machine: Machine, closure: Closure): boolean {
  const { words } = factsOf(closure.expression);
  const canRebind = closure.scope.file.language !== "python" || words.includes("global") || words.includes("nonlocal");
  const wasRead = (value: Value): boolean =>
    value.kind === "list" || value.kind === "object"
      ? (machine.cells.get(value)?.wasRead ?? false)
      : machine.claimed.has(value);
  return namesAround(
    closure,
    (value, isVariable) =>
      (isVariable === "field" ? value.kind !== "unknown" : isVariable && canRebind) || holds(value, true, wasRead),
  );
}

/** `isVariable` is true for a name that has been read and is no constant. */
function namesAround(
  { expression, scope, self, owner }: Closure,
  test: (value: Value, isVariable: boolean | "field") => boolean,
): boolean {
  const instance = self ?? owner?.specimen;
  return factsOf(expression).words.some((word) => {
    const field = instance?.kind === "object" ? instance.fields.get(word) : undefined;
    if (field && test(field.value, "field")) return true;
    const binding = scopeOf(word, scope)?.bindings.get(word);
    if (!binding || binding.pending || word === "this" || word === "self") return false;
    const isKnown = optionsOf(binding.value).some(({ value }) => value.kind !== "unknown");
    return test(binding.value, isKnown && !binding.isConstant && (binding.wasRead ?? false));
  });
}

/** Of a large value only the start is searched, and `otherwise` answers for the rest. */
function holds(root: Value, otherwise: boolean, test: (value: Value) => boolean): boolean {
  if (root.kind === "string" || (root.kind === "unknown" && !root.aliases)) return test(root);
  const found = new Set<Value>([root]);
  for (const value of found) {
    if (test(value)) return true;
    if (found.size > MAX_PARTS_SEEN) continue;
    if (value.kind === "object") for (const field of value.fields.values()) found.add(field.value);
    else if (value.kind === "list") for (const item of value.items.slice(0, MAX_PARTS_SEEN)) found.add(item.value);
    else if (value.kind === "choice") for (const option of value.options) found.add(option.value);
    else if (value.kind === "unknown") for (const alias of value.aliases ?? []) found.add(alias);
  }
  return otherwise && found.size > MAX_PARTS_SEEN;
}

interface Facts {
  readonly hasSigns: boolean;
  readonly words: readonly string[];
}

const facts = new WeakMap<FunctionExpression, Facts>();

function factsOf(expression: FunctionExpression): Facts {
  return getOrCompute(facts, expression, () => factsOfText(textAt(expression.at)));
}

/** From one keystroke to the next, most functions keep their text. */
const factsByText = new Memo<Facts>();

function factsOfText(text: string): Facts {
  return factsByText.get(text, () => ({
    hasSigns: CLAUDE_PREFILTER.test(text) || OTHER_SIGNS.test(text),
    words: structuredClone([...new Set(text.match(/[\w$#\u0080-\uffff]+/g))]),
  }));
}
