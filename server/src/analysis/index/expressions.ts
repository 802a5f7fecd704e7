/** Looks up the expressions of a project by their place or their name. It serves one task, as `Names` does. */
import { groupBy } from "../../values/group";
import { getOrAdd } from "../../values/memo";
import { type Span, textAt } from "../../values/source";
import type { Project } from "../project";
import { Names } from "./names";
import { type Occurrence, stringOf, type Variable } from "./outline";

export class Expressions {
  readonly names: Names;
  private readonly starts = new Map<string, ReadonlyMap<number, readonly Occurrence[]>>();
  private readonly reads = new Map<Variable, readonly Occurrence[]>();
  private readonly attributes = new Map<string, readonly Occurrence[]>();

  constructor(protected readonly project: Project) {
    this.names = new Names(project);
  }

  occurrencesIn(path: string): readonly Occurrence[] {
    return this.names.outlineOf(path)?.occurrences ?? [];
  }

  /** The innermost expression that covers a span. */
  expressionAt({ file: { path }, start, end }: Span): Occurrence | undefined {
    const all = this.occurrencesIn(path);
    const starts = getOrAdd(this.starts, path, () => groupBy(all, ({ node }) => node.at.start));
    const covers = ({ node }: Occurrence): boolean => node.at.start <= start && end <= node.at.end;
    const length = ({ node }: Occurrence): number => node.at.end - node.at.start;
    const exact = starts.get(start)?.findLast(({ node }) => node.at.end === end);
    return exact ?? all.filter(covers).toSorted((one, other) => length(one) - length(other))[0];
  }

  readsOf(variable: Variable): readonly Occurrence[] {
    return getOrAdd(this.reads, variable, () => this.names.readsOf(variable));
  }

  /** The expressions that import this file, and the names that stand for it as a whole. */
  importsOf(path: string): Occurrence[] {
    const { index } = this.project;
    const isImport = (one: Occurrence): boolean =>
      (one.node.kind === "import"
        ? index.resolver.resolve(one.node.module, one.scope.source)
        : this.names.moduleOf(one)) === path;
    return index.importersOf(path).flatMap((importer) => this.occurrencesIn(importer).filter(isImport));
  }

  /** Every `.name` of this file and of those that depend on it, since it cannot be told whose member each is. */
  usesOfAttribute(name: string, path: string): readonly Occurrence[] {
    const isUse = ({ node }: Occurrence): boolean =>
      node.kind === "member" && stringOf(node.key) === name && textAt(node.key.at) === name;
    return getOrAdd(this.attributes, `${name} ${path}`, () =>
      [...new Set([path, ...this.project.index.dependentsOf(path)])]
        .filter((one) => one === path || this.project.document(one)?.text.includes(name))
        .flatMap((one) => this.occurrencesIn(one).filter(isUse)),
    );
  }

  readsOfAttribute(name: string, path: string): readonly Occurrence[] {
    return this.usesOfAttribute(name, path).filter((use) => !isTarget(use));
  }
}

/** It is assigned. */
export function isTarget({ node, parent }: Occurrence): boolean {
  return parent?.node.kind === "assign" && parent.node.target === node;
}
