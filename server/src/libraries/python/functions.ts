import type { FunctionView, Reflection } from "../../evaluate/reflection";
import { optionsOf } from "../../values/choice";
import type { Value } from "../../values/value";

/** The function that a library sees. A decorator may pick among wrappers, which all show the one that they wrap. */
export function functionBehind(value: Value, reflect: Reflection): FunctionView | undefined {
  const [first, ...others] = optionsOf(value).map((option) => reflect.functionOf(option.value));
  return others.every((other) => other?.at === first?.at) ? first : undefined;
}
