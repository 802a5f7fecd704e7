import type { Fix } from "../fixes/fix";
import type { Context } from "../requests/context";
import type { Request } from "../requests/request";
import type { Guard } from "../values/guard";
import type { Severity } from "../values/severity";
import type { Related, Span } from "../values/source";
import type { Json } from "../values/value";

export interface Rule {
  /** Names the problem as a user would want to switch it off. */
  readonly id: string;
  /** What it reports unless a report says otherwise. */
  readonly severity: Severity;
  /** `entry` rules also run where a wrapper or gateway may change the request. `request` rules need it exact. */
  readonly scope: "entry" | "request";
  readonly docs: RuleDocs;
  check(context: RuleContext): void;
}

export interface RuleDocs {
  readonly summary: string;
  readonly details: string;
  /** Request files that do and do not raise the rule. The tests run both. */
  readonly bad: Json;
  readonly good: Json;
}

export interface RuleContext extends Context {
  report(report: Report): void;
}

export interface Report {
  readonly at: Span;
  /** What is wrong, what will happen and what to do, in a sentence or two. Plain text, with code in backticks. */
  readonly message: string;
  /** The official page. */
  readonly url: string;
  readonly severity?: Severity;
  /** The conditions under which it occurs. An error that rests on a default value is lowered to a warning. */
  readonly when?: Guard;
  /** The other parties, such as the model. */
  readonly related?: readonly Related[];
  /** The best first. Those that cannot be written, or that bring a new problem, are dropped later. */
  readonly fixes?: readonly Fix[];
  readonly tag?: "unnecessary" | "deprecated";
}

export interface Finding extends Omit<Report, "when"> {
  readonly rule: string;
  readonly severity: Severity;
  /** Absent for a finding about the file itself. */
  readonly request?: Request;
  /** Where the cause is written, when that is in another file than `at`. */
  readonly origin?: Span;
}
