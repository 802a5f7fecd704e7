/** Follows a written value through the project to all that reads it. What is not understood counts as a reader. */
import type { Request } from "../../requests/request";
import type { CallExpression, Expression, Pattern } from "../../syntax/program";
import type { Subject } from "../../syntax/write/subjects";
import { getOrAdd } from "../../values/memo";
import type { Span } from "../../values/source";
import {
  calledName,
  declarationsOfMember,
  functionsCalled,
  memberNameOf,
  methodsCalled,
  parametersOf,
  type Taker,
  takersOfMember,
  usesOfFunction,
} from "../index/declarations";
import { isTarget } from "../index/expressions";
import { type Occurrence, stringOf, variableNamed } from "../index/outline";
import { EFFECTS, MEMBER, type Route, stepInto, within } from "../index/routes";
import type { Places } from "./places";

export interface Flow {
  readonly senders: ReadonlySet<Request>;
  /** The code other than a request that would notice a change. */
  readonly readers: readonly Occurrence[];
  /** The names, parameters and functions that it passes through, any of which may have a declared type. */
  readonly holders: readonly Span[];
}

interface Way {
  readonly route: Route;
  /** The value has gone nowhere else. A request is known to send it, so even a step that we cannot read passes it on. */
  readonly isOnly: boolean;
  /** It is inside a helper whose caller already stands for the request. */
  readonly isDelivered?: boolean;
}

/** A place counts as a reader past this many steps, or once it is reached in more ways than this. */
const LIMITS = { depth: 200, routes: 6 };

/** `isSent` says that a request is known to send what is written at `start`. */
export function flowFrom(places: Places, start: Occurrence, subject: Subject, isSent: boolean): Flow {
  const tracer = new Tracer(places, subject);
  const { kind } = start.node;
  const routes: Route[] = subject.isWhole
    ? [kind === "call" ? undefined : []]
    : kind === "call"
      ? [undefined]
      : (subject.keys?.map((key) => [key]) ?? [[MEMBER]]);
  for (const route of routes) tracer.follow(start, { route, isOnly: isSent });
  return tracer;
}

class Tracer implements Flow {
  readonly senders = new Set<Request>();
  readonly readers: Occurrence[] = [];
  readonly holders: Span[] = [];
  private readonly seen = new Map<Expression, Map<string, boolean>>();
  private depth = 0;

  constructor(
    private readonly places: Places,
    private readonly subject: Subject,
  ) {}

  /** Each step tells whether the value goes on to a request. */
  follow(value: Occurrence, way: Way): boolean {
    const outcomes = getOrAdd(this.seen, value.node, () => new Map<string, boolean>());
    const key = JSON.stringify([way.route, way.isDelivered]);
    const known = outcomes.get(key);
    if (known !== undefined) return known;
    if (outcomes.size >= LIMITS.routes) return this.read(value);
    outcomes.set(key, false);
    const isSent = ++this.depth > LIMITS.depth ? this.read(value) : this.send(value, way) || this.step(value, way);
    this.depth--;
    outcomes.set(key, isSent);
    return isSent;
  }

  private send({ node }: Occurrence, { isDelivered }: Way): boolean {
    const requests = node.kind === "call" || node.kind === "object" ? this.places.requestsAt(node.at) : [];
    for (const request of isDelivered ? [] : requests) this.senders.add(request);
    return requests.length > 0;
  }

  private read(reader: Occurrence): false {
    this.readers.push(reader);
    return false;
  }

  private step(value: Occurrence, way: Way): boolean {
    const { node, parent, statement } = value;
    const isInside = way.route?.length !== 0;
    if (statement?.kind === "exit" && statement.value === node) return parent ? this.returned(parent, way) : false;
    if (statement?.kind === "loop" && statement.each?.iterable === node)
      return this.bind(statement.each.target, value, this.item(way));
    if (statement?.kind === "if" && statement.test === node) return !isInside && this.read(value);
    if (!parent || statement) return false;
    const outer = parent.node;
    const onward = (route: Route): boolean => this.follow(parent, { ...way, route });
    switch (outer.kind) {
      case "list":
        return onward(outer.items.find((item) => item.value === node)?.spread ? way.route : within(MEMBER, way.route));
      case "object": {
        const field = outer.fields.find((one) => one.value === node);
        if (!field) return this.read(value);
        return onward(field.key ? within(stringOf(field.key) ?? MEMBER, way.route) : way.route);
      }
      case "conditional":
        return outer.test === node ? !isInside && this.read(value) : onward(way.route);
      case "not":
        return !isInside && this.read(parent);
      case "operation":
        if (["and", "or", "??"].includes(outer.operator) || (isInside && "+|".includes(outer.operator)))
          return onward(way.route);
        if (isInside && outer.operands.some(isNothing)) return false;
        return this.unread(parent, way);
      case "template":
        return outer.parts.length === 1 ? onward(way.route) : this.unread(parent, way);
      case "assign":
        return outer.target !== node && [this.bind(outer.target, parent, way), onward(way.route)].includes(true);
      case "member":
        return outer.object === node ? this.member(parent, stringOf(outer.key), way) : this.read(parent);
      case "call":
        return outer.callee === node ? this.unread(parent, way) : this.argument(parent, outer, node, way);
      case "comprehension": {
        const clause = outer.clauses.find((one) => "iterable" in one && one.iterable === node);
        return clause && "target" in clause
          ? this.bind(clause.target, parent, this.item(way))
          : outer.element === node && onward(within(MEMBER, way.route));
      }
      case "class": {
        const name = memberNameOf(value);
        return name === undefined ? this.read(value) : this.attribute(name, value, way);
      }
      case "function":
        return this.parameterDefault(parent, node, way);
      default:
        return this.unread(parent, way);
    }
  }

  /** A step that we cannot read, such as a library's call. */
  private unread(outer: Occurrence, way: Way): boolean {
    const { route, isOnly } = way;
    if (this.send(outer, way)) return true;
    const before = this.readers.length;
    const mayPass = isOnly || route === undefined || this.places.buildsTool(outer.node.at);
    if (mayPass && this.follow(outer, { ...way, route: undefined })) return true;
    this.readers.length = before;
    return this.read(outer);
  }

  private item(way: Way): Way {
    return { ...way, route: way.route?.[0] === MEMBER ? way.route.slice(1) : undefined };
  }

  private each(values: readonly Occurrence[], way: Way): boolean {
    const isOnly = way.isOnly && values.length === 1;
    return values.map((value) => this.follow(value, { ...way, isOnly })).includes(true);
  }

  private bind(target: Pattern, place: Occurrence, way: Way): boolean {
    if (target.kind === "defaulted") return this.bind(target.target, place, way);
    if (target.kind === "parts") {
      const taken = target.parts.map((part) => {
        const inner = stepInto(way.route, stringOf(part.key));
        if (!inner) return false;
        return this.isChangedPart(inner.route)
          ? this.read(place)
          : this.bind(part.target, place, { ...way, ...inner, isOnly: false });
      });
      return [...taken, target.rest && this.bind(target.rest, place, { ...way, isOnly: false })].includes(true);
    }
    if (target.kind === "member") {
      const key = stringOf(target.key);
      const owner = target.object.kind === "name" ? variableNamed(target.object.name, place.scope) : undefined;
      // An object that comes from elsewhere, such as `self`, is read under other names too.
      const isForeign = key !== undefined && target.object.kind === "name" && !owner?.values.length;
      const asMember = isForeign && this.attribute(key, place, way);
      if (isForeign && !owner) return asMember;
      const inOwner = { ...way, route: within(key ?? MEMBER, way.route), isOnly: way.isOnly && !asMember };
      return this.bind(target.object, place, inOwner) || asMember;
    }
    const variable =
      target.kind === "name" &&
      (this.places.names.variableOf({ ...place, node: target }) ?? variableNamed(target.name, place.scope));
    if (!variable) return this.read(place);
    this.holders.push(target.at);
    return this.each(this.places.readsOf(variable), way);
  }

  private attribute(name: string, place: Occurrence, way: Way): boolean {
    const { path } = place.scope.source;
    this.holders.push(...declarationsOfMember(this.places.occurrencesIn(path), name));
    const reads = this.places.readsOfAttribute(name, path);
    const takers = takersOfMember(this.places.occurrencesIn(path), name);
    const onward = { ...way, isOnly: way.isOnly && reads.length + takers.length === 1 };
    return [this.each(reads, onward), ...takers.map(({ target, place }) => this.bind(target, place, onward))].includes(
      true,
    );
  }

  private member(member: Occurrence, key: string | undefined, way: Way): boolean {
    const { parent } = member;
    if (isTarget(member) && way.route?.[0] === key) return false;
    if (!way.route) return this.follow(member, way);
    if (way.route.length === 0) return this.unread(member, way);
    if (parent?.node.kind === "call" && parent.node.callee === member.node)
      return this.method(parent, parent.node, key, way);
    return key === "length" ? this.measure(member, way) : this.part(member, key, way);
  }

  private part(result: Occurrence, key: string | undefined, way: Way): boolean {
    const inner = stepInto(way.route, key);
    if (!inner) return false;
    return this.isChangedPart(inner.route) ? this.read(result) : this.follow(result, { ...way, ...inner });
  }

  /** It is the key that is set or removed, or a position in a list whose members shift. */
  private isChangedPart(route: Route): boolean {
    return route?.length === 0 && !this.subject.isWhole;
  }

  private measure(result: Occurrence, { route }: Way): boolean {
    return this.isChangedPart(route?.slice(1)) && this.read(result);
  }

  private method(call: Occurrence, { args }: CallExpression, name: string | undefined, way: Way): boolean {
    const [first] = args.items;
    switch (EFFECTS.ofMethod(name)) {
      case "stores":
        return false;
      case "copies":
        return this.follow(call, way);
      case "looks-up":
        return this.part(call, stringOf(first?.value), way);
      case "visits":
        return this.visit(call, first?.value, way);
      case "selects":
        return [this.visit(call, first?.value, way), this.follow(call, way)].includes(true);
      case "picks":
        return [this.visit(call, first?.value, way), this.follow(call, this.item(way))].includes(true);
      case "lists":
        return this.unread(call, way);
      case undefined:
        return this.ownMethod(call, way);
    }
  }

  /** An object's own method finds its members through `this`. */
  private ownMethod(call: Occurrence, way: Way): boolean {
    const [key = MEMBER, ...route] = way.route ?? [];
    if (key === MEMBER) return this.unread(call, way);
    return this.isChangedPart(route) ? this.read(call) : this.attribute(key, call, { ...way, route, isOnly: false });
  }

  private visit(call: Occurrence, callback: Expression | undefined, way: Way): boolean {
    const [parameter] = callback?.kind === "function" ? parametersOf(this.places, callback) : [];
    return parameter
      ? this.bind(parameter.target, parameter.place, { ...this.item(way), isOnly: false })
      : this.read(call);
  }

  private argument(call: Occurrence, node: CallExpression, given: Expression, way: Way): boolean {
    const { callee } = node;
    const isSent = this.send(call, way);
    const receivers = functionsCalled(this.places, call, node);
    if (!isSent && receivers.length === 0) receivers.push(...methodsCalled(this.places, call, node));
    const inside = { ...way, isDelivered: way.isDelivered || isSent };
    const passed = receivers.map((parameters) => this.pass(call, node, given, parameters, inside));
    if (isSent || receivers.length > 0) return isSent || passed.includes(true);
    const name = calledName(node);
    if (callee.kind === "member" && EFFECTS.ofMethod(name) === "stores")
      return this.bind(callee.object, call, { ...way, route: EFFECTS.routeInReceiver(name, way.route) });
    if (name === "len") return way.route?.length ? this.measure(call, way) : this.read(call);
    const effect = EFFECTS.ofFunction(name);
    return effect ? this.follow(call, { ...way, route: effect === "copies" ? way.route : [] }) : this.unread(call, way);
  }

  private pass(
    call: Occurrence,
    { args, keywords }: CallExpression,
    given: Expression,
    parameters: readonly Taker[],
    way: Way,
  ): boolean {
    const [keyword, ...route] = (given === keywords && way.route) || [];
    const taker =
      keyword === undefined
        ? parameters[args.items.findIndex(({ value }) => value === given)]
        : parameters.find(({ target }) => target.kind === "name" && target.name === keyword);
    if (taker && !taker.rest && !args.items.some(({ spread }) => spread))
      return this.bind(taker.target, taker.place, keyword === undefined ? way : { ...way, route });
    const rest = given === keywords && parameters.find((one) => one.rest === "keywords");
    return rest ? this.bind(rest.target, rest.place, way) : this.read(call);
  }

  private parameterDefault(fn: Occurrence, value: Expression, way: Way): boolean {
    const parameter =
      fn.node.kind === "function" && parametersOf(this.places, fn.node).find((one) => one.fallback === value);
    return parameter ? this.bind(parameter.target, parameter.place, way) : false;
  }

  private returned(fn: Occurrence, way: Way): boolean {
    const outer = fn.parent?.node;
    this.holders.push(fn.node.at);
    if (fn.parent && outer?.kind === "call" && outer.callee.kind === "member" && stringOf(outer.callee.key) === "map")
      return this.follow(fn.parent, { ...way, route: within(MEMBER, way.route) });
    const uses = usesOfFunction(this.places, fn);
    if (!uses) return this.read(fn);
    // A use that is no call is that of a getter, or hands the function on, which is then a reader in its turn.
    const isCall = ({ node, parent }: Occurrence): boolean =>
      parent?.node.kind === "call" && parent.node.callee === node;
    return this.each(
      uses.map((use) => (isCall(use) && use.parent) || use),
      way,
    );
  }
}

function isNothing(node: Expression): boolean {
  return node.kind === "constant" && (node.value.kind === "null" || node.value.kind === "absent");
}
