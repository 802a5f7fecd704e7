/** A library writes JSON Schema that the user never sees. Its places say which of the user's words each part comes from. */
import type { Span } from "./source";
import type { Change, StringValue } from "./value";

export interface Derivation {
  /** A sentence that opens any finding at this place: "`.int()` adds bounds to the schema." */
  readonly says: string;
  /** What to do in the library's terms. It replaces a rule's advice, which speaks of JSON Schema. */
  readonly advice?: string;
  /** For a key that the library takes from a string, such as an alias, that string. */
  readonly literal?: StringValue;
  /** Repairs that only the library knows. They come before a rule's own. */
  readonly fixes?: readonly { readonly title: string; readonly changes: readonly Change[] }[];
}

interface DerivedSpan extends Span {
  readonly derivation?: Derivation;
}

/** The place for a key or value that the code at `at` generates. Nothing at such a place is ever edited as JSON. */
export function derivedAt({ file, start, end }: Span, derivation: Derivation): Span {
  const place: DerivedSpan = { file, start, end, derivation };
  return place;
}

export function derivationOf(at: DerivedSpan): Derivation | undefined {
  return at.derivation;
}
