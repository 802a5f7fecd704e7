/** Where the value of an expression may come from, by the project's names. It errs towards more, as a search for uses must. */

import type { Names } from "../../analysis/index/names";
import { type Occurrence, stringOf, type Variable } from "../../analysis/index/outline";
import type { Expression } from "../../syntax/program";
import { namedMembersOf } from "../../syntax/walk";
import { getOrAdd } from "../../values/memo";
import type { StringValue } from "../../values/value";

/** These give their last argument where they have nothing else. */
const WITH_FALLBACK = /^(?:get|getenv|str|String)$/;
const PASSING_OPERATORS = new Set(["and", "or", "??", "+"]);
const MAX_DEPTH = 32;

export class Origins {
  private readonly byVariable = new Map<Variable, Occurrence[]>();

  constructor(private readonly names: Names) {}

  literalsOf(start: Occurrence): StringValue[] {
    return this.of(start, 0).flatMap(({ node }) =>
      node.kind === "constant" && node.value.kind === "string" ? [node.value] : [],
    );
  }

  /** The module outside the project whose function or client this is. */
  moduleOf({ node, scope }: Occurrence, depth = 0): string | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const inner = node.kind === "member" ? node.object : node.kind === "call" ? node.callee : undefined;
    if (inner) return this.moduleOf({ node: inner, scope }, depth + 1);
    const last = this.names.variableOf({ node, scope })?.values.at(-1);
    return last ? this.moduleOf(last, depth + 1) : node.kind === "import" ? node.module : undefined;
  }

  private of(occurrence: Occurrence, depth: number): Occurrence[] {
    if (depth > MAX_DEPTH) return [];
    const variable = this.names.variableOf(occurrence);
    if (variable) return this.ofVariable(variable, depth);
    const { node, scope } = occurrence;
    const within = (parts: readonly (Expression | undefined)[], inner = scope): Occurrence[] =>
      parts.flatMap((part) => (part ? this.of({ node: part, scope: inner }, depth + 1) : []));
    switch (node.kind) {
      case "member":
        return within([node.object]).flatMap((owner) =>
          within(membersNamed(owner.node, stringOf(node.key)), owner.scope),
        );
      case "conditional":
        return within([node.yes, node.no]);
      case "template":
        return within(node.parts);
      case "operation":
        return PASSING_OPERATORS.has(node.operator) ? within(node.operands) : [];
      case "call":
        return WITH_FALLBACK.test(calleeNames(node).at(-1) ?? "") ? within([node.args.items.at(-1)?.value]) : [];
      default:
        return [occurrence];
    }
  }

  private ofVariable(variable: Variable, depth: number): Occurrence[] {
    return getOrAdd(this.byVariable, variable, () => {
      // While it is being worked out it has no origin, which ends a cycle of assignments.
      this.byVariable.set(variable, []);
      const all = variable.values.flatMap((value) => this.of(value, depth + 1));
      return [...new Map(all.map((origin) => [origin.node, origin])).values()];
    });
  }
}

export function calleeNames(node: Expression): string[] {
  if (node.kind === "member") return [...calleeNames(node.object), stringOf(node.key) ?? ""];
  return node.kind === "call" ? calleeNames(node.callee) : node.kind === "name" ? [node.name] : [];
}

function membersNamed(owner: Expression, name: string | undefined): (Expression | undefined)[] {
  if (name === undefined) return [];
  if (owner.kind === "object")
    return owner.fields.filter(({ key }) => stringOf(key) === name).map(({ value }) => value);
  return owner.kind === "class"
    ? namedMembersOf(owner)
        .filter((member) => member.name === name)
        .map(({ value }) => value)
    : [];
}
