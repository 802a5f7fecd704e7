import { ALWAYS, conjoin, type Guard, remainderOf } from "./guard";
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
    const { value } = outer;
    if (value.kind !== "choice") options.push({ value, when: outer.when });
    else
      for (const inner of value.options) {
        const when = conjoin(outer.when, inner.when);
        if (when) options.push({ value: inner.value, when });
      }
  }
  const first = options[0];
  if (!first) return unproven(at);
  const single = options.every((option) => option.value === first.value);
  if (single && !options.every((option) => option.when.some((one) => one.role))) return first.value;
  const choice: Value = { kind: "choice", at, options };
  return options.length > MAX_OPTIONS ? unproven(at, choice, [choice]) : choice;
}

/** What is left of a value on the paths where `given` holds. */
export function narrow(value: Value, given: Guard): Value {
  if (value.kind !== "choice" || given.length === 0) return value;
  const options: Option[] = [];
  let isSame = true;
  for (const option of value.options) {
    const when = remainderOf(option.when, given);
    if (when) options.push({ value: option.value, when });
    isSame &&= when?.length === option.when.length;
  }
  return isSame ? value : choose(value.at, options);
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
    const open = remainderOf(when, option.when);
    if (!open) options.push(option);
    let reached = option.when;
    for (const one of open ?? ALWAYS) {
      options.push({ value: option.value, when: [...reached, one.opposite] });
      reached = [...reached, one];
    }
  }
  return choose(next.at, options);
}
