/** Looks up the requests of a project by their place, besides its expressions. */
import type { Request } from "../../requests/request";
import { groupBy } from "../../values/group";
import { getOrAdd } from "../../values/memo";
import { type Span, spanKey } from "../../values/source";
import type { Analysis } from "../analyze";
import { Expressions } from "../index/expressions";
import type { Project } from "../project";

interface Calls {
  readonly requests: ReadonlyMap<string, readonly Request[]>;
  readonly tools: ReadonlySet<string>;
}

export class Places extends Expressions {
  private readonly calls = new Map<string, Calls>();

  constructor(
    project: Project,
    private readonly analysis: Analysis,
  ) {
    super(project);
  }

  /** A call has several where it is reached with different arguments. */
  requestsAt(at: Span): readonly Request[] {
    return this.callsIn(at.file.path).requests.get(spanKey(at)) ?? [];
  }

  /** A request has the result of this call among its tools. */
  buildsTool(at: Span): boolean {
    return this.callsIn(at.file.path).tools.has(spanKey(at));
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
