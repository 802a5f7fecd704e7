/** A request as it is on single paths through the program, where its history depends on tests that we cannot decide. */
import type { Subject } from "../../requests/context";
import { historiesOf, type Part } from "../../requests/history";
import type { Request } from "../../requests/request";
import { narrow, optionsOf } from "../../values/choice";
import { beyond, compatible, type Guard } from "../../values/guard";
import { get } from "../../values/read";
import type { ObjectValue, Value } from "../../values/value";

export interface Form {
  readonly request: Request;
  readonly parts: readonly Part[];
}

/** A history with more alternatives is not followed. */
const MAX_FORMS = 6;

/** One for each list that `messages` may be, as in `list(history) if history else []`. */
export function formsOf(request: Request): Request[] {
  const options = optionsOf(get(request.body, "messages"));
  return options.length === 1 || options.length > MAX_FORMS ? [request] : options.map(({ when }) => on(when, request));
}

export function partsOf(subject: Subject): Part[] {
  return historiesOf(subject).flatMap(({ exchanges }) => exchanges.flatMap(({ parts }) => parts));
}

/** Where only one path answers the last of these calls, such as the one on which its handler is found, the run takes it. */
export function whereAnswered({ request, parts }: Form, ids: readonly string[]): Request {
  const results = parts.filter(({ type }) => type === "tool_result");
  const own = results.filter(({ id }) => id === ids.at(-1));
  // Results with a wrong id, or none, are told by the one place that writes them.
  const isOnePlace = results.every(({ value }) => value.at === results[0]?.value.at);
  const [only, other] = own.length === 0 && isOnePlace ? results.slice(-1) : own;
  if (!only || other || only.when.length === 0 || only.when.some(({ role }) => role === "repeated")) return request;
  return on(only.when, request);
}

function on(given: Guard, request: Request): Request {
  return { ...request, body: narrowFields(request.body, given, ["messages", "content"]) };
}

/** `keys` lead down through the object's lists. */
function narrowFields(object: ObjectValue, given: Guard, [key, ...rest]: readonly string[]): ObjectValue {
  const field = key === undefined ? undefined : object.fields.get(key);
  if (key === undefined || !field) return object;
  const value = narrowMembers(narrow(field.value, given), given, rest);
  return { ...object, fields: new Map(object.fields).set(key, { ...field, value }) };
}

function narrowMembers(list: Value, given: Guard, keys: readonly string[]): Value {
  if (list.kind !== "list") return list;
  const items = list.items
    .filter(({ when }) => compatible(when, given))
    .map((item) => {
      const value = narrow(item.value, given);
      return {
        ...item,
        value: value.kind === "object" ? narrowFields(value, given, keys) : value,
        when: beyond(item.when, given),
      };
    });
  return { ...list, items };
}
