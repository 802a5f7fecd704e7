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
  /** It is about which keys an object has, so it needs a proven path. */
  readonly isAboutKeys?: boolean;
  /** Absent where it offers no fix. `safe` says, for the docs, which of its fixes are: all others are unsafe. */
  readonly fix?: "unsafe" | { readonly safe: string };
  /** What is wrong is what the request lacks, so it shows on the request when its tool is in another file. */
  readonly blamesRequest?: boolean;
  readonly docs: RuleDocs;
  check(context: RuleContext): void;
}

export interface RuleDocs {
  readonly summary: string;
  readonly details: string;
  /** Request files, or as a string TypeScript, that do and do not raise the rule. The tests run both. */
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
  /** What to do, where that speaks of JSON Schema. A library that generated the schema says it in its own terms. */
  readonly advice?: string;
  /** The library itself causes it, whoever the tool is sent to. */
  readonly isLibraryFault?: boolean;
  /** The official page. */
  readonly url: string;
  readonly severity?: Severity;
  /** The conditions under which it occurs. An error that rests on a default value is lowered to a warning. */
  readonly when?: Guard;
  /** It is about a row of a table itself, so it stands though the row may never be picked. */
  readonly isAboutRow?: boolean;
  /** It is about what the program does with a reply, and not about the request as it is written. */
  readonly isAboutReply?: boolean;
  /** The other parties, such as the model. */
  readonly related?: readonly Related[];
  /**
   * The best first. Those that cannot be written, or that bring a new problem, are dropped later. A function is called
   * only when they are shown or applied, so use one for any that takes work to build.
   */
  readonly fixes?: readonly Fix[] | (() => readonly Fix[]);
  readonly tag?: "unnecessary" | "deprecated";
}

export interface Finding extends Omit<Report, "when" | "fixes" | "advice" | "isLibraryFault" | "isAboutRow"> {
  /** Builds its fixes on the first call. */
  readonly fixes?: () => readonly Fix[];
  readonly rule: string;
  readonly severity: Severity;
  /** Absent for a finding about the file itself. */
  readonly request?: Request;
  /** Where the cause is written, when that is in another file than `at`. */
  readonly origin?: Span;
}
