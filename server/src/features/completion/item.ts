import { print, printField, printKey, type Style } from "../../syntax/write/print";
import type { TextEdit } from "../../values/source";
import type { Layout, Written } from "../../values/value";

export interface Completion {
  readonly label: string;
  readonly kind: "value" | "field" | "snippet";
  /** What it is or adds. */
  readonly detail?: string;
  /** Why it does not suit this request, or that it needs care. */
  readonly mark?: string;
  readonly isUnsuitable?: boolean;
  /** It leaves the cursor where another list applies. */
  readonly opensList?: boolean;
  /** Markdown. */
  readonly documentation?: string;
  /** What typed text is matched against, where that is not the label. */
  readonly filterText?: string;
  /** Its text may hold placeholders. */
  readonly edit: TextEdit;
  readonly furtherEdits?: readonly TextEdit[];
}

/** Private-use characters, which no escaping touches, mark what the user is to fill in. */
export const PLACEHOLDER = /\uE000([^\uE001]*)\uE001/g;

export function placeholder(text: string): string {
  return `\uE000${text}\uE001`;
}

/** A field whose value the user is to fill in. A string's quotes stay outside the placeholder. */
export function printToFill(key: string, sample: Written, form: Layout["style"], style: Style): string {
  if (typeof sample === "string") return printField(key, placeholder(sample), form, style);
  return `${printKey(key, form, style)}${form === "keywords" ? "=" : ": "}${placeholder(print(sample, style))}`;
}
