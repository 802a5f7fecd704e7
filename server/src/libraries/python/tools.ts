/** The objects that Python libraries make of functions and classes, and the tool that each is sent as. */
import type { Call } from "../../evaluate/library";
import type { FunctionView } from "../../evaluate/reflection";
import type { Evaluation } from "../../evaluate/run";
import type { Audience } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { NO_CAUSES } from "../../values/causes";
import { mapOptions } from "../../values/choice";
import { get, isMissing, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import { type Field, impliedObject, impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { type Reader, touchedChains } from "../recognizer";
import { setOrUnset } from "../rewrite";

export interface ToolParts {
  readonly at: Span;
  readonly name: Value;
  readonly description: Value | undefined;
  readonly schema: Value;
  /** Where the user sets further fields of the tool, and which of them the library passes on. */
  readonly options?: Value;
  readonly passedOn?: readonly string[];
}

export function wireTool({ at, name, description, schema, options, passedOn = [] }: ToolParts): ObjectValue {
  const written = options?.kind === "object" ? options : undefined;
  const fields = new Map<string, Field>(impliedObject(at, { name, description, input_schema: schema }).fields);
  for (const key of passedOn) {
    const field = written?.fields.get(key);
    if (field && field.value.kind !== "null") fields.set(key, field);
  }
  const rewrite: ObjectValue["rewrite"] = (key, value) => {
    if (!written || !passedOn.includes(key)) return undefined;
    return setOrUnset(written, key, value);
  };
  const open = passedOn.length > 0 && options !== undefined && (written?.open ?? true);
  return { kind: "object", at, fields, open, rewrite };
}

/** One library's tool objects. The program sees each as the opaque result of a call, with that library's methods. */
export class ToolObjects {
  private readonly tools = new WeakMap<Value, ObjectValue>();

  constructor(private readonly audience: Audience) {}

  /** Gives the object that this call returns. Its tool is checked on its own, unless something is seen to send it. */
  declare(call: Call, tool: ObjectValue, reader: Reader): Value {
    const { at, path } = call;
    const object = resultOfCall(call);
    this.tools.set(object, tool);
    reader.later(call, (evaluation) =>
      isChanged(object, evaluation) ? [] : [standaloneDraft(at, path, { audience: this.audience, tools: tool })],
    );
    return object;
  }

  /** Undefined too where the program has assigned into the object. */
  toolOf(object: Value, evaluation?: Evaluation): ObjectValue | undefined {
    return evaluation && isChanged(object, evaluation) ? undefined : this.tools.get(object);
  }
}

function isChanged(object: Value, evaluation: Evaluation): boolean {
  return touchedChains(evaluation).some(
    ({ how, values }) => how !== "call" && values.some((value) => value === object),
  );
}

/** What the evaluator would give for this call, for a handler that must know the result again. */
export function resultOfCall({ at, callee, args, keywords }: Call): Value {
  return unknown(at, NO_CAUSES, { kind: "call", callee, args: args.items.map(({ value }) => value), keywords });
}

/** The `name` argument, or else the function's own. Libraries take an empty name for none. */
export function nameOfTool(options: ObjectValue, view: FunctionView | undefined, at: Span): Value {
  // Renaming a function is no edit of one string.
  const own = view?.name ? impliedString(view.name.value, view.name.at) : unknown(at);
  return mapOptions(get(options, "name"), (name) => (isMissing(name) || textOf(name) === "" ? own : name));
}
