/** Gives a function's parameters their values. */
import type { Expression, Parameter } from "../syntax/program";
import { mapOptions, optionsOf } from "../values/choice";
import { getOrAdd } from "../values/memo";
import { absent, impliedString, unknown, unproven, type Value } from "../values/value";
import { bind, orFallback } from "./assignments";
import { withDefault } from "./conditions";
import { evaluate } from "./expressions";
import { cellOf, current } from "./heap";
import { assumedInstance, specimenOf } from "./instances";
import { certainItems, indexIn, newList } from "./lists";
import type { Machine } from "./machine";
import { writeMember } from "./members";
import { detached } from "./modules";
import { writeName } from "./names";
import { copyObject, isNoKey } from "./objects";
import { annotationOf, typesIn } from "./reflection";
import type { Closure, Invocation } from "./state";
import { aliasOf, unseenItems } from "./unknowns";

/** Without `call`, every argument is a free input. */
export function bindParameters(
  machine: Machine,
  closure: Closure,
  call: Invocation | undefined,
  receiver: Value | undefined,
): void {
  const { parameters } = closure.expression.read();
  const { at } = closure.expression;
  if (closure.expression.takesThis && closure.expression.summary().names.has("arguments"))
    writeName(machine, "arguments", newList(machine, at, call?.args.items ?? [unseenItems(unknown(at))]), "block");
  for (const [position, parameter] of parameters.entries()) {
    const { target, rest, annotation } = parameter;
    if (rest) bind(machine, target, gathered(machine, parameters, position, call), "block");
    else if (call)
      bind(
        machine,
        target,
        withFallback(machine, closure, parameter, current(machine, argumentFor(machine, parameter, position, call))),
        "block",
      );
    else if (position === 0 && receiver && machine.traits.passesReceiver) bind(machine, target, receiver, "block");
    else if (annotation && target.kind === "name" && !parameter.fallback)
      writeName(machine, target.name, unknown(target.at), "block", {
        resolve: () => ofDeclaredType(machine, closure, parameter),
      });
    else
      bind(
        machine,
        target,
        withFallback(
          machine,
          closure,
          parameter,
          annotation && target.kind === "name"
            ? ofDeclaredType(machine, closure, parameter, true)
            : closure.isWrapped
              ? unproven(target.at)
              : unknown(target.at),
        ),
        "block",
      );
  }
}

function argumentFor(
  machine: Machine,
  { target, only }: Parameter,
  position: number,
  { args, keywords }: Invocation,
): Value {
  const { at } = target;
  const index = only === "keyword" ? undefined : indexIn(machine, args, position);
  const positional = args.items[index ?? -1]?.value;
  if (positional) return positional;
  const otherwise = only === "keyword" || certainItems(machine, args) ? absent(at) : aliasOf(at, [args]);
  if (only === "position" || target.kind !== "name" || !keywords) return otherwise;
  const named = keywords.fields.get(target.name)?.value;
  if (named) return mapOptions(named, (one) => (isNoKey(one) ? otherwise : one));
  const source = cellOf(machine, keywords)?.source;
  return keywords.open ? (source ? aliasOf(at, [source]) : unknown(at)) : otherwise;
}

/** The arguments that no other parameter takes. */
function gathered(
  machine: Machine,
  parameters: readonly Parameter[],
  position: number,
  call: Invocation | undefined,
): Value {
  const { at } = (parameters[position] as Parameter).target;
  if (parameters[position]?.rest === "positional") {
    const start = !call
      ? undefined
      : position === 0
        ? 0
        : (indexIn(machine, call.args, position - 1) ?? Number.NaN) + 1;
    const isShort = call && Number.isNaN(start) && certainItems(machine, call.args);
    const items = !call
      ? [unseenItems(unknown(at))]
      : isShort
        ? []
        : Number.isNaN(start)
          ? [unseenItems(aliasOf(at, [call.args]))]
          : call.args.items.slice(start);
    return newList(machine, at, items, machine.traits.operatesOnCollections ? "tuple" : "array");
  }
  const keywords = copyObject(machine, at, [call ? (call.keywords ?? absent(at)) : unknown(at)]);
  for (const { target, rest, only } of parameters)
    if (!rest && only !== "position" && target.kind === "name")
      writeMember(machine, keywords, impliedString(target.name, at), undefined, true);
  return keywords;
}

function withFallback(machine: Machine, closure: Closure, { fallback }: Parameter, value: Value): Value {
  if (!fallback) return value;
  if (!machine.traits.evaluatesDefaultsOnce) return orFallback(machine, value, fallback);
  // An argument that is given counts, whatever it is. Only a function's own run may not get one.
  const mayBeLeftOut = (one: Value): boolean =>
    isNoKey(one) ||
    (one.kind === "unknown" && !one.origin && !one.inputs && one.at === closureTargetOf(closure, fallback));
  if (!optionsOf(value).some((option) => mayBeLeftOut(option.value) || isAssumed(option.value))) return value;
  const own = defaultOf(machine, closure, fallback);
  return mapOptions(value, (one) => (mayBeLeftOut(one) || isAssumed(one) ? withDefault(machine, one, own) : one));
}

function closureTargetOf({ expression }: Closure, fallback: Expression): object | undefined {
  return expression.read().parameters.find((parameter) => parameter.fallback === fallback)?.target.at;
}

function isAssumed(value: Value): boolean {
  return value.kind === "unknown" && value.origin?.kind === "call" && value.origin.isAssumed === true;
}

/** A default that was worked out when the function was defined. What has changed since is unknown in it. */
export function defaultOf(machine: Machine, closure: Closure, fallback: Expression): Value {
  if (fallback.kind === "constant") return fallback.value;
  closure.defaults ??= new Map();
  const asDefined = { path: closure.path, activation: { start: machine.clock, mayRunFrom: [closure.born] } };
  const scope = closure.owner?.body ?? closure.scope;
  return current(
    machine,
    getOrAdd(closure.defaults, fallback, () =>
      detached(machine, scope, closure.born, () => evaluate(machine, fallback), asDefined),
    ),
  );
}

/** A free input of a declared class is an instance of it. */
function ofDeclaredType(
  machine: Machine,
  closure: Closure,
  { annotation, target }: Parameter,
  mayBeLeftOut = false,
): Value {
  const [type, ...others] = annotation ? typesIn(annotationOf(machine, annotation(), closure.scope)) : [];
  if (!type || others.length > 0) return unknown(target.at);
  const own = cellOf(machine, machine.originals.get(type) ?? type)?.class;
  if (own) return own.style === "enum" || mayBeLeftOut ? unknown(target.at) : specimenOf(machine, own);
  return assumedInstance(machine, type, target.at) ?? unknown(target.at);
}
