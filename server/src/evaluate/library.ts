/** What the evaluator asks of the code around it. It knows no library itself, and nothing of Claude. */
import type { Statement } from "../syntax/program";
import type { Summary } from "../syntax/summary";
import type { Guard } from "../values/guard";
import type { SourceFile, Span } from "../values/source";
import type { ListValue, ObjectValue, UnknownValue, Value } from "../values/value";
import type { Machine } from "./machine";
import type { Reflection } from "./reflection";
import type { Evaluation } from "./run";
import type { Invocation, RecordStyle } from "./state";

/** A call into a library, with its arguments as they are at that moment. */
export interface Call {
  /** In the file being checked: the call itself, or the one that led to it. */
  readonly at: Span;
  /** The call itself, in whichever file. */
  readonly sentAt: Span;
  readonly callee: Value;
  /** The callee as it is written, and its last name. */
  readonly calleeAt: Span;
  readonly nameAt: Span;
  readonly args: ListValue;
  readonly keywords?: ObjectValue;
  readonly path: Guard;
  /** Nothing shows that it ever runs, it repeats what is known, or it is another file's own business. It is final once the pass is over. */
  readonly muted: boolean;
  /** A test that we cannot decide stands between it and its caller, so it is muted, and no later pass will know better. */
  readonly isDoubted: boolean;
  /** The same for all calls in one run of a module, or of a function that runs on its own. */
  readonly activation: object;
  readonly reflect: Reflection;
}

/** A function of a standard library, which works on the program's own values. Undefined where it is not modelled. */
export type Intrinsic = (machine: Machine, call: Invocation) => Value | undefined;

export interface Library {
  /** A call that has a handler changes no argument. The handler may give the call's result. */
  handlerFor(callee: Value): ((call: Call) => Value | undefined) | undefined;
  readonly standard: StandardLibrary;
  readonly relevance: Relevance;
  /** The code run so far holds a request or a tool. */
  hasFound(evaluation: Evaluation): boolean;
  /** It stands for an argument that is left out. */
  isOmitted(member: UnknownValue): boolean;
  /** What an instance of a subclass of `base` is sent as. */
  instanceOf(base: UnknownValue, at: Span): ObjectValue | undefined;
}

export interface StandardLibrary {
  intrinsicFor(machine: Machine, callee: UnknownValue): Intrinsic | undefined;
  /** The value of a member that is no function, such as the environment. */
  constantFor(machine: Machine, member: UnknownValue): Value | undefined;
  /** What a base class does to its subclasses. An `inert` one does nothing. */
  baseKind(base: Value): RecordStyle | "enum" | "inert" | undefined;
  /** What a member of a record's class says of its fields, where it is no plain default. */
  fieldRule(member: Value): FieldRule | undefined;
  /** The code may assign its module's variables by their text. */
  reachesScopes(summary: Summary): boolean;
  /** A context manager that may swallow an error. */
  suppresses(manager: Value): boolean;
}

export interface FieldRule {
  readonly fallback?: Value;
  readonly factory?: Value;
  /** The constructor takes the field in another place or under another name. */
  readonly isMoved?: boolean;
  /** The fields whose values it may replace. */
  readonly validates?: readonly string[] | "all";
}

/** Decides which code is worth running. A wrong "no" costs a finding, and never adds one. */
export interface Relevance {
  /** The code may call a library, or declare something that one would take. */
  ofSummary(summary: Summary): boolean;
  /** It may send a request or register a tool itself. */
  mayCall(summary: Summary): boolean;
  /** It may put together what other code gives to a library, though nothing in it shows that. */
  mayBuildInput(summary: Summary): boolean;
  ofModule(specifier: string): boolean;
  /** Of the value itself, whatever it holds. */
  ofValue(value: Value): boolean;
  /** It is sure to be a request, a tool or a part of one, where `ofValue` also takes what only may be. */
  isPlain(value: Value): boolean;
  /** The key that says what an object is, which no unknown spread is taken to replace. */
  readonly identifyingKey: string;
}

export interface ModuleSource {
  readonly file: SourceFile;
  readonly program: readonly Statement[];
}

/** What files that are not run may do to a literal. */
export interface LiteralChange {
  /** Otherwise a list only grows, and an object is changed only under `keys`. */
  readonly isWhole: boolean;
  readonly keys: readonly string[];
}

/** By the `spanKey` of each. */
export type ChangedLiterals = ReadonlyMap<string, LiteralChange>;

/** The other modules of the same project. */
export interface Modules {
  readonly changedLiterals: ChangedLiterals;
  /** Undefined where there is no such module, or it cannot have `name`. */
  load(specifier: string, importer: SourceFile, name: string | undefined): ModuleSource | undefined;
  /** Those of a module's wildcard imports that may have this name. */
  offering(specifiers: readonly string[], importer: SourceFile, name: string): readonly string[];
  /** Whether it is worth running to see if this name of it matters, or without one if any does. */
  isRelevant(specifier: string, importer: SourceFile, name: string | undefined): boolean;
  pathOf(specifier: string, importer: SourceFile): string | undefined;
  /** The specifier of the module that this name may stand for. Undefined unless it is a package of the project. */
  submodule(specifier: string, importer: SourceFile, name: string): string | undefined;
  /** Whether its text has this name. */
  mentions(specifier: string, importer: SourceFile, name: string): boolean;
}
