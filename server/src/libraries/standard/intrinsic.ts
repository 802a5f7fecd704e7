import { unseenResult, valuesOf } from "../../evaluate/calls";
import { reachableFrom } from "../../evaluate/forget";
import type { Intrinsic } from "../../evaluate/library";
import { certainItems } from "../../evaluate/lists";
import type { Machine } from "../../evaluate/machine";
import type { Invocation } from "../../evaluate/state";
import { expose } from "../../evaluate/tasks";
import type { Value } from "../../values/value";

/** Each key holds the qualified names of one function, with spaces between them. */
export type Intrinsics = Readonly<Record<string, Intrinsic>>;

/** A function that is modelled only with the arguments that `model` names, all of them certain, and no keywords. */
export function positional(
  model: (machine: Machine, call: Invocation, ...args: Value[]) => Value | undefined,
  optional = 0,
): Intrinsic {
  return (machine, call) => {
    const args = call.keywords ? undefined : certainItems(machine, call.args)?.map(({ value }) => value);
    const most = model.length - 2;
    return args && args.length <= most && args.length >= most - optional ? model(machine, call, ...args) : undefined;
  };
}

export function keyword({ keywords }: Pick<Invocation, "keywords">, name: string): Value | undefined {
  return keywords?.fields.get(name)?.value;
}

/** A function that changes nothing that it is given, though it may call the functions among it. */
export function harmless(isComputed: boolean): Intrinsic {
  return (machine, call) => {
    const given = [...valuesOf(call), ...[...(call.keywords?.fields.values() ?? [])].map(({ value }) => value)];
    for (const value of given.filter((one) => machine.callables.has(one)))
      for (const closure of reachableFrom(machine, value).closures.keys()) expose(machine, closure, "called");
    return unseenResult(machine, call, isComputed);
  };
}
