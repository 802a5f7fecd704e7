/** The records that make up a running program. */
import type { ClassExpression, Exit as ExitKind, Expression, FunctionExpression, Import } from "../syntax/program";
import type { Guard } from "../values/guard";
import type { SourceFile, Span } from "../values/source";
import type { Container, ListValue, ObjectValue, UnknownValue, Value } from "../values/value";
import type { Traits } from "./traits";

/** Something with slots that can be written: a scope with its names, or a list or object. */
export type Owner = Scope | Cell;

interface Creation {
  /** The code that creates it, which is the same from pass to pass. */
  readonly site: object;
  born: number;
  readonly path: Guard;
  readonly frame: Frame;
  /** For each slot that got a new value, when that last happened, and the lists and objects that it held before. */
  displaced?: Map<string, { at: number; readonly values: Value[] }>;
  /** What other calls may write to it has been forgotten. */
  allowsForCalls?: boolean;
}

export interface Scope extends Creation {
  readonly kind: "module" | "function" | "class" | "block";
  readonly parent?: Scope;
  readonly file: SourceFile;
  readonly traits: Traits;
  readonly bindings: Map<string, Binding>;
  /** The class whose definition this is. */
  ownClass?: ClassValue;
  /** Names that are assigned in a scope further out, and whether that is the module's. */
  nonlocals?: Map<string, boolean>;
  /** The names that an imported module's own code has bound more than once. */
  rebound?: ReadonlySet<string>;
  /** Modules whose names are all imported into this one. */
  wildcards?: string[];
  exports?: Map<string, () => Value>;
  commonJs?: ObjectValue;
}

export interface Binding {
  value: Value;
  /** A value that is not worked out until it is used. */
  pending?: Pending;
  readonly isConstant: boolean;
}

export interface Pending {
  resolve(): Value;
  readonly imported?: Import;
}

/** A `view` is worked out when it is used, so it is exact only until it is stored. */
export type Form = "array" | "tuple" | "set" | "view" | "record" | "dictionary" | "instance" | "class";

/** How a container leaves our sight: it is handed to code that we cannot see, or changed in a way that we do not follow. */
export type Loss = "escape" | "change";

/** The bookkeeping of a list or object. */
export interface Cell extends Creation {
  readonly kind: "cell";
  readonly container: Container;
  readonly form: Form;
  losses: readonly { readonly when: Guard; readonly by: Loss }[];
  /** The run in which all that it holds was last forgotten with it. */
  goneIn?: Activation;
  changedAt: number;
  /** What stands for it once it is forgotten, or outside the program. */
  ghost?: UnknownValue;
  /** The name or key that it was first put under. */
  label?: string;
  /** The type that it is declared with. */
  annotation?: { readonly read: () => Expression; readonly scope: Scope };
  /** What a view is worked out from, or what an object may hold under keys that we cannot read. */
  source?: Value;
  /** A dictionary's keys that are no strings. */
  keys?: Map<string, Value>;
  /** The class that it is, or is an instance of. */
  class?: ClassValue;
  /** For an instance of a class with a base out of sight: the same instance, as that base's. */
  base?: Value;
  sentAs?: ObjectValue;
  /** It may have been given another class. */
  isRetyped?: boolean;
}

export interface Closure {
  readonly expression: FunctionExpression;
  readonly scope: Scope;
  readonly path: Guard;
  readonly born: number;
  readonly muted: boolean;
  readonly owner?: ClassValue;
  /** The member of its class that it is defined for. */
  name?: string;
  /** What it gets as its receiver when it runs on its own, if not an instance of its class. */
  home?: Value | "none";
  /** That of the activation which defines it. */
  readonly mayRunFrom: readonly number[];
  /** When the program first called it or let it out of sight. */
  firstUse?: number;
  /** Code that we do not follow may call it at any time, and may also change what it returns. */
  exposure?: "called" | "result";
  /** A standard function that we do not model has it, and may supply its arguments. */
  isWrapped?: boolean;
  /** Every call of it has been followed, so it need not run on its own. */
  settled?: boolean;
  /** The values of its parameters' defaults, where those are worked out once. */
  defaults?: Map<Expression, Value>;
}

/** What an unknown value does when it is called, or read as a member. */
export type Callable =
  | { readonly kind: "closure"; readonly closure: Closure }
  | { readonly kind: "bound"; readonly target: Value; readonly receiver: Value }
  | {
      readonly kind: "native";
      readonly holds: readonly Value[];
      readonly wraps?: Value;
      readonly binds?: boolean;
      call(call: Invocation): Value;
    }
  | { readonly kind: "accessor"; readonly get?: Value; readonly set?: Value; readonly isCached?: boolean }
  /** A method that gets the class as its receiver, or nothing. */
  | { readonly kind: "unbound"; readonly target: Value; readonly takesClass: boolean };

export interface Invocation {
  readonly at: Span;
  readonly callee: Value;
  readonly args: ListValue;
  readonly keywords?: ObjectValue;
  readonly receiver?: Value;
  /** The callee as it is written. */
  readonly written?: Expression;
  readonly isNew?: boolean;
  readonly isAwaited?: boolean;
}

/** A class whose constructor is made from its fields. Those of `settings` may also come from the environment. */
export type RecordStyle = "record" | "settings" | "dictionary";

export interface ClassValue {
  readonly expression: ClassExpression;
  /** The class as a value, with its own members. */
  readonly statics: ObjectValue;
  /** What its instances inherit. */
  readonly prototype: ObjectValue;
  readonly bases: readonly Value[];
  readonly keywords?: ObjectValue;
  readonly scope: Scope;
  /** The scope of its body, where that has one. */
  body?: Scope;
  /** Itself and its bases in sight, in the order in which members are looked up. */
  readonly lineage: ClassValue[];
  /** The values of its members as its body gave them. */
  readonly declared: Map<string, Value>;
  readonly decorators: Value[];
  readonly methods: Closure[];
  readonly muted: boolean;
  style?: RecordStyle | "enum";
  /** The instance that its methods run on their own with. */
  specimen?: ObjectValue;
}

export interface Frame {
  readonly closure?: Closure;
  readonly caller?: Frame;
  readonly calledAt?: Span;
  readonly depth: number;
  /** Its caller waits for it, and so for what it returns. */
  readonly isAwaited?: boolean;
  /** It belongs to a function that runs on its own. */
  readonly isAlone?: boolean;
  exits: Exit[];
  isDone?: boolean;
}

export interface Exit {
  readonly how: ExitKind;
  readonly path: Guard;
  /** A `throw` without one ends the process, and nothing catches it. */
  readonly value?: Value;
  readonly label?: string;
}

export interface Write {
  readonly owner: Owner;
  readonly key: string;
  readonly value?: Value;
  undo(): void;
}

/** A function that is to run on its own, later than the code that defines or starts it. */
export interface Task {
  readonly closure: Closure;
  /** Without one, every argument is unknown. */
  readonly call?: Invocation;
  /** The class whose specimen it runs with, where that only inherits it. */
  readonly heir?: ClassValue;
  readonly startedBy?: {
    readonly at: Span;
    readonly path: Guard;
    readonly times: readonly number[];
    readonly isScouted: boolean;
    /** What the call gave its caller. */
    readonly result: Value;
    readonly muted: boolean;
  };
}

/** One run of a module's own code, or of a task. */
export interface Activation {
  readonly task?: Task;
  /** What is older belongs to the code around it. */
  readonly start: number;
  /** It may have run at any time after one of these, so it cannot rely on what has changed since. */
  readonly mayRunFrom: readonly number[];
  /** What it has left in older scopes and containers. */
  readonly shared?: Value[];
}

/** A member of an unknown value, such as a client, or of the environment, that the code assigns or calls. */
export interface Touch {
  readonly owner: Value;
  readonly key: string;
  /** `change` calls a method that changes a list or dictionary. */
  readonly how: "assign" | "change" | "call";
  readonly value?: Value;
}
