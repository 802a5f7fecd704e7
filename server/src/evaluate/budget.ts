/** Keeps the work on a file in proportion to its code. Whatever is not run for want of fuel is forgotten. */

const START = 20_000;
/** What each step earns that is taken for the first time, so that a long file may follow more calls. */
const EARNED = 12;
/** The least that a function starts with when it runs on its own, before and after much work on the file. */
const TOP_UP = { early: 5000, late: 300, after: 200_000 };
/** Once a pass has copied this many members, only short lists are copied. */
const MAX_COPIED_ITEMS = 150_000;

export class Budget {
  private fuel = START;
  private spent = 0;
  private itemsCopied = 0;
  private depth = 0;

  get hasFuel(): boolean {
    return this.fuel > 0;
  }

  step(): void {
    if (this.depth === 0) this.fuel = Math.max(this.fuel, 0) + EARNED;
    else {
      this.fuel--;
      this.spent++;
    }
  }

  /** For code that may run many times over: a followed call, or a further round of a loop. */
  spendOn<Result>(body: () => Result): Result {
    this.depth++;
    const result = body();
    this.depth--;
    return result;
  }

  topUp(): void {
    this.fuel = Math.max(this.fuel, this.spent < TOP_UP.after ? TOP_UP.early : TOP_UP.late);
  }

  /** Whether long lists may still be copied. */
  copy(count: number): boolean {
    this.itemsCopied += count;
    return this.itemsCopied <= MAX_COPIED_ITEMS;
  }
}
