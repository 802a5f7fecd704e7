/** All that the evaluator knows of how the languages differ. */
import { getOrCompute } from "../values/memo";
import type { SourceFile } from "../values/source";

/** `read` changes nothing and gives something new. `pick` changes nothing and gives a part of its receiver. */
type Harmless = "read" | "pick";

export type ListOperation =
  | Harmless
  | "append"
  | "prepend"
  | "extend"
  | "insert"
  | "splice"
  | "pop"
  | "shift"
  | "remove"
  | "clear"
  | "reverse"
  | "change"
  | "at"
  | "copy"
  | "slice"
  | "concat"
  | "join"
  | "has"
  | "values"
  | "entries"
  | "map"
  | "filter"
  | "flatMap"
  | "flat"
  | "find"
  | "some"
  | "every"
  | "forEach"
  | "reduce";

export type DictionaryOperation =
  | Harmless
  | "get"
  | "set"
  | "has"
  | "pop"
  | "delete"
  | "setDefault"
  | "update"
  | "clear"
  | "change"
  | "copy"
  | "keys"
  | "values"
  | "entries"
  | "forEach";

export type TextOperation =
  | "same"
  | "join"
  | "trim"
  | "lower"
  | "upper"
  | "includes"
  | "startsWith"
  | "endsWith"
  | "split"
  | "replaceFirst"
  | "replaceAll";

export interface Traits {
  /** What a function without a result gives. */
  readonly nothing: "absent" | "null";
  /** `a.b` is `a["b"]`, and an object literal is a record, not a dictionary with methods. */
  readonly attributesAreKeys: boolean;
  /** Reading a key that is not there is an error. */
  readonly missingKeyThrows: boolean;
  readonly emptyIsFalse: boolean;
  readonly indexesFromEnd: boolean;
  /** `+=` and `|=` change a list or dictionary, and `+` and `|` combine two. */
  readonly operatesOnCollections: boolean;
  /** `==` looks into lists and objects, and classes may define their own operators. */
  readonly overloadsOperators: boolean;
  /** A method gets its receiver as the first argument. */
  readonly passesReceiver: boolean;
  /** Waiting for a function also waits for the asynchronous result that it returns. */
  readonly adoptsPromises: boolean;
  readonly evaluatesDefaultsOnce: boolean;
  /** In `a.b = c`, `a` is worked out before `c`. */
  readonly evaluatesTargetFirst: boolean;
  /** The body of a class is a scope of its own, whose names become the class's members. */
  readonly hasClassScope: boolean;
  readonly loopsHaveScope: boolean;
  /** Importing all of a module binds its names here, as opposed to passing them on. */
  readonly wildcardBindsNames: boolean;
  readonly importsSubmodules: boolean;
  readonly hasCommonJs: boolean;
  /** The names of the object that holds what all modules share. */
  readonly globalObjects: readonly string[];
  readonly constructorName: string;
  /** The method by which an object says what is sent in its place. */
  readonly serializerName?: string;
  /** Members by which a class changes how attributes or instances work. */
  readonly metaMembers: readonly string[];
  /** A member that belongs to the class which names it. */
  readonly privateName: RegExp;
  /** A method that the language calls by itself, at times that we do not follow. */
  readonly implicitMethod: RegExp;
  readonly listMethods: ReadonlyMap<string, ListOperation>;
  readonly setMethods: ReadonlyMap<string, ListOperation>;
  readonly dictionaryMethods: ReadonlyMap<string, DictionaryOperation>;
  readonly textMethods: ReadonlyMap<string, TextOperation>;
}

/** From each operation to the names that it goes by. */
function methods<Operation extends string>(names: Partial<Record<Operation, string>>): Map<string, Operation> {
  return new Map(
    Object.entries<string | undefined>(names).flatMap(([operation, words = ""]) =>
      words.split(" ").map((word) => [word, operation as Operation]),
    ),
  );
}

const JAVASCRIPT: Traits = {
  nothing: "absent",
  attributesAreKeys: true,
  missingKeyThrows: false,
  emptyIsFalse: false,
  indexesFromEnd: false,
  operatesOnCollections: false,
  overloadsOperators: false,
  passesReceiver: false,
  adoptsPromises: true,
  evaluatesDefaultsOnce: false,
  evaluatesTargetFirst: true,
  hasClassScope: false,
  loopsHaveScope: true,
  wildcardBindsNames: false,
  importsSubmodules: false,
  hasCommonJs: true,
  globalObjects: ["globalThis", "global"],
  constructorName: "constructor",
  serializerName: "toJSON",
  metaMembers: ["then"],
  privateName: /^#/,
  implicitMethod: /^(?:toString|valueOf|\[\])$/,
  listMethods: methods<ListOperation>({
    append: "push",
    prepend: "unshift",
    splice: "splice",
    pop: "pop",
    shift: "shift",
    reverse: "reverse",
    change: "sort fill copyWithin",
    at: "at",
    slice: "slice",
    concat: "concat",
    join: "join",
    has: "includes",
    values: "values",
    entries: "entries",
    map: "map",
    filter: "filter",
    flatMap: "flatMap",
    flat: "flat",
    find: "find",
    some: "some",
    every: "every",
    forEach: "forEach",
    reduce: "reduce",
    read: "indexOf lastIndexOf findIndex findLastIndex keys toString",
    pick: "findLast toSorted toReversed toSpliced with reduceRight",
  }),
  setMethods: methods<ListOperation>({
    append: "add",
    remove: "delete",
    clear: "clear",
    has: "has",
    values: "values keys",
    forEach: "forEach",
    read: "isSubsetOf isSupersetOf isDisjointFrom",
    pick: "union intersection difference entries",
  }),
  dictionaryMethods: methods<DictionaryOperation>({
    get: "get",
    set: "set",
    has: "has",
    delete: "delete",
    clear: "clear",
    change: "append",
    keys: "keys",
    values: "values",
    entries: "entries",
    forEach: "forEach",
  }),
  textMethods: methods<TextOperation>({
    same: "toString valueOf",
    trim: "trim",
    lower: "toLowerCase",
    upper: "toUpperCase",
    includes: "includes",
    startsWith: "startsWith",
    endsWith: "endsWith",
    split: "split",
    replaceFirst: "replace",
    replaceAll: "replaceAll",
  }),
};

const PYTHON: Traits = {
  nothing: "null",
  attributesAreKeys: false,
  missingKeyThrows: true,
  emptyIsFalse: true,
  indexesFromEnd: true,
  operatesOnCollections: true,
  overloadsOperators: true,
  passesReceiver: true,
  adoptsPromises: false,
  evaluatesDefaultsOnce: true,
  evaluatesTargetFirst: false,
  hasClassScope: true,
  loopsHaveScope: false,
  wildcardBindsNames: true,
  importsSubmodules: true,
  hasCommonJs: false,
  globalObjects: [],
  constructorName: "__init__",
  privateName: /^__(?!.*__$)/,
  implicitMethod: /^__(?!init|post_init|attrs_post_init|call|getitem|a?enter|a?exit)\w+__$/,
  metaMembers: [
    "__await__",
    "__class_getitem__",
    "__set_name__",
    "__delattr__",
    "__new__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__init_subclass__",
    "__get__",
    "__set__",
  ],
  listMethods: methods<ListOperation>({
    append: "append",
    extend: "extend",
    insert: "insert",
    pop: "pop",
    remove: "remove",
    clear: "clear",
    reverse: "reverse",
    change: "sort",
    copy: "copy",
    read: "index count",
  }),
  setMethods: methods<ListOperation>({
    append: "add",
    extend: "update",
    remove: "remove discard",
    clear: "clear",
    copy: "copy",
    concat: "union",
    change: "pop difference_update intersection_update symmetric_difference_update",
    read: "issubset issuperset isdisjoint",
    pick: "intersection difference symmetric_difference",
  }),
  dictionaryMethods: methods<DictionaryOperation>({
    get: "get",
    pop: "pop",
    setDefault: "setdefault",
    update: "update",
    clear: "clear",
    change: "popitem move_to_end",
    copy: "copy",
    keys: "keys",
    values: "values",
    entries: "items",
  }),
  textMethods: methods<TextOperation>({
    same: "encode",
    join: "join",
    trim: "strip",
    lower: "lower",
    upper: "upper",
    startsWith: "startswith",
    endsWith: "endswith",
    split: "split",
    replaceAll: "replace",
  }),
};

const SHELL: Traits = {
  ...JAVASCRIPT,
  emptyIsFalse: true,
  operatesOnCollections: true,
  wildcardBindsNames: true,
  hasCommonJs: false,
};

export function traitsOf({ language }: SourceFile): Traits {
  return language === "python" ? PYTHON : language === "shell" ? SHELL : JAVASCRIPT;
}

const CHANGING: ReadonlySet<string> = new Set<ListOperation | DictionaryOperation>([
  "append",
  "prepend",
  "extend",
  "insert",
  "splice",
  "pop",
  "shift",
  "remove",
  "clear",
  "reverse",
  "change",
  "set",
  "delete",
  "setDefault",
  "update",
]);

const effects = new WeakMap<Traits, ReadonlyMap<string, "changes" | "reads">>();

/** What a method of this name does to its receiver, if that is one of the language's own values. */
export function effectOfMethod(traits: Traits, name: string): "changes" | "reads" | undefined {
  if (name.startsWith("__")) return "changes";
  return getOrCompute(effects, traits, () => {
    const all = [traits.listMethods, traits.setMethods, traits.dictionaryMethods, traits.textMethods].flatMap(
      (table): [string, string][] => [...table],
    );
    const changing = new Set(all.flatMap(([method, operation]) => (CHANGING.has(operation) ? [method] : [])));
    return new Map(all.map(([method]) => [method, changing.has(method) ? "changes" : "reads"] as const));
  }).get(name);
}
