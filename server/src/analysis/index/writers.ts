/**
 * Follows a literal by name, without running anything, to the code that may change or replace it: through an alias, a
 * parameter, a loop, a generator, an instance or a subclass. It errs towards finding a change, which only ever silences a finding.
 */
import { effectOfMethod, traitsOf } from "../../evaluate/traits";
import type { CallExpression, ClassExpression, Comprehension, Expression, Pattern } from "../../syntax/program";
import { namedMembersOf } from "../../syntax/walk";
import { getOrAdd } from "../../values/memo";
import { calledName, functionsCalled, memberNameOf, methodsCalled, parametersOf } from "./declarations";
import { type Expressions, isTarget } from "./expressions";
import { type Occurrence, stringOf, type Variable, variableNamed } from "./outline";
import { EFFECTS, MEMBER, RESULT } from "./routes";

export interface Writer {
  /** The key of the literal that is set, or `MEMBER` where a list only grows. Without one, it may become anything. */
  readonly key?: string;
  /** The files that the way to it leads through. */
  readonly paths: readonly string[];
  /** The file that first keeps the value. Each call of a function makes a new one, which is its caller's alone. */
  readonly keptIn: string;
}

/** The keys that lead from the value at hand to the literal. */
type Route = readonly string[];

interface Way {
  readonly route: Route;
  readonly paths: readonly string[];
  readonly keptIn?: string;
}

const LIMITS = { steps: 2000, route: 8 };
/** The step from a method that changes the literal, once it is taken from it, to the call of that method. */
const CHANGER = "(changes)";
/** They change their first argument. */
const SETTERS: readonly (string | undefined)[] = ["setattr", "assign"];

export function writersOf(expressions: Expressions, literal: Occurrence): Writer[] {
  const search = new Search(expressions, literal.node.kind === "constant");
  search.add(literal, { route: [], paths: [] });
  return search.run();
}

class Search {
  private readonly writers: Writer[] = [];
  private readonly waiting: (readonly [Occurrence, Way])[] = [];
  private readonly seen = new Map<Expression, Set<string>>();

  constructor(
    private readonly expressions: Expressions,
    private readonly isScalar: boolean,
  ) {}

  run(): Writer[] {
    for (const [value, way] of this.waiting) this.step(value, way);
    return this.writers;
  }

  add(value: Occurrence, way: Way): void {
    const routes = getOrAdd(this.seen, value.node, () => new Set<string>());
    const paths = through(way, value);
    // A helper that the entry calls too may be reached again by way of another file.
    const key = `${way.route} ${paths.at(-2)}`;
    if (routes.has(key) || this.waiting.length >= LIMITS.steps || way.route.length > LIMITS.route) return;
    routes.add(key);
    this.waiting.push([value, { ...way, paths }]);
  }

  /** A call gives the members of a list or object, as they are or in pairs. */
  private addMembers(call: Occurrence, way: Way): void {
    this.add(call, way);
    this.add(call, inList(way));
  }

  private found(place: Occurrence, way: Way, key?: string): void {
    if (way.keptIn !== undefined) this.writers.push({ key, paths: through(way, place), keptIn: way.keptIn });
  }

  private step(value: Occurrence, way: Way): void {
    const { node, parent, statement } = value;
    if (statement?.kind === "loop" && statement.each?.iterable === node)
      this.bindPart(statement.each.target, value, undefined, way);
    if (!parent) return;
    const outer = parent.node;
    const route = routeInParent(value, outer, way.route);
    if (route) this.add(parent, { ...way, route });
    if (route || statement) return;
    if (outer.kind === "assign" && outer.value === node) this.bind(outer.target, parent, way);
    else if (outer.kind === "member" && outer.object === node) this.member(parent, stringOf(outer.key), way);
    else if (outer.kind === "class" && outer.bases.includes(node)) this.subclass(parent, outer, node, way);
    else if (outer.kind === "class") this.attribute(memberNameOf(value), value, way);
    else if (outer.kind === "call" && outer.callee !== node) this.argument(parent, outer, node, way);
    else if (outer.kind === "call" && way.route[0] === CHANGER) this.found(parent, way);
    else if (outer.kind === "comprehension") this.comprehension(parent, outer, node, way);
    else if (outer.kind === "unread" && outer.yields) this.yielded(parent, way);
  }

  private comprehension(
    result: Occurrence,
    { clauses, element, form }: Comprehension,
    part: Expression,
    way: Way,
  ): void {
    // The element of a dictionary is a pair already.
    if (part === element) this.add(result, form === "dictionary" ? way : inList(way));
    for (const clause of clauses)
      if ("iterable" in clause && clause.iterable === part) this.bindPart(clause.target, result, undefined, way);
  }

  /** It is a member of what the generator gives, or its own members are. */
  private yielded(place: Occurrence, way: Way): void {
    const generator = around(place, "function");
    if (generator)
      for (const { route } of [way, inList(way)]) this.add(generator, { ...way, route: [RESULT, ...route] });
  }

  private bind(target: Pattern, place: Occurrence, way: Way): void {
    if (target.kind === "defaulted") this.bind(target.target, place, way);
    else if (target.kind === "member") this.attribute(target.isIndex ? undefined : stringOf(target.key), place, way);
    else if (target.kind === "parts")
      for (const part of target.parts) this.bindPart(part.target, place, stringOf(part.key), way);
    else if (target.kind === "name") this.variable(variableNamed(target.name, place.scope), way);
  }

  private variable(variable: Variable | undefined, way: Way): void {
    if (!variable) return;
    const { expressions } = this;
    const isModules = variable.scope.parent === undefined;
    const onward = isModules && way.route[0] !== RESULT ? kept(way) : way;
    // Nothing changes a text in place.
    const isFixed = isModules && this.isScalar && way.route.length === 0;
    for (const read of expressions.readsOf(variable)) {
      const isWholeModule = expressions.names.variableOf(read) !== variable;
      if (isWholeModule) this.add(read, { ...onward, route: [variable.name, ...way.route] });
      else if (!isFixed) this.add(read, onward);
    }
  }

  private bindPart(target: Pattern, place: Occurrence, key: string | undefined, way: Way): void {
    if (leadsInto(way, key)) this.bind(target, place, { ...way, route: way.route.slice(1) });
  }

  /** It is put under this name in an object that is known by other names elsewhere. */
  private attribute(name: string | undefined, place: Occurrence, way: Way): void {
    const [first, ...rest] = way.route;
    if (name === undefined) return;
    // CommonJS hands it to each importer.
    for (const use of name === "exports" ? this.expressions.importsOf(place.scope.source.path) : []) {
      const key = use.node.kind === "import" ? use.node.name : undefined;
      if (key === undefined || key === "default") this.add(use, kept(way));
      else if (key === first) this.add(use, { ...kept(way), route: rest });
    }
    // Many classes have a `name`, so only the instances and subclasses of this one can replace its member.
    const owner = around(place, "class");
    if (owner) this.add(owner, { ...kept(way), route: [RESULT, name, ...way.route] });
    for (const use of this.expressions.usesOfAttribute(name, place.scope.source.path)) {
      if (!isTarget(use)) this.add(use, first === RESULT ? way : kept(way));
      else if (!owner && first === undefined) this.found(use, kept(way));
    }
  }

  /** `base` is a class, whose instances have the literal. */
  private subclass(heir: Occurrence, { bases }: ClassExpression, base: Expression, way: Way): void {
    const { expressions } = this;
    const [, name = "", ...inner] = way.route;
    const mixins = bases
      .slice(0, bases.indexOf(base))
      .flatMap((node) => expressions.names.variableOf({ ...heir, node })?.values ?? []);
    const declares = ({ node }: Occurrence): boolean =>
      node.kind === "class" && namedMembersOf(node).some((member) => member.name === name && member.value);
    const assigns = ({ node }: Occurrence): boolean =>
      expressions
        .usesOfAttribute(name, node.at.file.path)
        .some((use) => isTarget(use) && around(use, "class")?.node === node);
    const isHeld = inner.every((key) => key === RESULT);
    if (isHeld && [heir, ...mixins].some((one) => declares(one) || assigns(one))) this.found(heir, way);
    else this.add(heir, way);
  }

  private member(member: Occurrence, key: string | undefined, way: Way): void {
    const outer = member.parent?.node;
    const { length } = way.route;
    // What is set on a class or its prototype, its instances have too.
    const ofInstance = way.route[0] === RESULT && length > 1 ? { ...way, route: way.route.slice(1) } : undefined;
    if (ofInstance && key === "prototype") this.add(member, ofInstance);
    else if (ofInstance && key === ofInstance.route[0]) this.member(member, key, ofInstance);
    else if (isTarget(member) || outer?.kind === "delete") {
      if (length === 0) this.found(member, way, key);
      else if (way.route.slice(1).every((step) => step === RESULT) && leadsInto(way, key)) this.found(member, way);
    } else if (member.parent && outer?.kind === "call" && outer.callee === member.node && way.route[0] !== key)
      this.method(member.parent, outer, key ?? "", way);
    else if (leadsInto(way, key)) this.add(member, { ...way, route: way.route.slice(1) });
    else if (length === 0 && changes(key ?? "", member.node)) this.add(member, { ...way, route: [CHANGER] });
  }

  private method(call: Occurrence, { args }: CallExpression, name: string, way: Way): void {
    const [first] = args.items;
    const effect = EFFECTS.ofMethod(name);
    const isGrowth = effect === "stores" && name !== "update";
    const { length } = way.route;
    if (way.route[0] === CHANGER) {
      if (name === "bind") this.add(call, way);
      else this.found(call, way);
    } else if (changes(name, call.node)) {
      if (length === 0 || (length === 1 && !isGrowth)) this.found(call, way, isGrowth ? MEMBER : undefined);
    } else if (effect === "lists" && length > 0)
      this.addMembers(call, { ...way, route: [MEMBER, ...way.route.slice(1)] });
    else if ((effect === "looks-up" || effect === "picks") && leadsInto(way, stringOf(first?.value)))
      this.add(call, { ...way, route: way.route.slice(1) });
    const isVisit = effect === "visits" || effect === "selects" || effect === "picks";
    const [parameter] = isVisit && first?.value.kind === "function" ? parametersOf(this.expressions, first.value) : [];
    if (parameter) this.bindPart(parameter.target, parameter.place, undefined, way);
  }

  private argument(call: Occurrence, node: CallExpression, given: Expression, way: Way): void {
    // A decorator may keep the result, as a cache does.
    if (given.kind === "function" || given.kind === "class") this.add(call, kept(way));
    else if (node.args.items[0]?.value === given && way.route.length <= 1 && SETTERS.includes(calledName(node)))
      this.found(call, way);
    else this.pass(call, node, given, way);
  }

  private pass(call: Occurrence, node: CallExpression, given: Expression, way: Way): void {
    const position = node.args.items.findIndex(({ value }) => value === given);
    const [keyword, ...inner] = given === node.keywords ? way.route : [];
    const route = keyword === undefined ? way.route : inner;
    if (this.isScalar && route.length === 0) return;
    const { expressions } = this;
    const callees = [...functionsCalled(expressions, call, node), ...methodsCalled(expressions, call, node)];
    // Such as `sorted`, `enumerate` or `Object.values`.
    const isInMember = route[0] === MEMBER || (route.length > 1 && leadsInto(way, undefined));
    if (callees.length === 0 && keyword === undefined && isInMember)
      this.addMembers(call, { ...way, route: [MEMBER, ...route.slice(1)] });
    for (const takers of callees) {
      const taker = takers[position] ?? takers.find(({ target }) => target.kind === "name" && target.name === keyword);
      if (taker && !taker.rest) this.bind(taker.target, taker.place, { ...way, route });
    }
  }
}

/** Where the expression around a value holds it, or gives it. */
function routeInParent({ node, statement }: Occurrence, outer: Expression, route: Route): Route | undefined {
  if (statement) return statement.kind === "exit" && statement.how === "return" ? [RESULT, ...route] : undefined;
  // A spread copies the literal itself, and shares what is inside it.
  const spread = route.length > 0 ? route : undefined;
  switch (outer.kind) {
    case "list":
      return outer.items.some((item) => item.value === node && item.spread) ? spread : [MEMBER, ...route];
    case "object": {
      const field = outer.fields.find(({ value }) => value === node);
      return field?.key ? [stringOf(field.key) ?? MEMBER, ...route] : field && spread;
    }
    case "conditional":
      return outer.test === node ? undefined : route;
    case "operation":
      return ["and", "or", "??"].includes(outer.operator) ? route : undefined;
    case "call":
      return outer.callee === node && route[0] === RESULT ? route.slice(1) : undefined;
    default:
      return undefined;
  }
}

function kept(way: Way): Way {
  return { ...way, keptIn: way.keptIn ?? way.paths.at(-1) };
}

function through({ paths }: Way, { scope: { source } }: Occurrence): readonly string[] {
  return paths.at(-1) === source.path ? paths : [...paths, source.path];
}

/** Without a key, any member is taken. */
function leadsInto({ route: [first] }: Way, key: string | undefined): boolean {
  return first !== undefined && first !== RESULT && (key === undefined || first === MEMBER || first === key);
}

function around({ parent }: Occurrence, kind: "class" | "function"): Occurrence | undefined {
  return !parent || parent.node.kind === kind ? parent : around(parent, kind);
}

function changes(method: string, { at }: Expression): boolean {
  return effectOfMethod(traitsOf(at.file), method) === "changes";
}

function inList(way: Way): Way {
  return { ...way, route: [MEMBER, ...way.route] };
}
