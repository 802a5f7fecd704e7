/** Keeps the work on a file in proportion to its code. Whatever is not run for want of fuel is forgotten. */

const START = 6000;
/** What each step earns that is taken for the first time, so that a long file may follow more calls. */
const EARNED = 5;
/** The least that a function and an imported module start with, and what either gets after much work on the file. */
const TOP_UP = { early: 3000, module: 600, late: 200, after: 20_000 };
/** How far past its fuel a call or round may go to finish. After that the rest of it is forgotten. */
const OVERDRAFT = 1000;
const TIGHT_AFTER = 5000;
/** Once a pass has copied this many members, only short lists are copied. */
const MAX_COPIED_ITEMS = 150_000;

export class Budget {
  /** All that have been taken, whether or not they cost fuel. */
  steps = 0;
  private fuel = START;
  private spent = 0;
  private itemsCopied = 0;
  private depth = 0;

  get hasFuel(): boolean {
    return this.fuel > 0;
  }

  /** So much has been spent that a call is followed only on plain evidence. */
  get isTight(): boolean {
    return this.spent > TIGHT_AFTER;
  }

  get isOverdrawn(): boolean {
    return this.depth > 0 && this.fuel < -OVERDRAFT;
  }

  step(): void {
    this.steps++;
    if (this.depth === 0) this.fuel += EARNED;
    else this.charge(1);
  }

  /** For work that costs as much as several steps. */
  charge(steps: number): void {
    this.fuel -= steps;
    this.spent += steps;
  }

  /** A module's own code runs once, so it neither spends the fuel of the code that imports it nor adds to it. */
  forModule(body: () => void): void {
    const { fuel, depth } = this;
    Object.assign(this, { fuel: this.spent < TOP_UP.after ? TOP_UP.module : TOP_UP.late, depth: 0 });
    body();
    Object.assign(this, { fuel, depth });
  }

  /** For code that may run many times over: a followed call, or a further round of a loop. */
  spendOn<Result>(body: () => Result): Result {
    this.depth++;
    const result = body();
    this.depth--;
    return result;
  }

  topUp(): void {
    this.fuel = this.spent < TOP_UP.after ? Math.max(this.fuel, TOP_UP.early) : TOP_UP.late;
  }

  /** Whether long lists may still be copied. */
  copy(count: number): boolean {
    this.itemsCopied += count;
    return this.itemsCopied <= MAX_COPIED_ITEMS;
  }
}
