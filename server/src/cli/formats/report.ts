import type { FileFailure } from "../file-failure";
import type { PlacedFinding } from "../findings";
import type { ServerCoverage } from "../mcp";
import type { Coverage } from "../run";

export interface CheckReport {
  readonly findings: readonly PlacedFinding[];
  readonly failures: readonly FileFailure[];
  readonly summary: Summary;
}

export interface Summary extends Coverage, ServerCoverage {
  readonly errors: number;
  readonly warnings: number;
  readonly information: number;
  readonly hints: number;
  readonly filesFixed: number;
  /** With a baseline: the findings that it covers, and its entries that cover none. */
  readonly baselined?: number;
  readonly baselineUnused?: number;
}

export type Format = (report: CheckReport) => string[];
