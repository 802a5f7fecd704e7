import { type Causes, causedBy, mergeCauses, NO_CAUSES } from "./causes";
import { ALWAYS, beyond, causesOfGuard, conjoin, type Guard } from "./guard";
import type { Span } from "./source";
import { type Definite, type Option, unproven, type Value } from "./value";

/** Past this many alternatives a value is unknown, which keeps independent conditions from multiplying. */
const MAX_OPTIONS = 48;

export function optionsOf(value: Value): readonly Option[] {
  return value.kind === "choice" ? value.options : [{ value, when: ALWAYS }];
}

/** One value from guarded alternatives, which together cover every path that goes on. */
export function choose(at: Span, alternatives: readonly Option<Value>[]): Value {
  const options: Option[] = [];
  for (const outer of alternatives) {
    for (const inner of optionsOf(outer.value)) {
      const when = conjoin(outer.when, inner.when);
      if (when) options.push({ value: inner.value, when });
    }
  }
  const first = options[0];
  if (!first) return unproven(at);
  const single = options.every((option) => option.value === first.value);
  if (single && !options.every((option) => option.when.some((one) => one.role))) return first.value;
  const choice: Value = { kind: "choice", at, options };
  return options.length > MAX_OPTIONS ? { ...unproven(at, causesOf(choice)), aliases: [choice] } : choice;
}

/** What is left of a value on the paths where `given` holds. */
export function narrow(value: Value, given: Guard): Value {
  if (value.kind !== "choice" || given.length === 0) return value;
  const left = value.options.filter((option) => conjoin(option.when, given));
  const options = left.map((option) => ({ value: option.value, when: beyond(option.when, given) }));
  const same =
    options.length === value.options.length && options.every((one, i) => one.when.length === left[i]?.when.length);
  return same ? value : choose(value.at, options);
}

export function mapOptions(value: Value, transform: (value: Definite, when: Guard) => Value): Value {
  if (value.kind !== "choice") return transform(value, ALWAYS);
  return choose(
    value.at,
    value.options.map((option) => ({ value: transform(option.value, option.when), when: option.when })),
  );
}

/** `next` where `when` holds, and `previous` elsewhere. */
export function overwrite(previous: Value, next: Value, when: Guard): Value {
  if (when.length === 0) return next;
  const options: Option<Value>[] = [{ value: next, when }];
  for (const option of optionsOf(previous)) {
    if (!conjoin(option.when, when)) {
      options.push(option);
      continue;
    }
    let reached = option.when;
    for (const one of beyond(when, option.when)) {
      options.push({ value: option.value, when: [...reached, one.opposite] });
      reached = [...reached, one];
    }
  }
  return choose(next.at, options);
}

/** What a result computed from this value depends on. */
export function causesOf(value: Value): Causes {
  switch (value.kind) {
    case "unknown":
      return causedBy(value, value.causes);
    case "choice":
      return mergeCauses(value.options.flatMap((one) => [causesOf(one.value), causesOfGuard(one.when)]));
    case "string":
    case "list":
    case "object":
      return causedBy(value);
    default:
      return NO_CAUSES;
  }
}
