/**
 * Copies a tree out of tree-sitter's memory in one sweep. Through its API each member of each node is a call into
 * WebAssembly, which takes longer than parsing. The offsets are those of the pinned version's `subtree.h` and `parser.h`,
 * and `test/syntax/tree.test.ts` holds the copy against that API.
 */
import type { Language, Tree } from "web-tree-sitter";
import { getOrCompute } from "../values/memo";
import { FLAWS, type NodeTable, type Terms } from "./tree";

/** In bytes. A short leaf is packed into its handle, and the handle of any other node points to it. */
const HANDLE = { size: 8, isPacked: 1, visible: 2, extra: 8, missing: 32, symbol: 1, padding: 6, length: 7 } as const;
/** In bytes. The handles of a node's children lie just before it. */
const NODE = { padding: 4, length: 16, errorCost: 32, children: 36, symbol: 40, flags: 44, production: 66 } as const;
const NODE_FLAG = { visible: 1, extra: 4, missing: 512 } as const;
const GRAMMAR = { productions: 28, aliasesEach: 36, fieldSlices: 64, fieldEntries: 68, aliases: 84 } as const;
const ERROR_SYMBOL = 0xffff;

/** For each production and each of its children in turn: the symbol that the child is shown as, and its field. */
interface Productions {
  readonly width: number;
  readonly aliases: Uint16Array;
  readonly fields: Uint8Array;
  readonly errorType: number;
}

const termsByGrammar = new WeakMap<Language, Terms>();
const productionsByGrammar = new WeakMap<Language, Productions>();

/** What each entry of the stack holds. */
const WAITING = { size: 5, handle: 0, offset: 1, parent: 2, alias: 3, field: 4 } as const;

export interface Copy {
  readonly table: NodeTable;
  /** The index of each of the root's children, by its address. A later parse keeps the address of what it reuses. */
  readonly statements: Map<number, number>;
}

/** The statements that `source` shares with the tree of `previous` are taken from there. That tree must outlive the parse. */
export function copyTree(source: Tree, memory: ArrayBuffer, previous?: Copy): Copy {
  const view = new DataView(memory);
  const { language } = source;
  const productions = getOrCompute(productionsByGrammar, language, () => productionsOf(view, language));
  const count = source.rootNode.descendantCount;
  const table: NodeTable = {
    types: new Uint16Array(count),
    fields: new Uint8Array(count),
    flaws: new Uint8Array(count),
    starts: new Int32Array(count),
    ends: new Int32Array(count),
    parents: new Int32Array(count),
    afters: new Int32Array(count),
  };
  const copy = { table, statements: new Map() };
  sweep(view, addressOf(source), productions, copy, previous);
  const { parents, afters } = table;
  for (let index = count - 1; index >= 0; index--) {
    const after = afters[index] || index + 1;
    afters[index] = after;
    afters[parents[index] as number] ||= after;
  }
  return copy;
}

/** Copies the nodes inside `earlier` to after `index`, which is the same node in its new place. Gives their number. */
function takeOver(from: NodeTable, earlier: number, to: NodeTable, index: number): number {
  const [first, after] = [earlier + 1, from.afters[earlier] as number];
  const moved = index - earlier;
  const shift = (to.starts[index] as number) - (from.starts[earlier] as number);
  for (let node = first; node < after; node++) {
    to.types[node + moved] = from.types[node] as number;
    to.fields[node + moved] = from.fields[node] as number;
    to.flaws[node + moved] = from.flaws[node] as number;
    to.starts[node + moved] = (from.starts[node] as number) + shift;
    to.ends[node + moved] = (from.ends[node] as number) + shift;
    to.parents[node + moved] = (from.parents[node] as number) + moved;
  }
  return after - first;
}

/** A node that the grammar hides passes its children, and its field, on to its parent. Offsets are in bytes of UTF-16. */
function sweep(
  view: DataView,
  root: number,
  { width, aliases, fields, errorType }: Productions,
  { table: tree, statements }: Copy,
  previous: Copy | undefined,
): void {
  const stack = [root, 0, 0, 0, 0];
  let count = 0;
  for (let top = 0; top >= 0; top -= WAITING.size) {
    const handle = stack[top + WAITING.handle] as number;
    let offset = stack[top + WAITING.offset] as number;
    let parent = stack[top + WAITING.parent] as number;
    let field = stack[top + WAITING.field] as number;
    const alias = stack[top + WAITING.alias] as number;
    const node = view.getInt32(handle, true);
    const isPacked = (node & HANDLE.isPacked) !== 0;
    const flags = isPacked ? node : view.getUint16(node + NODE.flags, true);
    if (alias !== 0 || count === 0 || flags & (isPacked ? HANDLE.visible : NODE_FLAG.visible)) {
      const own = isPacked ? view.getUint8(handle + HANDLE.symbol) : view.getUint16(node + NODE.symbol, true);
      const padding = isPacked ? view.getUint8(handle + HANDLE.padding) : view.getInt32(node + NODE.padding, true);
      const isMissing = flags & (isPacked ? HANDLE.missing : NODE_FLAG.missing);
      const holdsError = own === ERROR_SYMBOL || (!isPacked && view.getInt32(node + NODE.errorCost, true) !== 0);
      tree.types[count] = alias || (own === ERROR_SYMBOL ? errorType : own);
      tree.fields[count] = field;
      tree.flaws[count] = isMissing ? FLAWS.missing : holdsError ? FLAWS.holdsError : 0;
      tree.starts[count] = (offset + padding) >> 1;
      const length = isPacked ? view.getUint8(handle + HANDLE.length) : view.getInt32(node + NODE.length, true);
      tree.ends[count] = (offset + padding + length) >> 1;
      tree.parents[count] = parent;
      const isStatement = parent === 0 && count > 0 && !isPacked;
      parent = count++;
      field = 0;
      if (isStatement) statements.set(node, parent);
      const earlier = isStatement ? previous?.statements.get(node) : undefined;
      if (previous && earlier !== undefined) {
        count += takeOver(previous.table, earlier, tree, parent);
        continue;
      }
    }
    const children = isPacked ? 0 : view.getInt32(node + NODE.children, true);
    if (children === 0) continue;
    let step = view.getUint16(node + NODE.production, true) * width;
    const lastStep = step + width;
    // The first child goes on top.
    const bottom = top;
    top += children * WAITING.size;
    while (stack.length < top) stack.push(0);
    let child = node - children * HANDLE.size;
    for (let slot = top - WAITING.size; slot >= bottom; slot -= WAITING.size, child += HANDLE.size) {
      const inner = view.getInt32(child, true);
      // It may stand anywhere, as a comment does, and is no part of the production.
      const isExtra =
        inner & HANDLE.isPacked ? inner & HANDLE.extra : view.getUint8(inner + NODE.flags) & NODE_FLAG.extra;
      const isListed = !isExtra && step < lastStep;
      stack[slot + WAITING.handle] = child;
      stack[slot + WAITING.offset] = offset;
      stack[slot + WAITING.parent] = parent;
      stack[slot + WAITING.alias] = isListed ? (aliases[step] as number) : 0;
      stack[slot + WAITING.field] = isExtra ? 0 : (isListed && fields[step]) || field;
      offset +=
        inner & HANDLE.isPacked
          ? view.getUint8(child + HANDLE.padding) + view.getUint8(child + HANDLE.length)
          : view.getInt32(inner + NODE.padding, true) + view.getInt32(inner + NODE.length, true);
      if (!isExtra) step++;
    }
  }
}

function addressOf(object: Tree | Language): number {
  return (object as unknown as readonly [number])[0];
}

export function termsOf(language: Language): Terms {
  // V8 compares the keys of objects, like literals, by identity alone.
  const interned = (name = ""): string => Object.keys({ [name]: true })[0] as string;
  return getOrCompute(termsByGrammar, language, () => ({
    types: [...Array.from(language.types, (name) => interned(name)), "ERROR"],
    named: [...Array.from(language.types, (_, symbol) => language.nodeTypeIsNamed(symbol)), true],
    fields: new Map(language.fields.flatMap((name, field) => (name ? [[interned(name), field] as const] : []))),
  }));
}

function productionsOf(view: DataView, language: Language): Productions {
  const grammar = addressOf(language);
  const word = (member: keyof typeof GRAMMAR): number => view.getInt32(grammar + GRAMMAR[member], true);
  const [count, width] = [word("productions"), view.getUint16(grammar + GRAMMAR.aliasesEach, true)];
  const fields = new Uint8Array(count * width);
  for (let production = 0; production < count; production++) {
    const slice = word("fieldSlices") + production * 4;
    const first = word("fieldEntries") + view.getUint16(slice, true) * 4;
    for (let entry = first; entry < first + view.getUint16(slice + 2, true) * 4; entry += 4) {
      const isInherited = view.getUint8(entry + 3) !== 0;
      if (!isInherited) fields[production * width + view.getUint8(entry + 2)] ||= view.getUint16(entry, true);
    }
  }
  const aliases = new Uint16Array(view.buffer, word("aliases"), count * width).slice();
  return { width, fields, aliases, errorType: termsOf(language).types.length - 1 };
}
