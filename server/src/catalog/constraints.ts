import type data from "../../../schemas/catalog/constraints.json";

/** The API's limits and fixed values, typed by the data itself. Each `source` is a key of the sources table. */
export type Constraints = typeof data.constraints;

export interface NameConstraint {
  /** What a name may hold besides ASCII letters and digits, with any `-` last. */
  readonly punctuation: string;
  readonly maxLength: number;
}
