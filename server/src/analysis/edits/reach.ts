/** Who else would notice a fix, and how it can be made at the request so that nobody does. */
import type { Request } from "../../requests/request";
import { RULES } from "../../rules/registry";
import type { Finding } from "../../rules/rule";
import { runRules } from "../../rules/run";
import { overriding } from "../../syntax/write/override";
import { type Subject, subjectOf } from "../../syntax/write/subjects";
import { groupBy } from "../../values/group";
import { getOrAdd } from "../../values/memo";
import { walk } from "../../values/read";
import { type Span, spanKey } from "../../values/source";
import type { Change } from "../../values/value";
import type { Analysis } from "../analyze";
import { type Occurrence, variableNamed } from "../index/outline";
import type { Project } from "../project";
import { type Flow, flowFrom } from "./flow";
import { Places } from "./places";

/** Those who would notice a change, though they did not ask for it. */
export interface Bystanders {
  readonly readers: readonly Span[];
  readonly requests: readonly Request[];
  /** The way from the value to its request was not found, so there may be any others on it. */
  readonly isLost?: boolean;
}

const NOWHERE: Flow = { senders: new Set(), readers: [], holders: [] };

/** It serves one task, during which the project does not change. Changes are those of `asWritten`. */
export class Reach {
  readonly places: Places;
  private readonly flows = new Map<string, Flow | undefined>();
  private readonly reported = new Map<Request, Map<string, readonly Finding[]>>();
  private readonly held = new Map<Request, ReadonlySet<string>>();

  constructor(
    private readonly project: Project,
    private readonly analysis: Analysis,
  ) {
    this.places = new Places(project, analysis);
  }

  /** Without a finding, the changes are a refactoring, which is meant for every request that sends the value. */
  bystanders(changes: readonly Change[], finding: Finding | undefined): Bystanders {
    const each = changes
      .flatMap((change) => subjectOf(change) ?? [])
      .map((subject) => {
        const flow = this.flowOf(subject, finding);
        const isSent = finding?.request !== undefined && finding.request.via !== "none";
        const isLost = !flow || (isSent && flow !== NOWHERE && flow.senders.size + flow.readers.length === 0);
        return { ...this.unasked(flow ?? NOWHERE, subject, finding), isLost };
      });
    return {
      isLost: each.some(({ isLost }) => isLost),
      readers: [...new Set(each.flatMap(({ readers }) => readers))],
      requests: [...new Set(each.flatMap(({ requests }) => requests))],
    };
  }

  /** The places whose declared types must admit the change. */
  holdersOf(change: Change, finding: Finding | undefined): Span[] {
    const subject = subjectOf(change);
    return subject ? [subject.at, ...(this.flowOf(subject, finding)?.holders ?? [])] : [];
  }

  /** The same changes, with those that others would notice made where the request names the value. */
  atRequest(changes: readonly Change[], finding: Finding): Change[] | undefined {
    const groups = groupBy(changes, (change) => {
      const subject = subjectOf(change);
      return subject && spanKey(subject.at);
    });
    const moved = [...groups.values()].map((group) =>
      isNobody(this.bystanders(group, finding)) ? group : this.override(group, finding),
    );
    return moved.every((group) => group !== undefined) ? moved.flat() : undefined;
  }

  private flowOf(subject: Subject, finding: Finding | undefined): Flow | undefined {
    const { at } = subject;
    const request = finding?.request?.via === "none" ? undefined : finding?.request;
    // A request in a data file is all that there is to see of it.
    if (at.file.language.startsWith("json") && (!request || request.at.file === at.file)) return NOWHERE;
    if (request && this.isInline(subject, request))
      return { ...NOWHERE, senders: new Set([request, ...this.places.requestsAt(request.at)]) };
    return getOrAdd(this.flows, `${spanKey(at)} ${subject.keys} ${subject.isWhole} ${!request}`, () => {
      const found = this.places.expressionAt(at);
      // A name that is respelled belongs to the call around it.
      const start =
        found?.parent?.node.kind === "member" && found.parent.node.key === found.node ? callAround(found) : found;
      return start && flowFrom(this.places, start, subject, request !== undefined || !finding);
    });
  }

  /** It is written in the library's call. That of a helper, in this file or an imported one, may have readers behind it. */
  private isInline({ at }: Subject, request: Request): boolean {
    // A batch's requests stand inside the arguments that hold their betas.
    if (request.endpoint === "batch" && isWithin(request.at, at)) return true;
    return (
      isWithin(at, request.at) && request.via !== "wrapper" && this.project.index.importsOf(at.file.path).length === 0
    );
  }

  private unasked({ readers, senders }: Flow, subject: Subject, finding: Finding | undefined): Bystanders {
    const isAsked = (request: Request): boolean => !finding || this.wants(request, finding);
    const byCall = [...senders].every(isAsked) ? [] : [...groupBy(senders, ({ at }) => spanKey(at)).values()];
    const requests = byCall.flatMap((reached) => {
      const others = reached.filter((request) => !isAsked(request));
      // A helper's one call sends what each of its callers gives it, and only some of them give it this value.
      const holders =
        others.length > 0 && reached.length > 1 ? reached.filter((one) => this.holds(one, subject.at)) : [];
      return holders.length > 0 ? others.filter((request) => holders.includes(request)) : others;
    });
    return { readers: readers.map(({ node }) => node.at), requests };
  }

  /** It has the same mistake. */
  private wants(request: Request, { rule, message, origin, at, request: first }: Finding): boolean {
    if (request === first) return true;
    const { catalog, today } = this.analysis;
    const findings = getOrAdd(
      getOrAdd(this.reported, request, () => new Map<string, readonly Finding[]>()),
      rule,
      () =>
        runRules(
          [request],
          catalog,
          today,
          RULES.filter(({ id }) => id === rule),
        ).findings,
    );
    return findings.some((other) => other.message === message || spanKey(other.at) === spanKey(origin ?? at));
  }

  private holds(request: Request, at: Span): boolean {
    return getOrAdd(this.held, request, () => {
      const places = new Set<Span>();
      walk(request.body, (value) => {
        places.add(value.at);
        for (const { entry } of value.kind === "object"
          ? value.fields.values()
          : value.kind === "list"
            ? value.items
            : [])
          if (entry) places.add(entry.layout.at);
        return true;
      });
      return new Set([...places].map(spanKey));
    }).has(spanKey(at));
  }

  /** For changes of one literal that is given a name. Each use of the name must serve the request alone, or not at all. */
  private override(changes: readonly Change[], finding: Finding): Change[] | undefined {
    const subjects = changes.flatMap((change) => subjectOf(change) ?? []);
    const [first] = subjects;
    const literal = first && this.places.expressionAt(first.at);
    const holder = literal?.parent?.node;
    const variable =
      literal &&
      holder?.kind === "assign" &&
      holder.target.kind === "name" &&
      variableNamed(holder.target.name, literal.scope);
    if (!first || !variable || variable.values.length !== 1 || spanKey(literal.node.at) !== spanKey(first.at))
      return undefined;
    const subject = { ...first, keys: first.keys && subjects.flatMap(({ keys = [] }) => keys) };
    const overrides: Change[] = [];
    for (const use of this.places.readsOf(variable)) {
      const flow = flowFrom(this.places, use, subject, false);
      // Code that compares something with the value expects the request to send that very value.
      if (flow.readers.some(({ node }) => node.kind === "operation" && node.operator !== "+")) return undefined;
      const others = this.unasked(flow, subject, finding);
      if (flow.senders.size === others.requests.length) continue;
      const around = use.parent?.node;
      const entry =
        around?.kind === "object" ? around.fields.find(({ value }) => value === use.node)?.entry : undefined;
      const isValue = /^(?:object|list|assign|call)$/.test(around?.kind ?? "");
      const override = isNobody(others) && isValue && overriding(use.node.at, entry, changes);
      if (!override) return undefined;
      overrides.push(override);
    }
    return overrides.length > 0 ? overrides : undefined;
  }
}

export function isNobody({ readers, requests, isLost }: Bystanders): boolean {
  return !isLost && readers.length + requests.length === 0;
}

function isWithin(inner: Span, outer: Span): boolean {
  return inner.file === outer.file && outer.start <= inner.start && inner.end <= outer.end;
}

function callAround(occurrence: Occurrence | undefined): Occurrence | undefined {
  return !occurrence || occurrence.node.kind === "call" ? occurrence : callAround(occurrence.parent);
}
