/** The small form that every language is read into. Name resolution and evaluation are written once, over this. */
import type { Span } from "../values/source";
import type { Definite, Entry, Layout, StringValue } from "../values/value";
import type { Summary } from "./summary";

export type Expression =
  | { readonly kind: "constant"; readonly at: Span; readonly value: Definite }
  | NameExpression
  | MemberExpression
  | ListExpression
  | ObjectExpression
  | CallExpression
  | FunctionExpression
  | ClassExpression
  /** Parts joined as text. */
  | { readonly kind: "template"; readonly at: Span; readonly parts: readonly Expression[] }
  | {
      readonly kind: "conditional";
      readonly at: Span;
      readonly test: Expression;
      readonly yes: Expression;
      readonly no: Expression;
    }
  | { readonly kind: "not"; readonly at: Span; readonly operand: Expression }
  /** Applied from left to right. */
  | {
      readonly kind: "operation";
      readonly at: Span;
      readonly operator: Operator;
      readonly operands: readonly Expression[];
    }
  | Assignment
  | { readonly kind: "delete"; readonly at: Span; readonly target: Expression }
  /** A module, or one of its names. */
  | { readonly kind: "import"; readonly at: Span; readonly module: string; readonly name?: string }
  | Comprehension
  /** A computation that changes nothing and is not modelled. Its parts are still evaluated. */
  | { readonly kind: "opaque"; readonly at: Span; readonly parts: readonly Expression[] }
  /** Anything else. It may do anything with its parts, and with `rebinds` also assign those that are names. */
  | {
      readonly kind: "unread";
      readonly at: Span;
      readonly parts: readonly Expression[];
      readonly rebinds?: boolean;
      readonly yields?: boolean;
    };

export type Import = Extract<Expression, { kind: "import" }>;

/** `same` tests for identity, or for the same type and value. */
export type Operator = "and" | "or" | "??" | "+" | "-" | "*" | "|" | "==" | "same" | "<" | "in" | "instanceof";

export interface NameExpression {
  readonly kind: "name";
  readonly at: Span;
  readonly name: string;
}

export interface MemberExpression {
  readonly kind: "member";
  readonly at: Span;
  readonly object: Expression;
  readonly key: Expression;
  /** Written in brackets, which in some languages is not the same as after a dot. */
  readonly isIndex?: boolean;
}

export interface ListExpression {
  readonly kind: "list";
  readonly at: Span;
  readonly items: readonly { readonly value: Expression; readonly spread?: boolean; readonly entry?: Entry }[];
  readonly layout?: Layout;
  readonly form?: "tuple" | "set";
}

export interface ObjectExpression {
  readonly kind: "object";
  readonly at: Span;
  /** One without a key is spread. */
  readonly fields: readonly { readonly key?: Expression; readonly value: Expression; readonly entry?: Entry }[];
  readonly layout?: Layout;
}

export interface CallExpression {
  readonly kind: "call";
  readonly at: Span;
  readonly callee: Expression;
  readonly args: ListExpression;
  readonly keywords?: ObjectExpression;
  readonly isNew?: boolean;
  /** It is left out, with its arguments, where something on the way to the callee is missing. */
  readonly isOptional?: boolean;
  /** The code waits for its result before it goes on. */
  readonly isAwaited?: boolean;
}

export interface FunctionExpression {
  readonly kind: "function";
  readonly at: Span;
  /** Most functions have nothing to do with Claude, so one is read only when it is needed. */
  readonly read: () => FunctionBody;
  readonly summary: () => Summary;
  readonly isAsync?: boolean;
  /** It has a `this` of its own. */
  readonly takesThis?: boolean;
  /** It runs when its member is read or assigned. */
  readonly accessor?: "get" | "set";
  /** A name for itself that only its own code sees. */
  readonly ownName?: string;
}

export interface FunctionBody {
  readonly name?: StringValue;
  readonly doc?: Expression;
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
}

export interface Parameter {
  readonly target: Pattern;
  readonly fallback?: Expression;
  readonly annotation?: () => Expression;
  readonly rest?: "positional" | "keywords";
  /** It can be given in this way alone. */
  readonly only?: "position" | "keyword";
}

export interface ClassExpression {
  readonly kind: "class";
  readonly at: Span;
  readonly bases: readonly Expression[];
  readonly keywords?: ObjectExpression;
  readonly read: () => ClassBody;
  readonly summary: () => Summary;
}

export interface ClassBody {
  readonly name?: StringValue;
  readonly doc?: Expression;
  readonly members: readonly ClassMember[];
}

/** The name of a member whose real one is computed. */
export const COMPUTED_MEMBER = "[]";

export type ClassMember =
  | NamedMember
  /** Other code that runs when the class is defined. */
  | { readonly place: "body"; readonly statements: readonly Statement[] };

export interface NamedMember {
  /** Who holds it: the class itself, the object that its instances inherit from, or each instance. */
  readonly place: "class" | "prototype" | "instance";
  readonly name: string;
  readonly at: Span;
  readonly value?: Expression;
  readonly annotation?: () => Expression;
  readonly isMethod?: boolean;
}

export interface Assignment {
  readonly kind: "assign";
  readonly at: Span;
  readonly target: Pattern;
  readonly value: Expression;
  /** Where a name is bound: in the innermost block, in the function, or wherever it already is. */
  readonly scope: "const" | "block" | "function" | "existing";
  /** As in `+=`, which changes a Python list in place. */
  readonly operator?: Operator;
  /** The declared type. */
  readonly annotation?: () => Expression;
}

export interface Comprehension {
  readonly kind: "comprehension";
  readonly at: Span;
  readonly clauses: readonly Clause[];
  /** For a dictionary, a pair. */
  readonly element: Expression;
  /** An iterator works out its members only when they are asked for. */
  readonly form: "list" | "set" | "dictionary" | "iterator";
}

export type Clause = { readonly target: Pattern; readonly iterable: Expression } | { readonly test: Expression };

export type Pattern =
  | Expression
  | { readonly kind: "defaulted"; readonly at: Span; readonly target: Pattern; readonly fallback: Expression }
  /** Takes a value apart by key or index. */
  | {
      readonly kind: "parts";
      readonly at: Span;
      readonly parts: readonly { readonly key: Expression; readonly target: Pattern }[];
      readonly rest?: Pattern;
    };

export type Statement =
  | Expression
  | {
      readonly kind: "if";
      readonly test: Expression;
      readonly yes: readonly Statement[];
      readonly no: readonly Statement[];
    }
  | Loop
  | Try
  /** Runs `body` between the entry and the exit of a context manager. */
  | {
      readonly kind: "with";
      readonly manager: Expression;
      readonly target?: Pattern;
      readonly body: readonly Statement[];
    }
  | { readonly kind: "exit"; readonly how: Exit; readonly value?: Expression; readonly label?: string }
  /** A scope for block-level names. `break` leaves one that is `breakable`, or that has its label. */
  | {
      readonly kind: "block";
      readonly body: readonly Statement[];
      readonly breakable?: boolean;
      /** Each round of the loop in it has its own copy of its names. */
      readonly isPerRound?: boolean;
      readonly label?: string;
    }
  /** Names that this function assigns in a scope around it. */
  | { readonly kind: "nonlocal"; readonly names: readonly string[]; readonly inModule: boolean }
  | { readonly kind: "export"; readonly name: string; readonly value: Expression }
  /** Makes all names of a module names of this one. */
  | { readonly kind: "import-all"; readonly at: Span; readonly module: string };

export type Exit = "return" | "throw" | "break" | "continue";

export interface Loop {
  readonly kind: "loop";
  readonly at: Span;
  readonly each?: { readonly target: Pattern; readonly iterable: Expression; readonly scope: Assignment["scope"] };
  /** Without this and `each`, only an exit ends it. */
  readonly test?: Expression;
  readonly body: readonly Statement[];
  /** Runs after each round, also one that `continue` ends. */
  readonly step?: readonly Statement[];
  /** Runs when it ends without `break`. */
  readonly otherwise?: readonly Statement[];
  readonly label?: string;
}

export interface Try {
  readonly kind: "try";
  readonly body: readonly Statement[];
  readonly handlers: readonly Handler[];
  /** Runs when the body did not fail. */
  readonly otherwise?: readonly Statement[];
  readonly last: readonly Statement[];
}

export interface Handler {
  /** The class or classes that it takes. Without any it takes all. */
  readonly catches?: Expression;
  readonly target?: Pattern;
  readonly body: readonly Statement[];
}
