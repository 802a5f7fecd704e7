/** Functions that make a function of another: decorators, caches, partial applications and ways to run one elsewhere. */
import { callUnseen, invoke, valuesOf } from "../../evaluate/calls";
import { forget, forgetWrites } from "../../evaluate/forget";
import { callBack, closureOf, native, newCallable } from "../../evaluate/functions";
import { cellOf, current } from "../../evaluate/heap";
import type { Intrinsic } from "../../evaluate/library";
import type { Machine } from "../../evaluate/machine";
import { detached } from "../../evaluate/modules";
import { copyObject } from "../../evaluate/objects";
import type { Invocation } from "../../evaluate/state";
import { expose } from "../../evaluate/tasks";
import { aliasOf } from "../../evaluate/unknowns";
import { getOrAdd } from "../../values/memo";
import { toJson } from "../../values/read";
import { type UnknownValue, unproven, type Value } from "../../values/value";
import { type Intrinsics, positional } from "./intrinsic";

export const WRAPPERS: Intrinsics = {
  property: positional((machine, { at }, get, set) => newCallable(machine, at, { kind: "accessor", get, set }), 1),
  "functools.cached_property": positional((machine, { at }, get) =>
    newCallable(machine, at, { kind: "accessor", get, isCached: true }),
  ),
  staticmethod: unbound(false),
  classmethod: unbound(true),
  "abc.abstractmethod typing.override typing.final typing_extensions.override useCallback react.useCallback": (
    _machine,
    { args },
  ) => args.items[0]?.value,
  "tenacity.retry backoff.on_exception backoff.on_predicate langsmith.traceable langfuse.observe langfuse.decorators.observe weave.op":
    decorator((_machine, target) => target),
  "functools.cache functools.lru_cache streamlit.cache_resource": decorator(cached),
  "functools.wraps": positional((machine, call, wraps) =>
    native(machine, call.at, [], ({ args, at }) => {
      const callee = args.items[0]?.value ?? unproven(at);
      return newCallable(machine, at, {
        kind: "native",
        holds: [callee],
        wraps,
        binds: true,
        call: (inner) => invoke(machine, { ...inner, callee }),
      });
    }),
  ),
  "functools.partial"(machine, call) {
    const held = withFirstAsCallee(call);
    return (
      held &&
      native(machine, call.at, valuesOf(call), (later) => {
        const keywords = [held.keywords, later.keywords].filter((one) => one !== undefined);
        return invoke(machine, {
          ...later,
          callee: held.callee,
          args: {
            ...later.args,
            items: [...held.args.items, ...later.args.items].map((item) => ({
              ...item,
              value: current(machine, item.value),
            })),
          },
          keywords:
            keywords.length > 0
              ? copyObject(
                  machine,
                  later.at,
                  keywords.map((one) => current(machine, one)),
                  "dictionary",
                  (later.keywords ?? held.keywords)?.layout,
                )
              : undefined,
        });
      })
    );
  },
  "asyncio.to_thread starlette.concurrency.run_in_threadpool fastapi.concurrency.run_in_threadpool concurrent.futures.ThreadPoolExecutor.().submit"(
    machine,
    call,
  ) {
    const forwarded = withFirstAsCallee(call);
    const result = forwarded && invoke(machine, forwarded);
    return result && !call.isAwaited ? aliasOf(call.at, [result]) : result;
  },
  "useMemo react.useMemo": (machine, { args, at }) => args.items[0] && callBack(machine, args.items[0].value, [], at),
  /** One of TypeScript's. A class that a package's decorator is given stays the class that it is. */
  decorator: positional((machine, call, written) =>
    native(machine, call.at, [], (inner) => {
      const target = inner.args.items[0]?.value ?? unproven(inner.at);
      const self = cellOf(machine, target)?.class;
      forget(machine, written);
      if (!self || machine.callables.has(written))
        return { ...callUnseen(machine, { ...inner, callee: written }), isUnproven: true };
      for (const method of self.methods) expose(machine, method, "called");
      return target;
    }),
  ),
};

/** `@name.setter`. */
export function setterFor(machine: Machine, { origin }: UnknownValue): Intrinsic | undefined {
  if (origin?.kind !== "member" || (origin.key !== "setter" && origin.key !== "deleter")) return undefined;
  const accessor = machine.callables.get(origin.of);
  if (accessor?.kind !== "accessor") return undefined;
  return positional((_machine, { at }, set) =>
    origin.key === "setter" ? newCallable(machine, at, { ...accessor, set }) : origin.of,
  );
}

function unbound(takesClass: boolean): Intrinsic {
  return positional((machine, { at }, target) => {
    const closure = closureOf(machine, target);
    if (closure) closure.home = (takesClass && closure.owner?.statics) || "none";
    return newCallable(machine, at, { kind: "unbound", target, takesClass });
  });
}

/** A decorator that may first be called with options. */
function decorator(wrap: (machine: Machine, target: Value) => Value): Intrinsic {
  return (machine, call) => {
    const first = call.args.items[0]?.value;
    if (first && machine.callables.has(first) && call.args.items.length === 1) return wrap(machine, first);
    for (const option of valuesOf(call)) forget(machine, option);
    return native(machine, call.at, [], ({ args, at }) => wrap(machine, args.items[0]?.value ?? unproven(at)));
  };
}

/** The same arguments give the same object, whichever call asks first. */
function cached(machine: Machine, callee: Value): Value {
  const results = new Map<string, Value>();
  const born = machine.clock;
  const call = (invocation: Invocation): Value => {
    const key = toJson({ ...invocation.args, items: valuesOf(invocation).map((value) => ({ value, when: [] })) });
    if (key === undefined || machine.isDead) return callUnseen(machine, { ...invocation, callee });
    const compute = (): Value => {
      let result: Value = unproven(invocation.at);
      const frame = { ...machine.frame, exits: [] };
      // It runs as if on every path, where its requests would meet values that they never do.
      const muted = machine.muted || machine.path.length > 0;
      const run = (): void => {
        result = invoke(machine, { ...invocation, callee });
      };
      forgetWrites(
        machine,
        detached(machine, machine.scope, born, () => machine.tentatively(run), { frame, muted }),
      );
      return result;
    };
    return current(machine, getOrAdd(results, JSON.stringify(key), compute));
  };
  return newCallable(machine, callee.at, { kind: "native", holds: [callee], wraps: callee, binds: true, call });
}

function withFirstAsCallee(call: Invocation): Invocation | undefined {
  const [first, ...items] = call.args.items;
  return first?.when.length === 0
    ? { ...call, callee: first.value, args: { ...call.args, items }, receiver: undefined }
    : undefined;
}
