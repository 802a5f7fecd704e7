/** Looks up the expressions and requests of a project by their place. It serves one task, as `Names` does. */
import type { Request } from "../../requests/request";
import { groupBy } from "../../values/group";
import { getOrAdd } from "../../values/memo";
import { type Span, spanKey, textAt } from "../../values/source";
import type { Analysis } from "../analyze";
import { Names } from "../index/names";
import { type Occurrence, stringOf, type Variable } from "../index/outline";
import type { Project } from "../project";

interface Calls {
  readonly requests: ReadonlyMap<string, readonly Request[]>;
  readonly tools: ReadonlySet<string>;
}

export class Places {
  readonly names: Names;
  private readonly calls = new Map<string, Calls>();
  private readonly starts = new Map<string, ReadonlyMap<number, readonly Occurrence[]>>();
  private readonly reads = new Map<Variable, readonly Occurrence[]>();
  private readonly attributes = new Map<string, readonly Occurrence[]>();

  constructor(
    private readonly project: Project,
    private readonly analysis: Analysis,
  ) {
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

  /** A call has several where it is reached with different arguments. */
  requestsAt(at: Span): readonly Request[] {
    return this.callsIn(at.file.path).requests.get(spanKey(at)) ?? [];
  }

  /** A request has the result of this call among its tools. */
  buildsTool(at: Span): boolean {
    return this.callsIn(at.file.path).tools.has(spanKey(at));
  }

  readsOf(variable: Variable): readonly Occurrence[] {
    return getOrAdd(this.reads, variable, () => this.names.readsOf(variable));
  }

  /** Every `.name` of this file and of those that depend on it, since it cannot be told whose member each is. */
  readsOfAttribute(name: string, path: string): readonly Occurrence[] {
    const isRead = ({ node, parent }: Occurrence): boolean =>
      node.kind === "member" &&
      stringOf(node.key) === name &&
      textAt(node.key.at) === name &&
      !(parent?.node.kind === "assign" && parent.node.target === node);
    return getOrAdd(this.attributes, `${name} ${path}`, () =>
      [...new Set([path, ...this.project.index.dependentsOf(path)])]
        .filter((one) => one === path || this.project.document(one)?.text.includes(name))
        .flatMap((one) => this.occurrencesIn(one).filter(isRead)),
    );
  }

  private requestsOf(path: string): readonly Request[] {
    const { project, analysis } = this;
    if (path === analysis.source.path) return analysis.requests;
    const document = project.document(path);
    return document ? project.entries.run(project, document).requests : [];
  }

  private callsIn(path: string): Calls {
    return getOrAdd(this.calls, path, () => {
      const sent = this.requestsOf(path).filter(({ via }) => via !== "none");
      const objects = new Set(sent.flatMap(({ entries }) => entries.map(({ object }) => object.at)));
      return { requests: groupBy(sent, ({ at }) => spanKey(at)), tools: new Set([...objects].map(spanKey)) };
    });
  }
}
