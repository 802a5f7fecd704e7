/** A syntax tree as a table of its nodes, parents first. It outlives the parser's own tree, and is far quicker to read. */

/** What a grammar calls its nodes and their fields. */
export interface Terms {
  readonly types: readonly string[];
  /** By type. A node that is not named is punctuation or a keyword. */
  readonly named: readonly boolean[];
  readonly fields: ReadonlyMap<string, number>;
}

export const FLAWS = { missing: 1, holdsError: 2 } as const;

export interface SyntaxTree extends NodeTable {
  readonly terms: Terms;
  readonly text: string;
}

/** Each array has one member for each node. */
export interface NodeTable {
  readonly types: Uint16Array;
  /** The field that its parent has it in, or 0. */
  readonly fields: Uint8Array;
  readonly flaws: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  /** The first node that is not inside it. */
  readonly afters: Int32Array;
}

export function rootOf(table: NodeTable, terms: Terms, text: string): Node {
  const { types, fields, flaws, starts, ends, parents, afters } = table;
  return new Node({ terms, text, types, fields, flaws, starts, ends, parents, afters }, 0);
}

/** Its members mean what those of tree-sitter's nodes do. */
export class Node {
  readonly type: string;
  readonly startIndex: number;
  readonly endIndex: number;

  constructor(
    readonly tree: SyntaxTree,
    readonly index: number,
  ) {
    this.type = tree.terms.types[tree.types[index] as number] as string;
    this.startIndex = tree.starts[index] as number;
    this.endIndex = tree.ends[index] as number;
  }

  get text(): string {
    return this.tree.text.slice(this.startIndex, this.endIndex);
  }

  get isNamed(): boolean {
    return this.isNamedAt(this.index);
  }

  get isError(): boolean {
    return this.type === "ERROR";
  }

  get isMissing(): boolean {
    return ((this.tree.flaws[this.index] as number) & FLAWS.missing) !== 0;
  }

  get hasError(): boolean {
    return this.tree.flaws[this.index] !== 0;
  }

  get parent(): Node | null {
    return this.index === 0 ? null : new Node(this.tree, this.tree.parents[this.index] as number);
  }

  get previousSibling(): Node | null {
    return this.parent?.children.findLast(({ index }) => index < this.index) ?? null;
  }

  get children(): Node[] {
    const { tree, index } = this;
    const { afters } = tree;
    const children: Node[] = [];
    for (let child = index + 1; child < (afters[index] as number); child = afters[child] as number)
      children.push(new Node(tree, child));
    return children;
  }

  get namedChildren(): Node[] {
    const { tree, index } = this;
    const { afters, types, terms } = tree;
    const children: Node[] = [];
    for (let child = index + 1; child < (afters[index] as number); child = afters[child] as number)
      if (terms.named[types[child] as number]) children.push(new Node(tree, child));
    return children;
  }

  get firstChild(): Node | null {
    return this.after > this.index + 1 ? new Node(this.tree, this.index + 1) : null;
  }

  get lastChild(): Node | null {
    const { parents } = this.tree;
    let last = this.after - 1;
    while (last > this.index && parents[last] !== this.index) last = parents[last] as number;
    return last > this.index ? new Node(this.tree, last) : null;
  }

  get firstNamedChild(): Node | null {
    for (let child = this.index + 1; child < this.after; child = this.next(child))
      if (this.isNamedAt(child)) return new Node(this.tree, child);
    return null;
  }

  get lastNamedChild(): Node | null {
    return this.namedChildren.at(-1) ?? null;
  }

  /** The first node that is not inside it. */
  get after(): number {
    return this.tree.afters[this.index] as number;
  }

  childForFieldName(name: string): Node | null {
    const { tree, index } = this;
    const { afters, fields, terms } = tree;
    const field = terms.fields.get(name);
    for (let child = index + 1; child < (afters[index] as number); child = afters[child] as number)
      if (fields[child] === field) return new Node(tree, child);
    return null;
  }

  childrenForFieldName(name: string): Node[] {
    const { fields, terms } = this.tree;
    return this.children.filter(({ index }) => fields[index] === terms.fields.get(name));
  }

  /** Itself among them. */
  descendantsOfType(wanted: readonly string[]): Node[] {
    const found: Node[] = [];
    for (let index = this.index; index < this.after; index++) {
      const node = new Node(this.tree, index);
      if (wanted.includes(node.type)) found.push(node);
    }
    return found;
  }

  /** The smallest node that covers this range. */
  descendantForIndex(start: number, end: number): Node {
    const { starts, ends, afters } = this.tree;
    let found = this.index;
    for (let child = found + 1; child < (afters[found] as number); ) {
      const [from, to] = [starts[child] as number, ends[child] as number];
      if (to < end || (from < to && to <= start)) child = this.next(child);
      else if (from > start) break;
      else found = child++;
    }
    return new Node(this.tree, found);
  }

  private next(sibling: number): number {
    return this.tree.afters[sibling] as number;
  }

  private isNamedAt(index: number): boolean {
    return this.tree.terms.named[this.tree.types[index] as number] as boolean;
  }
}
