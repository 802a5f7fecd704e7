/**
 * A further pass over a file, in which a library gives its calls definite results and watches what the program does
 * with them. It stands for one run that can happen: the one in which nothing out of sight fails or rewrites a result.
 */
import { optionsOf } from "../values/choice";
import { ALWAYS, beyond, type Guard } from "../values/guard";
import { isMissing } from "../values/read";
import type { Span } from "../values/source";
import type { Container, ListValue, UnknownValue, Value } from "../values/value";
import { allocate } from "./heap";
import { replaceItems } from "./lists";
import type { Machine } from "./machine";
import type { Activation, Form, Invocation } from "./state";
import { isUnseen } from "./unknowns";

/** What the program does, as it does it. */
export interface Observer {
  read?(owner: Value, key: string, at: Span): void;
  compared?(one: Value, other: Value): void;
  called?(callee: Value, args: readonly Value[], at: Span): void;
  /** The list is held against this length. With `cutAt`, it loses members there. */
  limited?(list: ListValue, length: number, cutAt?: Span): void;
}

interface Prop {
  /** Whether it is an instance of the class with this qualified name. Undefined where that is not known. */
  readonly isInstance?: (name: string) => boolean | undefined;
  /** What going through it gives. */
  readonly members?: ListValue;
}

export class Stage {
  /** How many results the library has given. A loop runs on exactly while this grows. */
  turns = 0;
  /** How often the program has read or called something that is not there. */
  failures = 0;
  /** The values that the library has made. */
  readonly props = new Map<Value, Prop>();
  /** The lists whose lengths the program has taken. */
  readonly measured = new Map<Value, ListValue>();
  private readonly standIns = new Map<Activation, Map<Value, ListValue>>();

  private observer: Observer = {};

  constructor(private readonly machine: Machine) {}

  watch(observer: Observer): void {
    this.observer = observer;
  }

  /** Undefined in code that cannot run. */
  get audience(): Observer | undefined {
    return this.machine.isDead ? undefined : this.observer;
  }

  takeTurn(): void {
    this.turns++;
    this.machine.budget.topUp();
  }

  /** Makes a value one of the program's own. */
  place<Kind extends Container | UnknownValue>(value: Kind, prop: Prop = {}, form?: Form): Kind {
    if (value.kind === "unknown") this.machine.volatility.libraryObjects.add(value);
    else allocate(this.machine, value as Container, {}, form);
    this.props.set(value, prop);
    return value;
  }

  /** The conditions that have been added since `path`, but for those that only say that nothing has failed. */
  conditionsSince(path: Guard): Guard {
    return beyond(this.machine.path, path).filter((one) => !this.machine.guardsAgainstErrors.has(one));
  }

  /** For the rest of this run of the function, an unknown list is this one. */
  suppose(value: UnknownValue, list: ListValue): void {
    const { activation, cells } = this.machine;
    const cell = cells.get(allocate(this.machine, list, {}));
    // It is as old as what it stands for, so that loops and branches account for what they write to it.
    if (cell) Object.assign(cell, { born: activation.start, path: ALWAYS });
    this.standIns.set(activation, (this.standIns.get(activation) ?? new Map()).set(value, list));
  }

  standInFor(value: Value): ListValue | undefined {
    return value.kind === "unknown" ? this.standIns.get(this.machine.activation)?.get(value) : undefined;
  }

  /** Takes the list that was last made here to have none of the members that we cannot see. */
  dropUnseenMembers(at: Span): void {
    const cell = this.machine.owners.findLast((owner) => owner.kind === "cell" && owner.container.at === at);
    const list = cell?.kind === "cell" ? cell.container : undefined;
    if (list?.kind !== "list") return;
    // This is no write of the program's, which other functions would have to allow for.
    this.machine.within({ isDead: true }, () => {
      for (const [index, item] of [...list.items.entries()].reverse())
        if (isUnseen(item)) replaceItems(this.machine, list, index, index + 1, []);
    });
  }

  noteRead(owner: Value, key: Value, value: Value, at: Span): void {
    if (this.audience && (isMissing(owner) || (value.kind === "absent" && this.machine.traits.missingKeyThrows)))
      this.failures++;
    if (key.kind === "string")
      for (const option of optionsOf(owner)) this.audience?.read?.(option.value, key.value, at);
  }

  noteCall({ callee, args, at }: Invocation): void {
    if (this.audience && isMissing(callee)) this.failures++;
    this.audience?.called?.(
      callee,
      args.items.map(({ value }) => value),
      at,
    );
  }

  noteOrder(left: Value, right: Value): void {
    const [list, limit] = this.measured.has(left) ? [this.measured.get(left), right] : [this.measured.get(right), left];
    if (list && limit.kind === "number") this.audience?.limited?.(list, limit.value);
  }
}
