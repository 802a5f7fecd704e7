/**
 * What functions write when they run on their own, at a time that we cannot tell. It is kept by the site that creates
 * the written scope or container, and what one pass learns the next allows for from the start.
 */
import { getOrAdd, getOrCompute } from "../values/memo";
import type { Value } from "../values/value";
import type { Closure, Owner } from "./state";

/** For each key, the libraries' objects that are written there. Undefined once anything else is. */
export type Slots = Map<string, Value[] | undefined>;

const WHOLE = "";
const SCOUTING_FUEL = 12_000;

type Timing = "anyTime" | "betweenCalls" | "byCallers";

export class Volatility {
  /** By a function that code out of sight may call in the middle of ours. */
  readonly anyTime = new Map<object, Slots>();
  /** By a function that may be called before another. */
  readonly betweenCalls = new Map<object, Slots>();
  /** By whoever got it from the function that made it, or by a subclass. */
  readonly byCallers = new Map<object, Slots>();
  /** Imports whose modules run at once, since they may change what others have. */
  readonly eagerImports = new Set<object>();
  /** The results of calls that a library knows, such as clients. */
  readonly libraryObjects = new WeakSet<Value>();
  isSlowToSettle = false;
  /** The steps that scouting may still take, in all passes. After that a function is taken to write all that it names. */
  scoutingFuel = SCOUTING_FUEL;

  private learnt: { timing: Timing; site: object; key: string }[] = [];
  /** For each slot that is written at any time, the function that does it, where there is only one. */
  private readonly writers = new Map<object, Map<string, object | undefined>>();
  private hasNewImports = false;
  private writesOf = new WeakMap<Closure, [object, string, Value | undefined][]>();
  /** For each site, the names read from its scope, and for each whether a later function read it. A container is read whole. */
  private reads = new Map<object, Map<string, boolean>>();
  /** The functions that earlier passes have scouted, and how far each was exposed then. */
  private readonly scouted = new Map<object, Closure["exposure"]>();
  private scouts: Closure[] = [];

  startPass(): void {
    for (const { expression, exposure } of this.scouts)
      this.scouted.set(expression, this.scouted.get(expression) ?? exposure);
    Object.assign(this, { learnt: [], hasNewImports: false, writesOf: new WeakMap(), reads: new Map(), scouts: [] });
  }

  /** This pass has relied on nothing that it then found to be written. */
  get isSettled(): boolean {
    const matters = ({ timing, site, key }: (typeof this.learnt)[number]): boolean => {
      const isLater = this.reads.get(site)?.get(key) ?? this.reads.get(site)?.get(WHOLE);
      return timing === "anyTime" ? isLater !== undefined : isLater === true;
    };
    return !this.hasNewImports && !this.learnt.some(matters);
  }

  /** `isLater` says that a function running on its own reads something older than itself. */
  noteRead(site: object, isLater: boolean, key = WHOLE): void {
    const keys = getOrAdd(this.reads, site, () => new Map());
    if (!keys.get(key)) keys.set(key, isLater);
  }

  wasRead(site: object, key = WHOLE): boolean {
    return this.reads.get(site)?.has(key) ?? false;
  }

  /** A function that is run only to learn what it writes need not run again in a later pass. */
  wasScouted({ expression, exposure }: Closure): boolean {
    return (
      this.scouted.has(expression) &&
      (!exposure || this.scouted.get(expression) === exposure || this.scouted.get(expression) === "result")
    );
  }

  noteScout(closure: Closure): void {
    this.scouts.push(closure);
  }

  /** Without `by`, it may have happened before any of the code that we follow. */
  noteWrite({ site }: Owner, key: string, value: Value | undefined, by: Closure | undefined): void {
    this.add("betweenCalls", site, key, value);
    if (!by || by.exposure) this.addAnyTime(site, key, value, by);
    if (by) getOrCompute(this.writesOf, by, () => []).push([site, key, value]);
  }

  noteCallersWrite(site: object, key: string): void {
    const between = this.betweenCalls.get(site);
    // Whatever allows for callers also allows for calls in between, so this would cost a pass and change nothing.
    if (!between?.has(key) || between.get(key)) this.add("byCallers", site, key, undefined);
  }

  noteExposure(closure: Closure): void {
    for (const [site, key, value] of this.writesOf.get(closure) ?? []) this.addAnyTime(site, key, value, closure);
  }

  isOnlyWriter(site: object, key: string, closure: Closure | undefined): boolean {
    return closure !== undefined && this.writers.get(site)?.get(key) === closure.expression;
  }

  hasWritten(closure: Closure): boolean {
    return this.writesOf.has(closure);
  }

  importEagerly(statement: object): void {
    this.hasNewImports ||= !this.eagerImports.has(statement);
    this.eagerImports.add(statement);
  }

  private addAnyTime(site: object, key: string, value: Value | undefined, by: Closure | undefined): void {
    const writers = getOrAdd(this.writers, site, () => new Map());
    const isSecond = writers.has(key) && writers.get(key) !== by?.expression;
    if (isSecond && writers.get(key)) this.learnt.push({ timing: "anyTime", site, key });
    writers.set(key, isSecond ? undefined : by?.expression);
    this.add("anyTime", site, key, value);
  }

  private add(timing: Timing, site: object, key: string, value: Value | undefined): void {
    const slots: Slots = this[timing].get(site) ?? new Map();
    this[timing].set(site, slots);
    const isNew = !slots.has(key);
    const before = isNew ? [] : slots.get(key);
    if (!before) return;
    // Setting a client back to nothing says no more than that it began as nothing.
    const isMissing = value?.kind === "null" || value?.kind === "absent";
    if (!isNew && (isMissing || before.some(({ at }) => at === value?.at))) return;
    slots.set(key, isMissing ? before : value && this.libraryObjects.has(value) ? [...before, value] : undefined);
    this.learnt.push({ timing, site, key });
  }
}
