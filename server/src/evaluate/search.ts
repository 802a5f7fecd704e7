import type { Summary } from "../syntax/summary";
import type { Value } from "../values/value";
import { classMember } from "./classes";
import { cellOf } from "./heap";
import type { Machine } from "./machine";
import { unknownMember } from "./members";
import { moduleMember } from "./modules";
import { scopeOf } from "./names";
import type { Binding, Cell, ClassValue, Closure, Scope } from "./state";

const MAX_SEARCHED = 600;

export interface Tests {
  /** A method counts for all that its class has, and not only for the members that it names. */
  readonly takesWholeClass: boolean;
  /** The instance that methods are taken to run with, where it has their class. */
  readonly receiver?: Cell;
  /** What earlier searches with the same tests have found. */
  readonly verdicts?: Map<object, boolean>;
  /** What they have searched in vain since anything last ran. */
  readonly fruitless?: Fruitless;
  ofCode(summary: Summary, scope: Scope): boolean;
  /** Whether what this code names is searched too. It is by default. */
  follows?(code: Code): boolean;
  /** What a function gets at other than through a name that is bound around it. True where that passes the test. */
  beyondNames?(closure: Closure, add: (value: Value | undefined) => void): boolean;
  /** It may resolve an import, whose value is then searched too. */
  ofBinding(scope: Scope, name: string, binding: Binding, code: Code): boolean;
  ofValue(value: Value): boolean;
  ofClass(self: ClassValue): boolean;
  /** Whether this member of a module is worth looking at, or without a name any. */
  opensModule(specifier: string, importer: Scope, name?: string): boolean;
}

/** A part of the running function. */
export interface Piece {
  readonly summary: Summary;
  readonly scope: Scope;
}

type Code = Closure | ClassValue | Piece;
type Reached = Value | Code;

/** Each method of a class leads to all of the class. */
export class Fruitless {
  private readonly parts = new Set<Reached>();
  private time = 0;

  asOfNow({ clock, modules }: Machine): Set<Reached> {
    const time = clock + modules.size;
    if (time !== this.time) this.parts.clear();
    this.time = time;
    return this.parts;
  }
}

/** Whether something that can be reached from the roots passes its test. Undefined where there is too much to search. */
export function search(machine: Machine, roots: readonly Reached[], tests: Tests): boolean | undefined {
  const fruitless = tests.fruitless?.asOfNow(machine);
  if (fruitless && roots.every((root) => fruitless.has(root))) return false;
  const found = new Set<Reached>(roots);
  const add = (part: Reached | undefined): void => {
    if (part && found.size <= MAX_SEARCHED && !fruitless?.has(part)) found.add(part);
  };
  const { verdicts } = tests;
  // A module that has run stays as it is, by and large, so what was found of its code holds for every later search.
  const isFinal = (part: Reached): boolean =>
    "scope" in part && part.scope.file !== machine.entry.file && !roots.includes(part) && !("summary" in part);
  for (const next of found) {
    const known = roots.includes(next) ? undefined : verdicts?.get(next);
    if (known === false) continue;
    if (known || ("kind" in next ? tests.ofValue(next) : passes(machine, next, tests, add))) {
      if (isFinal(next)) verdicts?.set(next, true);
      return true;
    }
    if ("kind" in next) addParts(machine, next, add);
  }
  for (const part of found) if (isFinal(part)) verdicts?.set(part, false);
  if (found.size > MAX_SEARCHED) return undefined;
  const searched = tests.fruitless?.asOfNow(machine);
  // With more left out, later searches of a large project would go ever further before they give up.
  if (searched) for (const part of found) if ("lineage" in part || roots.includes(part)) searched.add(part);
  return false;
}

/** Tests a function or class, and adds what it names. */
function passes(machine: Machine, code: Code, tests: Tests, add: (part: Reached | undefined) => void): boolean {
  const { scope } = code;
  if (tests.follows?.(code) === false) return false;
  const summary = summaryOf(code);
  if (tests.ofCode(summary, scope)) return true;
  if ("lineage" in code) {
    if (tests.ofClass(code)) return true;
    code.bases.forEach(add);
  } else if ("summary" in code) add(scopeOf("this", scope)?.bindings.get("this")?.value);
  else {
    const { owner, home } = code;
    if (tests.beyondNames?.(code, add)) return true;
    if (tests.takesWholeClass) add(owner);
    else if (owner) for (const key of summary.keys) add(memberFor(owner, key, tests.receiver));
    if (home !== "none" && (tests.takesWholeClass || !owner)) add(home);
  }
  for (const name of summary.names) {
    const owner = scopeOf(name, scope);
    const binding = owner?.bindings.get(name);
    if (!owner || !binding) continue;
    if (tests.ofBinding(owner, name, binding, code)) return true;
    const { value } = binding;
    add(value);
    if (value.kind !== "unknown" || value.origin?.kind !== "module") continue;
    // Of a whole module, any member that the code names may be meant.
    const importer = machine.importers.get(value);
    const isOpen = importer
      ? tests.opensModule(value.origin.name, importer)
      : machine.library.relevance.ofModule(value.origin.name);
    for (const key of isOpen ? summary.keys : []) {
      if (!importer) add(unknownMember(machine, value, key, value.at));
      else if (tests.opensModule(value.origin.name, importer, key)) add(moduleMember(machine, value, key, value.at));
    }
  }
  return false;
}

function memberFor(owner: ClassValue, key: string, receiver: Cell | undefined): Value | undefined {
  const self = receiver?.class;
  if (!self?.lineage.includes(owner) || receiver?.container.kind !== "object") return classMember(owner, key);
  return receiver.container.fields.get(key)?.value ?? classMember(self, key) ?? self.statics.fields.get(key)?.value;
}

export function summaryOf(code: Code): Summary {
  return "summary" in code ? code.summary : code.expression.summary();
}

function addParts(machine: Machine, value: Value, add: (part: Reached | undefined) => void): void {
  if (value.kind === "object") {
    const cell = cellOf(machine, value);
    add(cell?.class);
    for (const field of value.fields.values()) add(field.value);
  } else if (value.kind === "list") for (const item of value.items.slice(0, MAX_SEARCHED)) add(item.value);
  else if (value.kind === "choice") for (const option of value.options) add(option.value);
  else if (value.kind === "unknown") {
    const callable = machine.callables.get(value);
    if (callable?.kind === "closure") add(callable.closure);
    else if (callable?.kind === "native") callable.holds.forEach(add);
    else if (callable) add(callable.kind === "accessor" ? callable.get : callable.target);
    add(value.formerly);
    value.aliases?.forEach(add);
  }
}
