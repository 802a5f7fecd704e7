/** Reads parsed source code into the common form. */

import { getOrCompute } from "../values/memo";
import type { Span } from "../values/source";
import { PythonLowering } from "./lower/python";
import { ShellLowering } from "./lower/shell";
import { TypeScriptLowering } from "./lower/typescript";
import type { Parsed } from "./parsers";
import type { Statement } from "./program";
import type { Node } from "./tree";

const programs = new WeakMap<Parsed, readonly Statement[]>();

export function programOf(parsed: Parsed): readonly Statement[] {
  const { file, root } = parsed;
  const Reader =
    file.language === "python" ? PythonLowering : file.language === "shell" ? ShellLowering : TypeScriptLowering;
  return getOrCompute(programs, parsed, () => new Reader(file).program(root));
}

export function syntaxErrorsOf({ file, root }: Parsed): Span[] {
  const errors: Span[] = [];
  const pending: Node[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (isGrammarGap(node, file.text)) continue;
    if (node.isError || node.isMissing) errors.push({ file, start: node.startIndex, end: node.endIndex });
    else if (node.hasError) pending.push(...node.children.filter((child) => child.hasError).reverse());
  }
  return errors;
}

/** Valid code that the grammar lacks: some names of an interface's members, `export type *`, and `&` in JSX text. */
function isGrammarGap(node: Node, text: string): boolean {
  if (node.type === "interface_body") return text[node.endIndex - 1] === "}" && !node.lastChild?.isMissing;
  if (!node.isError) return false;
  const parent = node.parent?.type;
  if (parent === "export_statement") return text.slice(node.startIndex, node.endIndex) === "type";
  return (parent === "jsx_element" || parent === "string") && text[node.startIndex] === "&";
}

export function isCodeComment({ root }: Parsed, offset: number): boolean {
  return root.descendantForIndex(offset, offset + 1).type === "comment";
}
