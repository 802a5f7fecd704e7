import type { Catalog } from "../catalog/types";
import { getOrCompute } from "../values/memo";
import type { Request } from "./request";

/** What a check, a fix or a refactoring works from. */
export interface Context {
  readonly request: Request;
  /** Every request of the file, since a fix must suit all that share a constant. */
  readonly requests: readonly Request[];
  readonly catalog: Catalog;
  /** `YYYY-MM-DD`. */
  readonly today: string;
}

export type Subject = Pick<Context, "request" | "catalog">;

/** Computes once for each request what several rules ask for. */
export function perRequest<Result>(compute: (subject: Subject) => Result): (subject: Subject) => Result {
  const results = new WeakMap<Request, Result>();
  return (subject) => getOrCompute(results, subject.request, () => compute(subject));
}
