import { type Causes, NO_CAUSES } from "./causes";
import { ALWAYS, type Guard } from "./guard";
import type { Piece, Span } from "./source";
import type { Writable } from "./writable";

/** What the source shows of a value, in the same form for every language. `at` is where it is written. */
export type Value = Definite | ChoiceValue;

export type Definite = StringValue | ScalarValue | ListValue | ObjectValue | UnknownValue;

export type Container = ListValue | ObjectValue;

export interface StringValue {
  readonly kind: "string";
  readonly at: Span;
  readonly value: string;
  /** Where its characters come from. Absent for a plain literal, whose pieces follow from `at`. */
  readonly pieces?: readonly Piece[];
  /** By offset, the values that its `HOLE` characters stand for. */
  readonly fills?: ReadonlyMap<number, Value>;
  /** The list that it was joined from. */
  readonly joined?: ListValue;
}

export type ScalarValue =
  | { readonly kind: "number"; readonly at: Span; readonly value: number }
  | { readonly kind: "boolean"; readonly at: Span; readonly value: boolean }
  | { readonly kind: "null"; readonly at: Span }
  /** Never sent: a missing key, `undefined`, the Python SDK's `omit`. */
  | {
      readonly kind: "absent";
      readonly at: Span;
      /** The program has stored it under a key, so the key exists. */
      readonly isStored?: boolean;
    };

export interface ListValue {
  readonly kind: "list";
  readonly at: Span;
  readonly items: readonly Item[];
  /** It may have members that we did not see. */
  readonly open: boolean;
  readonly layout?: Layout;
}

export interface Item {
  readonly value: Value;
  readonly when: Guard;
  readonly entry?: Entry;
}

export interface ObjectValue {
  readonly kind: "object";
  readonly at: Span;
  readonly fields: ReadonlyMap<string, Field>;
  /** It may have keys that we did not see. */
  readonly open: boolean;
  readonly layout?: Layout;
  /**
   * Set where a builder such as a framework's factory makes this object from differently shaped source. It turns
   * "set this key" (or, without a value, "remove it") into changes of that source; undefined where there are none.
   */
  readonly rewrite?: (key: string, value: Written | undefined) => readonly Change[] | undefined;
}

export interface Field {
  readonly keyAt: Span;
  readonly value: Value;
  /** Absent for a key that was assigned later. */
  readonly entry?: Entry;
}

/** One of several values, each under its guard. */
export interface ChoiceValue {
  readonly kind: "choice";
  readonly at: Span;
  readonly options: readonly Option[];
}

export interface Option<Kind = Definite> {
  readonly value: Kind;
  readonly when: Guard;
}

export interface UnknownValue {
  readonly kind: "unknown";
  readonly at: Span;
  readonly causes: Causes;
  readonly origin?: Origin;
  /** It is no free input of the program, but something that we failed to work out. No outcome of a test of it is sure to occur. */
  readonly isUnproven?: boolean;
  /** The free inputs that it is computed from, where it is none itself. Empty for one computed from known values alone. */
  readonly inputs?: readonly object[];
  /** An earlier result of the same computation, whose tests it shares. */
  readonly sameAs?: UnknownValue;
  /** For a string with unknown parts: its text, with `HOLE` for each of them. */
  readonly partial?: StringValue;
  readonly joined?: ListValue;
  /** What it held before it was changed in a way that we do not follow. It proves nothing. */
  readonly formerly?: Value;
  /** The lists, objects and functions that it may be, be a part of, or come from. */
  readonly aliases?: readonly Value[];
}

/** How an unknown value was reached, which is how a library's functions and clients are recognised. */
export type Origin =
  | { readonly kind: "global"; readonly name: string }
  | { readonly kind: "module"; readonly name: string }
  | { readonly kind: "member"; readonly of: UnknownValue; readonly key: string; readonly keyAt: Span }
  | {
      readonly kind: "call";
      readonly callee: Value;
      readonly args: readonly Value[];
      readonly keywords?: ObjectValue;
      /** The call is out of sight. A declared type or a subclass shows that there was one. */
      readonly isAssumed?: boolean;
    };

/** The origin of a variable of the environment is a global under this name. */
export const ENVIRONMENT_NAME = "environment variable";

export const HOLE = "\uFFFC";

/** A written list of entries, which is all that an edit needs to know of the syntax. */
export interface Layout {
  /** Brackets included. */
  readonly at: Span;
  /** `keywords` are Python's `key=value` arguments, and `words` a shell command's. */
  readonly style: "list" | "object" | "keywords" | "words";
  readonly entries: readonly Span[];
}

export interface Entry {
  readonly layout: Layout;
  readonly at: Span;
  readonly valueAt: Span;
}

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** Stands for an expression of the user's, copied as it is written. */
export class Verbatim {
  constructor(readonly at: Span) {}
}

export type Written =
  string | number | boolean | null | Verbatim | readonly Written[] | { readonly [key: string]: Written };

/** What a fix wants changed. The syntax layer works out the characters. */
export type Change =
  | { readonly op: "replace"; readonly target: Value; readonly value: Written }
  | { readonly op: "set"; readonly object: ObjectValue; readonly key: string; readonly value: Written }
  | { readonly op: "unset"; readonly object: ObjectValue; readonly key: string }
  | { readonly op: "rename"; readonly object: ObjectValue; readonly key: string; readonly to: string }
  /** At the end, or else before the written entry with this index. */
  | {
      readonly op: "add";
      readonly list: { readonly layout?: Layout };
      readonly value: Written;
      readonly before?: number;
    }
  | { readonly op: "remove"; readonly item: { readonly entry?: Entry } }
  /** Replaces a name in the code, such as that of a method. */
  | { readonly op: "respell"; readonly at: Span; readonly name: string };

/** Every unknown has all its keys, in one order, which keeps the evaluator's code quick. So change a new one, and spread none. */
export function unknown(at: Span, causes: Causes = NO_CAUSES, origin?: Origin): Writable<UnknownValue> {
  return {
    kind: "unknown",
    at,
    causes,
    origin,
    isUnproven: false,
    inputs: undefined,
    sameAs: undefined,
    partial: undefined,
    joined: undefined,
    formerly: undefined,
    aliases: undefined,
  };
}

export function unproven(at: Span, causes?: Causes, aliases?: readonly Value[]): Writable<UnknownValue> {
  const value = unknown(at, causes);
  value.isUnproven = true;
  value.aliases = aliases;
  return value;
}

/** A string with unknown parts. */
export function partialText(partial: StringValue, value: Writable<UnknownValue> = unknown(partial.at)): UnknownValue {
  value.partial = partial;
  return value;
}

export function absent(at: Span): ScalarValue {
  return { kind: "absent", at };
}

/** A string that is written nowhere, such as the type that a factory produces. */
export function impliedString(value: string, at: Span): StringValue {
  return { kind: "string", at, value, pieces: [] };
}

/** An object that is written nowhere, from values that may be. Absent values are left out. */
export function impliedObject(
  at: Span,
  values: Readonly<Record<string, Value | undefined>>,
  open = false,
): ObjectValue {
  const fields = new Map<string, Field>();
  for (const [key, value] of Object.entries(values)) {
    if (value && value.kind !== "absent") fields.set(key, { keyAt: value.at, value });
  }
  return { kind: "object", at, fields, open };
}

export function impliedList(at: Span, values: readonly Value[], open = false): ListValue {
  return { kind: "list", at, items: values.map((value) => ({ value, when: ALWAYS })), open, layout: undefined };
}
