/** The state of one pass over a file. Both arms of a branch run in turn, and what they write carries their guard. */

import type { Expression, FunctionExpression, Import } from "../syntax/program";
import { ALWAYS, beyond, type Condition, conjoin, type Guard } from "../values/guard";
import { getOrAdd } from "../values/memo";
import type { Span } from "../values/source";
import type { Container, Item, ObjectValue, Value } from "../values/value";
import { Budget } from "./budget";
import type { Library, ModuleSource, Modules } from "./library";
import type { Reporters } from "./library-calls";
import type { Stage } from "./stage";
import type { Activation, Callable, Cell, ClassValue, Closure, Frame, Owner, Scope, Task, Touch, Write } from "./state";
import { type Traits, traitsOf } from "./traits";
import type { Volatility } from "./volatility";

/** Under this many conditions little can be proved, and each step is slow. */
const MAX_FOLLOWED_PATH = 24;

/** Where and how code is running. */
export interface Context {
  path: Guard;
  scope: Scope;
  frame: Frame;
  activation: Activation;
  watchers: { readonly since: number; readonly writes: Write[] }[];
  /** Calls into libraries are not reported. */
  muted: boolean;
  /** Inside a branch that cannot run. */
  isDead: boolean;
  /** Inside the round that stands for all later rounds of a loop. */
  isRepeating: boolean;
  /** While picking among the rows of a table. */
  speculating: boolean;
  /** Inside the code of an iterator, which the program may never get to. */
  isLazy: boolean;
}

export class Machine implements Context {
  path: Guard = ALWAYS;
  frame: Frame = { depth: 0, exits: [] };
  scope: Scope;
  activation: Activation = { start: 0, mayRunFrom: [] };
  watchers: Context["watchers"] = [];
  muted = false;
  isDead = false;
  isRepeating = false;
  speculating = false;
  isLazy = false;

  /** A function is being run only to learn what it writes, so nothing rests on what it reads. */
  isScouting = false;

  clock = 0;
  readonly budget = new Budget();
  /** How often the code so far has written a slot, called a library, or done something that may fail. */
  readonly counts = { writes: 0, libraryCalls: 0, freeFailures: 0, unprovenFailures: 0 };
  /** The place of the last call to code out of sight. */
  lastUnseenCall?: Span;
  /** Changes with each round of a loop, in which a call may give another result. */
  round: object = {};

  readonly cells = new Map<Container, Cell>();
  /** All scopes and cells, in the order of their creation. */
  readonly owners: Owner[] = [];
  /** How many of them allow for what other calls may write. */
  ownersAllowing = 0;
  /** Sites whose objects were copied from, so that they are only a part of something. */
  readonly copied = new Set<object>();
  /** Code that only displays what is written in it, or compares with it. */
  readonly displays: Span[] = [];
  readonly callables = new Map<Value, Callable>();
  readonly classes: ClassValue[] = [];
  /** The instances and classes behind the unknown values that libraries are given for them. */
  readonly originals = new Map<Value, Container>();
  waiting: Task[] = [];
  readonly queued = new Map<FunctionExpression, Set<unknown>>();
  /** The closures that have run on their own, by their code or by the call that started them. */
  readonly runs = new Map<object, Closure[]>();
  readonly modules = new Map<string, Scope>();
  /** What is to be done to a module once it has run, by its path. */
  readonly afterModules = new Map<string, ((module: Scope) => void)[]>();
  readonly lazyImports = new Map<Import, Scope>();
  /** Those in a `try` or a loop, whose modules may stop halfway. */
  readonly attemptedImports = new Set<Expression>();
  readonly importers = new Map<Value, Scope>();
  /** Code that has been seen once, and need not be seen again for its own sake. */
  readonly visited = new Set<object>();
  readonly touches: Touch[] = [];
  environment?: ObjectValue;
  readonly variablesRead = new Set<string>();
  /** The members that each unknown length counts. */
  readonly lengths = new Map<Value, readonly Item[]>();
  /** Conditions that only say that no error has been raised. */
  readonly guardsAgainstErrors = new WeakSet<Condition>();
  /** The code behind unknown values that may be types, such as `list[str]`. */
  readonly typeExpressions = new Map<Value, { readonly expression: Expression; readonly scope: Scope }>();
  readonly libraryObjects: Value[] = [];
  /** For each call into a library, the functions through which a caller in sight has got to it. */
  readonly reporters = new Map<Span, Reporters>();
  /** The members that have been read of unknown values. */
  readonly keysRead = new Set<string>();
  /** Set in a pass in which the library gives definite results. */
  stage?: Stage;
  /** Whether a function matters for its own sake, as far as could be told when it was first called. */
  readonly relevance = new Map<FunctionExpression, boolean>();
  /** Whether the code of other modules matters, for each kind of search. */
  readonly verdicts = {
    alone: new Map<object, boolean>(),
    withClass: new Map<object, boolean>(),
    asTask: new Map<object, boolean>(),
    asValue: new Map<object, boolean>(),
  };
  /** A function has called something that is missing, unless another function puts it there. */
  hasCalledMissing = false;
  private readonly steps = new Map<object | string, Map<unknown, object>>();
  private readonly known = new Map<object | string, Map<unknown, Value | Condition>>();

  constructor(
    readonly entry: ModuleSource,
    public library: Library,
    readonly modulesAround: Modules,
    readonly volatility: Volatility,
  ) {
    this.scope = this.moduleScope(entry);
  }

  /** What a branch that cannot run would write counts too, since what switches it off may yet turn out to change. */
  get isCautious(): boolean {
    return this.isScouting || this.volatility.isSlowToSettle;
  }

  get canFollow(): boolean {
    return this.budget.hasFuel && this.path.length <= MAX_FOLLOWED_PATH;
  }

  get traits(): Traits {
    return this.scope.traits;
  }

  moduleScope({ file, program }: ModuleSource): Scope {
    const frame: Frame = { depth: 0, exits: [] };
    const scope: Scope = {
      site: program,
      born: 0,
      path: ALWAYS,
      frame,
      kind: "module",
      file,
      traits: traitsOf(file),
      bindings: new Map(),
    };
    this.owners.push(scope);
    return scope;
  }

  /** The conditions that hold now but did not when `owner` was created. */
  since(owner: Owner): Guard {
    return owner.path === this.path ? ALWAYS : beyond(this.path, owner.path);
  }

  /** Runs `body` where `guard` holds too. Undefined if it cannot. */
  under<Result>(guard: Guard, body: () => Result): Result | undefined {
    const outer = this.path;
    const path = conjoin(outer, guard);
    if (!path) return undefined;
    this.path = path;
    const result = body();
    this.path = outer;
    return result;
  }

  inScope<Result>(scope: Scope, body: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = body();
    this.scope = outer;
    return result;
  }

  /** Runs `body` in a changed context, and puts the whole context back. */
  within<Result>(changes: Partial<Context>, body: () => Result): Result {
    const { path, scope, frame, activation, watchers, muted, isDead, isRepeating, speculating, isLazy } = this;
    Object.assign(this, changes);
    const result = body();
    this.path = path;
    this.scope = scope;
    this.frame = frame;
    this.activation = activation;
    this.watchers = watchers;
    this.muted = muted;
    this.isDead = isDead;
    this.isRepeating = isRepeating;
    this.speculating = speculating;
    this.isLazy = isLazy;
    return result;
  }

  /** The writes that `body` makes to what existed before it. */
  watch(body: () => void): Write[] {
    const watcher = { since: ++this.clock, writes: [] };
    this.watchers.push(watcher);
    body();
    this.watchers.pop();
    return watcher.writes;
  }

  /** Runs `body`, and takes back and gives what it wrote to everything older. */
  tentatively(body: () => void): Write[] {
    const outer = this.watchers;
    this.watchers = [];
    const writes = this.watch(body);
    for (const write of writes.toReversed()) write.undo();
    this.watchers = outer;
    return writes;
  }

  /** Call it before changing `key` of `owner`. */
  willWrite(owner: Owner, key: string, value: Value | undefined, undo: () => void): void {
    this.counts.writes++;
    let restore = undo;
    if (owner.kind === "cell") {
      const { changedAt } = owner;
      owner.changedAt = this.clock + 1;
      restore = () => {
        owner.changedAt = changedAt;
        undo();
      };
    }
    for (const watcher of this.watchers)
      if (owner.born < watcher.since) watcher.writes.push({ owner, key, value, undo: restore });
    if (this.isDead && !this.isCautious) return;
    const writer = this.activation.task?.closure;
    // Any other importer may have called a function of another module first.
    const isEarlier = owner.born === 0 && writer?.expression.at.file !== this.entry.file;
    if (owner.born < this.activation.start)
      this.volatility.noteWrite(owner, key, value, isEarlier ? undefined : writer);
    else if (owner.frame.isDone) this.volatility.noteCallersWrite(owner.site, key);
  }

  /** Gives the same unknown value, or the same condition, for the same way of reaching it. */
  remember<Kind extends Value | Condition>(owner: object | string, key: unknown, create: () => Kind): Kind {
    let values = this.known.get(owner);
    if (!values) {
      values = new Map();
      this.known.set(owner, values);
    }
    const earlier = values.get(key) as Kind | undefined;
    if (earlier) return earlier;
    const value = create();
    values.set(key, value);
    return value;
  }

  /** An owner for `remember` that stands for all the keys on the way to it. */
  stepFrom(owner: object | string, key: unknown): object {
    return getOrAdd(
      getOrAdd(this.steps, owner, () => new Map()),
      key,
      () => ({}),
    );
  }

  /** What was remembered under this key no longer holds. */
  replaceRemembered(owner: object, key: unknown, value: Value): void {
    this.known.get(owner)?.delete(key);
    this.remember(owner, key, () => value);
  }
}
