/** Making instances, and what they inherit. A class's methods run on their own with one specimen, built with unknown arguments. */
import type { Expression } from "../syntax/program";
import { mapOptions, optionsOf } from "../values/choice";
import { textOf } from "../values/read";
import type { Span } from "../values/source";
import {
  absent,
  impliedList,
  type ObjectValue,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../values/value";
import type { Writable } from "../values/writable";
import { callUnseen, callValue, invoke, valuesOf } from "./calls";
import { classMember, hasUnseenBase, isUnmodelled, unseenBaseOf } from "./classes";
import { evaluate } from "./expressions";
import { allowForWrites, forget, forgetContainer, forgetSlot, isBehaviour } from "./forget";
import { closureOf, enter, newCallable } from "./functions";
import { cellOf, current, noteRead, trackedCell, unlessDisplaced } from "./heap";
import type { Machine } from "./machine";
import { readAttribute, unknownMember } from "./members";
import { detached } from "./modules";
import { newScope, readName, receiverName, scopeOf, writeName } from "./names";
import { newObject, setField } from "./objects";
import { fillRecord } from "./records";
import { handleOf } from "./snapshot";
import type { ClassValue, Frame, Invocation, Scope } from "./state";
import { allowForOtherCalls, runAlone } from "./tasks";
import { aliasOf, obscure, qualifiedName } from "./unknowns";

export function instantiate(machine: Machine, self: ClassValue, call: Invocation): Value {
  if (self.style === "enum") return aliasOf(call.at, [self.statics, ...valuesOf(call)]);
  if (self.style === "dictionary") return call.keywords ?? call.args.items[0]?.value ?? newObject(machine, call.at);
  if (isUnmodelled(machine, self)) {
    forget(machine, self.statics);
    return callUnseen(machine, call);
  }
  const instance = newInstance(machine, self, call.at);
  const base = unseenBaseOf(machine, self);
  trackedCell(machine, instance).sentAs =
    base?.kind === "unknown" ? machine.library.instanceOf(base, call.at) : undefined;
  const result = construct(machine, self.lineage, instance, call);
  return machine.traits.passesReceiver || optionsOf(result).every(({ value }) => value.kind === "absent")
    ? instance
    : mapOptions(result, (one) => (one.kind === "absent" ? instance : one));
}

function newInstance(machine: Machine, self: ClassValue, at: Span): ObjectValue {
  const instance = newObject(machine, at, "instance", undefined, self.expression);
  const base = unseenBaseOf(machine, self);
  Object.assign(trackedCell(machine, instance), {
    class: self,
    base: base && (assumedInstance(machine, base, at) ?? unknown(at)),
  });
  return instance;
}

/** An instance of an imported class that is made out of sight. */
export function assumedInstance(machine: Machine, type: Value, at: Span): UnknownValue | undefined {
  const name = qualifiedName(type);
  if (!name || !machine.library.relevance.ofModule(name)) return undefined;
  return unknown(at, undefined, { kind: "call", callee: type, args: [unknown(at)], isAssumed: true });
}

/** Runs the first constructor in `lineage`. Without `call`, its arguments are unknown. */
function construct(
  machine: Machine,
  lineage: readonly ClassValue[],
  instance: ObjectValue,
  call: Invocation | undefined,
): Value {
  const [self, ...bases] = lineage;
  const { at } = instance;
  if (!self) return constructUnseen(machine, instance, call);
  const own = self.prototype.fields.get(machine.traits.constructorName)?.value;
  if (!own && self.style) return fillRecord(machine, self, instance, call);
  if (!own) {
    const result = construct(machine, bases, instance, call);
    // An object that a base's constructor gives in place of the instance gets the fields.
    if (!machine.traits.passesReceiver) forget(machine, result);
    initialiseFields(machine, self, instance);
    return result;
  }
  if (self.bases.length === 0) initialiseFields(machine, self, instance);
  const closure = closureOf(machine, own);
  if (!call && closure) {
    const frame: Frame = { ...machine.frame, closure, exits: [] };
    machine.within({}, () => enter(machine, frame, closure, undefined, instance));
    return absent(at);
  }
  const callee = newCallable(machine, at, { kind: "bound", target: own, receiver: instance });
  const result = invoke(machine, { ...(call ?? { at, args: impliedList(at, []) }), callee, isNew: false });
  // A constructor that is not followed may have set any field.
  if (result.kind === "unknown" && result.isUnproven) forget(machine, instance);
  return result.kind === "unknown" && result.isUnproven ? absent(at) : result;
}

function constructUnseen(machine: Machine, instance: ObjectValue, call: Invocation | undefined): Value {
  const cell = trackedCell(machine, instance);
  const base = cell.class && hasUnseenBase(machine, cell.class) ? unseenBaseOf(machine, cell.class) : undefined;
  if (!base) return absent(instance.at);
  if (call) cell.base = invoke(machine, { ...call, callee: base });
  // It may store any of the options that it is passed on.
  const keywords = call?.keywords;
  if (
    keywords?.open ||
    (!call && machine.traits.passesReceiver && !machine.library.relevance.ofModule(qualifiedName(base) ?? ""))
  )
    forgetContainer(machine, cell, "escape");
  else
    for (const [key, { value, keyAt }] of keywords?.fields ?? [])
      setField(machine, instance, key, obscure(value), keyAt);
  return absent(instance.at);
}

function initialiseFields(machine: Machine, self: ClassValue, instance: ObjectValue): void {
  const fields = self.expression.read().members.flatMap((member) => (member.place === "instance" ? [member] : []));
  if (fields.length === 0) return;
  machine.inScope(newScope(machine, "block", self.methods, self.scope), () => {
    writeName(machine, "this", instance, "const");
    for (const { name, at, value } of fields)
      if (value) setField(machine, instance, name, evaluate(machine, value), at);
      // A bare field resets what a base has put there, or not, as the compiler is set up.
      else if (instance.fields.has(name)) forgetSlot(machine, trackedCell(machine, instance), name);
  });
}

/** Building it is its constructor's own run. */
export function specimenOf(machine: Machine, self: ClassValue): ObjectValue {
  if (self.specimen) return self.specimen;
  const { at } = self.expression;
  const closure = {
    expression: { kind: "function", at, read: () => ({ parameters: [], body: [] }), summary: self.expression.summary },
    scope: self.scope,
    path: self.scope.path,
    born: self.scope.born,
    muted: self.muted,
    mayRunFrom: [],
  } as const;
  const frame: Frame = { depth: 0, exits: [], isAlone: true, calledAt: at };
  const build = (): void => {
    const instance = newInstance(machine, self, at);
    self.specimen = instance;
    construct(machine, self.lineage, instance, undefined);
    // Whoever uses it may have given it other fields.
    (instance as Writable<ObjectValue>).open = true;
    if (isUnmodelled(machine, self)) forget(machine, instance);
    for (const base of self.lineage.slice(1))
      for (const [name, { keyAt }] of instance.fields)
        if (keyAt.file === at.file && keyAt.start >= at.start && keyAt.end <= at.end)
          machine.volatility.noteCallersWrite(base.expression.summary, name);
  };
  const first = machine.owners.length;
  if (machine.activation.start === 0) runAlone(machine, { closure }, frame, build);
  else detached(machine, self.scope, machine.activation.start - 1, () => runAlone(machine, { closure }, frame, build));
  frame.isDone = true;
  const cell = trackedCell(machine, self.specimen);
  allowForWrites(machine, cell, machine.volatility.byCallers, self.expression.summary);
  if (!machine.isScouting) machine.volatility.noteRead(self.expression.summary, true);
  allowForOtherCalls(machine, first);
  return cell.container as ObjectValue;
}

/** A member that an instance or class has from its lineage. `after` is where `super` starts to look. */
export function inheritedMember(
  machine: Machine,
  object: ObjectValue,
  name: string,
  at: Span,
  after?: ClassValue,
): Value | undefined {
  const cell = cellOf(machine, object);
  const self = cell?.class;
  if (!cell || !self) return undefined;
  const isClass = cell.form === "class";
  if (name === (machine.traits.passesReceiver ? "__class__" : "constructor") && !isClass) return self.statics;
  if (name === (machine.traits.passesReceiver ? "__name__" : "name") && isClass && !object.fields.has(name))
    return self.expression.read().name;
  if (name === "prototype" && isClass && !machine.traits.hasClassScope) return current(machine, self.prototype);
  for (const one of self.lineage.slice(after ? self.lineage.indexOf(after) + 1 : 0)) {
    const holder = cellOf(machine, isClass ? one.statics : one.prototype);
    const value = holder?.container.kind === "object" ? holder.container.fields.get(name)?.value : undefined;
    if (!holder) continue;
    noteRead(machine, holder);
    if (!value) continue;
    // Code that is handed a prototype means to change it.
    const isShadowed =
      cell.isRetyped ||
      (holder.form === "record" && holder.losses.length > 0) ||
      ([cell, holder].some(({ losses }) => losses.length > 0) && !isBehaviour(machine, value));
    return isShadowed
      ? obscure(value)
      : mapOptions(unlessDisplaced(machine, holder, name, value), (member) =>
          asMemberOf(machine, member, object, name, at),
        );
  }
  const base = isClass && unseenBaseOf(machine, self) ? handleOf(machine, cell) : cell.base;
  return base?.kind === "unknown"
    ? unknownMember(
        machine,
        isClass ? { ...base, aliases: undefined, isUnproven: false, origin: undefined, sameAs: base } : base,
        name,
        at,
      )
    : undefined;
}

/** What a class's member comes to when it is read from `receiver`. */
function asMemberOf(machine: Machine, member: Value, receiver: ObjectValue, name: string, at: Span): Value {
  const callable = machine.callables.get(member);
  const cell = cellOf(machine, receiver);
  const { passesReceiver } = machine.traits;
  if (callable?.kind === "accessor") {
    if (passesReceiver && cell?.form === "class") return member;
    const value = callable.get ? callValue(machine, callable.get, [], at, receiver) : absent(at);
    if (callable.isCached) setField(machine, receiver, name, value, at);
    return value;
  }
  if (callable?.kind === "unbound")
    return callable.takesClass && cell?.class
      ? newCallable(machine, at, { kind: "bound", target: callable.target, receiver: cell.class.statics })
      : callable.target;
  const binds = callable?.kind === "closure" || (callable?.kind === "native" && callable.binds);
  if (passesReceiver && binds && cell?.form === "instance")
    return newCallable(machine, at, { kind: "bound", target: member, receiver });
  // A descriptor decides by itself what is read and written.
  const own = cellOf(machine, member)?.class;
  return own && classMember(own, "__get__") ? aliasOf(at, [member, receiver]) : member;
}

/** The function that takes an assignment to this member. */
export function setterOf(machine: Machine, object: ObjectValue, name: string): Value | undefined {
  const cell = cellOf(machine, object);
  const member =
    object.fields.get(name)?.value ??
    (cell?.form === "instance" && cell.class ? classMember(cell.class, name) : undefined);
  const callable =
    member && !(cell?.form === "class" && machine.traits.passesReceiver) ? machine.callables.get(member) : undefined;
  return callable?.kind === "accessor" ? callable.set : undefined;
}

export function isSuper(machine: Machine, expression: Expression): boolean {
  const name = machine.traits.passesReceiver && expression.kind === "call" ? expression.callee : expression;
  return (
    name.kind === "name" &&
    name.name === "super" &&
    (name !== expression) === machine.traits.passesReceiver &&
    !scopeOf("super", machine.scope)
  );
}

/** `super(…)`, or a method by its `key`. */
export function callSuper(machine: Machine, key: Value | undefined, call: Invocation): Value {
  const { at } = call;
  let scope: Scope | undefined = machine.scope;
  while (scope && !scope.ownClass) scope = scope.parent;
  const [self, receiver] = [scope?.ownClass, readName(machine, receiverName(machine), at)];
  const lineage = cellOf(machine, receiver)?.class?.lineage;
  const name = key ? textOf(key) : machine.traits.constructorName;
  if (!self || !lineage || receiver.kind !== "object" || name === undefined) {
    forget(machine, receiver);
    return callUnseen(machine, call);
  }
  if (name === machine.traits.constructorName) {
    construct(machine, lineage.slice(lineage.indexOf(self) + 1), receiver, call);
    initialiseFields(machine, self, receiver);
    return absent(at);
  }
  return invoke(machine, {
    ...call,
    callee: inheritedMember(machine, receiver, name, at, self) ?? unproven(at),
    receiver,
  });
}

/** Calls a method that the language calls by itself. Undefined where the value has none in sight. */
export function callProtocol(
  machine: Machine,
  value: Value,
  names: readonly string[],
  args: readonly Value[],
  at: Span,
): Value | undefined {
  const self = cellOf(machine, value)?.class;
  const name = self && names.find((one) => classMember(self, one));
  return name
    ? invoke(machine, {
        at,
        callee: readAttribute(machine, value, name, at),
        args: impliedList(at, args),
        isAwaited: true,
      })
    : undefined;
}
