/** The keywords that checks such as `.min(1)` and `.email()` add, each with the call that adds it. */
import { type Derivation, derivedAt } from "../../values/derivation";
import { textAt } from "../../values/source";
import { type Change, type Field, impliedString, unknown, type Value } from "../../values/value";
import { renameFunction, replaceMethod } from "./edits";
import { type Link, type Major, type OfKind, spelling } from "./types";

type Checked = OfKind<"string" | "number" | "array">;

/** Keywords, each with a fixed limit where it is not the check's argument. */
type Limits = Readonly<Record<string, number | "argument">>;

const SAFE_INTEGERS: Limits = { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };

const LIMITS: Readonly<Record<Checked["kind"], ReadonlyMap<string, Limits>>> = {
  number: new Map<string, Limits>([
    ["min", { minimum: "argument" }],
    ["gte", { minimum: "argument" }],
    ["max", { maximum: "argument" }],
    ["lte", { maximum: "argument" }],
    ["gt", { exclusiveMinimum: "argument" }],
    ["lt", { exclusiveMaximum: "argument" }],
    ["positive", { exclusiveMinimum: 0 }],
    ["negative", { exclusiveMaximum: 0 }],
    ["nonnegative", { minimum: 0 }],
    ["nonpositive", { maximum: 0 }],
    ["multipleOf", { multipleOf: "argument" }],
    ["int", SAFE_INTEGERS],
    ["finite", {}],
  ]),
  string: sizeLimits("minLength", "maxLength"),
  array: sizeLimits("minItems", "maxItems"),
};

/** The `format` in zod 3 and in zod 4. */
const FORMATS: ReadonlyMap<string, Partial<Record<Major, string>>> = new Map([
  ["email", { 3: "email", 4: "email" }],
  ["url", { 3: "uri", 4: "uri" }],
  ["uuid", { 3: "uuid", 4: "uuid" }],
  ["datetime", { 3: "date-time", 4: "date-time" }],
  ["date", { 3: "date", 4: "date" }],
  ["duration", { 3: "duration", 4: "duration" }],
  ["cuid", { 4: "cuid" }],
  ["cuid2", { 4: "cuid2" }],
  ["ulid", { 4: "ulid" }],
  ["nanoid", { 4: "nanoid" }],
  ["startsWith", { 4: "starts_with" }],
  ["endsWith", { 4: "ends_with" }],
  ["includes", { 4: "includes" }],
]);

const REWRITERS: ReadonlySet<string> = new Set(["trim", "toLowerCase", "toUpperCase"]);

const REFINE_ADVICE = "Check it in `.refine()`, which adds nothing, and say it in `.describe()`.";

export function isStringFormat(name: string): boolean {
  return FORMATS.has(name);
}

export function isCheck(kind: Checked["kind"], name: string): boolean {
  return (
    LIMITS[kind].has(name) || (kind === "string" && (name === "regex" || FORMATS.has(name) || REWRITERS.has(name)))
  );
}

export function keywordsOfChecks(type: Checked, major: Major): [string, Field][] {
  return [...(type.kind === "string" ? formatKeywords(type.checks, major) : []), ...limitKeywords(type, major)];
}

function sizeLimits(least: string, most: string): ReadonlyMap<string, Limits> {
  return new Map<string, Limits>([
    ["min", { [least]: "argument" }],
    ["max", { [most]: "argument" }],
    ["length", { [least]: "argument", [most]: "argument" }],
    ["nonempty", { [least]: 1 }],
  ]);
}

interface Limit {
  readonly link: Link;
  readonly amount: number | undefined;
}

function limitKeywords({ kind, checks }: Checked, major: Major): [string, Field][] {
  const limiting = checks.filter(({ name }) => LIMITS[kind].has(name) && (major === 4 || name !== "int"));
  const limits = new Map<string, Limit>();
  for (const link of limiting) {
    for (const [keyword, limit] of Object.entries(LIMITS[kind].get(link.name) ?? {})) {
      const [given] = link.args;
      const amount = limit !== "argument" ? limit : given?.kind === "number" ? given.value : undefined;
      const earlier = limits.get(keyword);
      const next = { link, amount: Number.isFinite(amount) ? amount : undefined };
      limits.set(keyword, earlier ? combine(keyword, earlier, next, major) : next);
    }
  }
  if (major === 4) keepTighter(limits, "minimum", "exclusiveMinimum", 1);
  if (major === 4) keepTighter(limits, "maximum", "exclusiveMaximum", -1);
  return [...limits].map(([keyword, { link, amount }]) => {
    // A list may keep a small lower limit, so each of its limits goes on its own.
    const at = derivedAt(link.at, explainLimit(link, kind === "array" ? [link] : limiting));
    return [keyword, { keyAt: at, value: amount === undefined ? unknown(at) : { kind: "number", at, value: amount } }];
  });
}

/** Zod 4 keeps the tighter of two limits. What zod 3 keeps depends on the keyword. */
function combine(keyword: string, one: Limit, other: Limit, major: Major): Limit {
  if (one.amount === undefined || other.amount === undefined || major === 3 || keyword === "multipleOf")
    return { link: other.link, amount: undefined };
  const isLower = keyword.toLowerCase().includes("min");
  return one.amount > other.amount === isLower ? one : other;
}

function keepTighter(limits: Map<string, Limit>, inclusive: string, exclusive: string, direction: 1 | -1): void {
  const [closed, open] = [limits.get(inclusive), limits.get(exclusive)];
  if (!closed || !open) return;
  if (closed.amount === undefined || open.amount === undefined)
    limits.set(inclusive, { ...closed, amount: undefined }).set(exclusive, { ...open, amount: undefined });
  else limits.delete((open.amount - closed.amount) * direction >= 0 ? inclusive : exclusive);
}

function explainLimit(link: Link, together: readonly Link[]): Derivation {
  const isInteger = link.name === "int";
  return {
    says: `${spelling(link)} adds ${isInteger ? "the bounds of a safe integer" : "a bound"} to the schema.`,
    advice: REFINE_ADVICE,
    get fixes() {
      const changes = together.map((one) => (one.name === "int" ? refineInstead(one) : replaceMethod(one, "")));
      if (!changes.every((change) => change !== undefined)) return [];
      const removed = together.filter(({ name }) => name !== "int").map(spelling);
      const title = removed.length > 0 ? `Remove ${removed.join(" and ")}` : "Use `.refine(Number.isInteger)`";
      return [{ title, changes }];
    },
  };
}

function refineInstead(integer: Link): Change | undefined {
  if (integer.args.length > 0) return undefined;
  const refinement = "refine(Number.isInteger)";
  return integer.isMethod
    ? replaceMethod(integer, `.${refinement}`)
    : renameFunction(integer, `number().${refinement}`, "()");
}

function formatKeywords(checks: readonly Link[], major: Major): [string, Field][] {
  const [link, ...others] = checks.filter(({ name }) => !LIMITS.string.has(name) && !REWRITERS.has(name));
  if (!link) return [];
  const format = FORMATS.get(link.name)?.[major];
  const at = derivedAt(link.at, {
    says: `${spelling(link)} adds a ${format ? "format" : "pattern"} to the schema.`,
    advice: REFINE_ADVICE,
  });
  const field = (text?: string): Field => ({ keyAt: at, value: text ? impliedString(text, at) : unknown(at) });
  // Several formats are combined under `allOf` or `anyOf`, and options may take the format away.
  const hasOptions = link.name === "datetime" && link.args.length > 0;
  if (others.length > 0 || hasOptions || (link.name !== "regex" && !FORMATS.has(link.name)))
    return ["format", "pattern", "allOf", "anyOf"].map((keyword) => [keyword, field()]);
  if (link.name === "regex") return [["pattern", field(sourceOfRegex(link.args[0]))]];
  // Zod's own patterns change from release to release.
  const hasPattern = major === 4 ? link.name !== "url" : !format;
  return [
    ...(format ? [["format", field(format)] satisfies [string, Field]] : []),
    ...(hasPattern ? [["pattern", field()] satisfies [string, Field]] : []),
  ];
}

const REGEX_LITERAL = /^\/((?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])+)\/[a-z]*$/;

/** A regular expression is an unknown value whose place is its literal. */
function sourceOfRegex(value: Value | undefined): string | undefined {
  return value?.kind === "unknown" ? REGEX_LITERAL.exec(textAt(value.at))?.[1] : undefined;
}
