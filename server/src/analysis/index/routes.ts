/** Where in a value the part lies that an edit changes, and what the languages' own functions do with a value. */

/** Any member of a list, or one under a computed key. No key of a request is spelled like it. */
export const MEMBER = "[]";
/** The step from a function to its result, or from a class to its instance. */
export const RESULT = "()";

/** The keys that lead from a value to the changed part. Undefined where it may lie anywhere in it. */
export type Route = readonly string[] | undefined;

export function within(key: string, route: Route): Route {
  return route && [key, ...route];
}

/** Undefined where the changed part is not under this key. Without a key, any member is taken. */
export function stepInto(route: Route, key: string | undefined): { readonly route: Route } | undefined {
  if (!route?.length) return { route: undefined };
  return key === undefined || route[0] === MEMBER || route[0] === key ? { route: route.slice(1) } : undefined;
}

const METHODS = {
  stores: ["append", "push", "unshift", "insert", "extend", "update"],
  copies: ["copy", "slice", "concat"],
  "looks-up": ["get", "pop", "setdefault", "at"],
  visits: ["map", "forEach", "some", "every"],
  selects: ["filter"],
  picks: ["find"],
  lists: ["items", "values", "keys"],
} as const;

const FUNCTIONS = {
  copies: ["list", "tuple", "dict", "copy", "deepcopy", "cast", "concat", "freeze", "structuredClone"],
  serializes: ["dumps", "stringify"],
} as const;

function effectIn<Effect extends string>(
  table: Readonly<Record<Effect, readonly string[]>>,
  name: string | undefined,
): Effect | undefined {
  return (Object.keys(table) as Effect[]).find((effect) => name !== undefined && table[effect].includes(name));
}

export const EFFECTS = {
  ofMethod: (name: string | undefined): keyof typeof METHODS | undefined => effectIn(METHODS, name),
  ofFunction: (name: string | undefined): keyof typeof FUNCTIONS | undefined => effectIn(FUNCTIONS, name),
  /** For a method that stores its argument, or else the argument's members. */
  routeInReceiver: (name: string | undefined, route: Route): Route =>
    name === "extend" || name === "update" ? route : within(MEMBER, route),
};
