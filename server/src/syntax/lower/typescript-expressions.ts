import type { Span } from "../../values/source";
import { absent } from "../../values/value";
import type {
  Expression,
  FunctionExpression,
  ListExpression,
  Operator,
  Parameter,
  Pattern,
  Statement,
} from "../program";
import type { Vocabulary } from "../summary";
import type { Node } from "../tree";
import { namesBoundBy } from "../walk";
import {
  assign,
  awaited,
  builtin,
  callOf,
  constant,
  indexKey,
  Lowering,
  memberOf,
  negated,
  not,
  once,
  opaque,
  operation,
  ordered,
  sequence,
  word,
} from "./common";

const OPERATORS: Readonly<Record<string, Operator>> = {
  "&&": "and",
  "||": "or",
  "??": "??",
  "+": "+",
  "-": "-",
  "*": "*",
};
const COMPARISONS: Readonly<Record<string, Operator>> = {
  "==": "==",
  "!=": "==",
  "===": "same",
  "!==": "same",
  in: "in",
  instanceof: "instanceof",
};

const VOCABULARY: Vocabulary = {
  identifier: "name",
  type_identifier: "name",
  shorthand_property_identifier: "name and key",
  shorthand_property_identifier_pattern: "name and key",
  property_identifier: "key",
  private_property_identifier: "key",
  this: "name",
  import: "import",
  super: "name",
  string_fragment: "text",
  yield_expression: "yield",
  arrow_function: "function",
  function_expression: "function",
  function_declaration: "function",
};

/** Expressions of TypeScript and JavaScript. Of a type only its name is read, so nothing in one is a declaration. */
export abstract class TypeScriptExpressions extends Lowering {
  protected readonly vocabulary = VOCABULARY;
  /** The targets of the `var` declarations read so far. */
  protected readonly variables: Pattern[] = [];

  protected abstract statements(block: Node | null): Statement[];

  protected abstract class(node: Node): Expression;

  protected lower(node: Node, at: Span): Expression {
    const field = (name: string): Expression => this.expression(node.childForFieldName(name), at);
    switch (node.type) {
      case "identifier":
      case "this":
      case "super":
        return this.name(node);
      case "string":
        return node.hasError ? opaque(at) : this.string(at);
      case "template_string": {
        const holes = node.namedChildren.filter((part) => part.type === "template_substitution");
        if (holes.length === 0) return this.string(at);
        return this.interpolated(
          at,
          "`",
          1,
          holes.map((hole) => ({ at: this.span(hole), value: this.expression(this.parts(hole)[0], at) })),
        );
      }
      case "number":
        return this.number(this.text(node), at);
      case "true":
      case "false":
        return constant({ kind: "boolean", at, value: node.type === "true" });
      case "null":
        return constant({ kind: "null", at });
      case "undefined":
        return constant(absent(at));
      case "parenthesized_expression":
        return node.namedChildren.some((part) => part.isError)
          ? this.broken(node, at)
          : this.expression(this.parts(node)[0], at);
      case "as_expression":
      case "satisfies_expression":
      case "non_null_expression":
      case "instantiation_expression":
        return this.expression(this.parts(node)[0], at);
      case "await_expression":
        return awaited(this.expression(this.parts(node)[0], at));
      case "sequence_expression":
        return sequence(this.expressions(node, at), at);
      case "type_assertion":
        return this.expression(node.lastNamedChild, at);
      case "object":
        return this.object(node, at);
      case "array":
        return this.list(node, at);
      case "member_expression": {
        const cast = castBefore(node);
        if (cast) return this.expression(cast, at);
        const property = node.childForFieldName("property");
        return { kind: "member", at, object: field("object"), key: property ? this.key(property) : opaque(at) };
      }
      case "subscript_expression":
        return { kind: "member", at, object: field("object"), key: field("index"), isIndex: true };
      case "call_expression":
      case "new_expression":
        return this.call(node, at);
      case "arrow_function":
      case "function_expression":
      case "generator_function":
        return this.function(node);
      case "class":
        return this.class(node);
      case "internal_module":
        return this.lazyFunction(node, () => ({
          parameters: [],
          body: this.statements(node.childForFieldName("body")),
        }));
      case "regex":
        return callOf(
          builtin("RegExp", at),
          ["pattern", "flags"].map((part) => word(this.text(node.childForFieldName(part)), at)),
          at,
        );
      case "ternary_expression":
        return {
          kind: "conditional",
          at,
          test: field("condition"),
          yes: field("consequence"),
          no: field("alternative"),
        };
      case "binary_expression":
        return this.binary(node, at);
      case "unary_expression":
        return this.unary(node, at);
      case "assignment_expression":
        return assign(this.pattern(node.childForFieldName("left"), at), field("right"), "existing");
      case "augmented_assignment_expression": {
        const operator = OPERATORS[this.text(node.childForFieldName("operator")).slice(0, -1)];
        return assign(
          field("left"),
          operator ? field("right") : opaque(at, [field("left"), field("right")]),
          "existing",
          operator,
        );
      }
      case "update_expression": {
        const operator = node.childForFieldName("operator");
        const [symbol, inverse] = operator?.type === "++" ? (["+", "-"] as const) : (["-", "+"] as const);
        const updated = assign(field("argument"), indexKey(1, at), "existing", symbol);
        return operator?.startIndex === at.start ? updated : operation(at, inverse, updated, indexKey(1, at));
      }
      case "meta_property":
        return memberOf(builtin("import", at), this.text(node.lastChild), at);
      case "jsx_expression":
        return this.unread(node, at);
      case "yield_expression":
        return this.yield(node, at);
      case "ERROR":
        return this.broken(node, at);
      default:
        return node.type.startsWith("jsx_") ? this.computed(node, at) : this.unread(node, at);
    }
  }

  protected pattern(node: Node | null | undefined, parent: Span): Pattern {
    if (!node) return opaque(parent);
    const at = this.span(node);
    switch (node.type) {
      case "shorthand_property_identifier_pattern":
        return this.name(node);
      case "assignment_pattern":
      case "object_assignment_pattern":
        return {
          kind: "defaulted",
          at,
          target: this.pattern(node.childForFieldName("left"), at),
          fallback: this.expression(node.childForFieldName("right"), at),
        };
      case "object_pattern":
      case "array_pattern": {
        const all = this.parts(node);
        const rest = all.find((part) => part.type === "rest_pattern");
        const commas = node.type === "array_pattern" ? node.children.filter((child) => child.type === ",") : [];
        const parts = all
          .filter((part) => part !== rest)
          .map((part) => {
            const index = commas.filter((comma) => comma.startIndex < part.startIndex).length;
            if (node.type === "array_pattern") return { key: indexKey(index, at), target: this.pattern(part, at) };
            if (part.type !== "pair_pattern")
              return { key: this.key(part.childForFieldName("left") ?? part), target: this.pattern(part, at) };
            return {
              key: this.propertyKey(part.childForFieldName("key"), at),
              target: this.pattern(part.childForFieldName("value"), at),
            };
          });
        return { kind: "parts", at, parts, rest: rest && this.pattern(rest.firstNamedChild, at) };
      }
      default:
        return this.expression(node, at);
    }
  }

  protected function(node: Node): FunctionExpression {
    const at = this.span(node);
    const isMethod = node.type === "method_definition";
    const modifiers = isMethod ? this.modifiers(node) : [node.firstChild?.type];
    return this.lazyFunction(
      node,
      () => {
        const single = node.childForFieldName("parameter");
        const declared = this.parts(node.childForFieldName("parameters")).filter(
          (one) => one.childForFieldName("pattern")?.type !== "this",
        );
        const parameters = single ? [{ target: this.name(single) }] : declared.map((one) => this.parameter(one));
        const block = node.childForFieldName("body");
        if (block?.type !== "statement_block")
          return { parameters, body: [{ kind: "exit", how: "return", value: this.expression(block, at) }] };
        const body = this.withVariablesHoisted(parameters, () => this.statements(block));
        const assigned = isMethod ? declared.flatMap((one) => this.parameterProperty(one)) : [];
        const afterSuper = body.findIndex(isSuperCall) + 1;
        return { name: this.nameOf(node), parameters, body: body.toSpliced(afterSuper, 0, ...assigned) };
      },
      {
        isAsync: modifiers.includes("async"),
        takesThis: node.type !== "arrow_function",
        accessor: modifiers.find((modifier) => modifier === "get" || modifier === "set"),
        ownName: node.type === "function_expression" ? this.nameOf(node)?.value : undefined,
      },
    );
  }

  /** A `var` hides any outer name from the start of its function. */
  private withVariablesHoisted(parameters: readonly Parameter[], read: () => Statement[]): Statement[] {
    const first = this.variables.length;
    const body = read();
    const given = parameters.flatMap(({ target }) => namesBoundBy(target));
    const hoisted = this.variables.splice(first).flatMap((target) =>
      namesBoundBy(target)
        .filter((name) => !given.includes(name))
        .map((name) => assign({ kind: "name", at: target.at, name }, constant(absent(target.at)), "block")),
    );
    return [...hoisted, ...body];
  }

  /** The words before a member's name. */
  protected modifiers(member: Node): string[] {
    const name = member.childForFieldName("name");
    if (!name || name.startIndex === member.startIndex) return [];
    return member.children.filter(({ startIndex }) => startIndex < name.startIndex).map(({ type }) => type);
  }

  /** The declared type of a name: what it refers to, or a list or union of such. */
  protected annotation(owner: Node): (() => Expression) | undefined {
    const node = owner.childForFieldName("type");
    return node ? once(() => this.type(node)) : undefined;
  }

  private type(node: Node): Expression {
    const at = this.span(node);
    const inner = (): Expression[] => this.parts(node).map((part) => this.nested(() => this.type(part)));
    switch (node.type) {
      case "identifier":
      case "type_identifier":
        return this.name(node);
      case "nested_identifier":
      case "member_expression":
      case "nested_type_identifier":
        return { kind: "member", at, object: inner()[0] ?? opaque(at), key: this.key(node.lastNamedChild ?? node) };
      case "type_annotation":
      case "parenthesized_type":
      case "readonly_type":
      case "generic_type":
        return inner()[0] ?? opaque(at);
      case "array_type":
        return { kind: "member", at, object: builtin("Array", at), key: inner()[0] ?? opaque(at), isIndex: true };
      case "union_type":
        return operation(at, "|", ...inner());
      case "literal_type":
        return node.firstChild?.type === "null" || node.firstChild?.type === "undefined"
          ? constant({ kind: "null", at })
          : opaque(at);
      default:
        return opaque(at);
    }
  }

  private parameter(node: Node): Parameter {
    const at = this.span(node);
    const pattern = node.childForFieldName("pattern");
    if (pattern?.type === "rest_pattern")
      return { target: this.pattern(pattern.firstNamedChild, at), rest: "positional" };
    const fallback = node.childForFieldName("value");
    return {
      target: this.pattern(pattern, at),
      fallback: fallback ? this.expression(fallback, at) : undefined,
      annotation: this.annotation(node),
    };
  }

  /** `constructor(private model)` also assigns the field. */
  private parameterProperty(node: Node): Statement[] {
    const pattern = node.childForFieldName("pattern");
    const isProperty = node.children.some(({ type }) => type === "accessibility_modifier" || type === "readonly");
    if (!pattern || !isProperty) return [];
    const at = this.span(pattern);
    return [
      assign(
        { kind: "member", at, object: { kind: "name", at, name: "this" }, key: this.key(pattern) },
        this.name(pattern),
        "existing",
      ),
    ];
  }

  private object(node: Node, at: Span): Expression {
    const parts = this.parts(node);
    const { layout, entry } = this.layout(node, "object", parts);
    const fields = parts.map((part, index) => {
      if (part.type === "pair") {
        const written = part.childForFieldName("value");
        const value = layout || !hasOwnError(part) ? this.expression(written, at) : opaque(this.span(part));
        return {
          key: this.propertyKey(part.childForFieldName("key"), at),
          value,
          entry: entry(index, written ? this.span(written) : at),
        };
      }
      if (part.type === "shorthand_property_identifier")
        return { key: this.key(part), value: this.name(part), entry: entry(index, this.span(part)) };
      if (part.type !== "method_definition")
        return { value: this.expression(part.type === "spread_element" ? this.parts(part)[0] : part, at) };
      return {
        key: this.propertyKey(part.childForFieldName("name"), at),
        value: this.function(part),
        entry: entry(index, this.span(part)),
      };
    });
    return {
      kind: "object",
      at,
      fields: node.lastChild?.isMissing ? [{ value: opaque(at) }, ...fields] : fields,
      layout,
    };
  }

  protected propertyKey(node: Node | null, parent: Span): Expression {
    if (node?.type === "computed_property_name") return this.expression(this.parts(node)[0], parent);
    return node && node.type !== "string" ? this.key(node) : this.expression(node, parent);
  }

  private list(node: Node, at: Span): ListExpression {
    const parts = this.parts(node);
    const { layout, entry } = this.layout(node, "list", parts);
    const items = parts.map((part, index) => {
      const spread = part.type === "spread_element";
      return {
        value: this.expression(spread ? this.parts(part)[0] : part, at),
        spread,
        entry: entry(index, this.span(part)),
      };
    });
    // A hole shifts the members after it.
    const hasHoles = hasHole(node);
    return {
      kind: "list",
      at,
      items: hasHoles
        ? [{ value: opaque(at), spread: true }, ...items]
        : node.lastChild?.isMissing
          ? [...items, { value: opaque(at), spread: true }]
          : items,
      layout,
    };
  }

  private call(node: Node, at: Span): Expression {
    const callee = node.childForFieldName(node.type === "new_expression" ? "constructor" : "function");
    const written = node.childForFieldName("arguments");
    if (written?.type === "template_string") {
      const holes = written.namedChildren.filter((part) => part.type === "template_substitution");
      const text: Expression = { kind: "list", at, items: [{ value: opaque(at), spread: true }] };
      return callOf(
        this.expression(callee, at),
        [text, ...holes.map((hole) => this.expression(this.parts(hole)[0], at))],
        at,
      );
    }
    const args: ListExpression = written ? this.list(written, this.span(written)) : { kind: "list", at, items: [] };
    const module = args.items[0]?.value;
    if (
      module?.kind === "constant" &&
      module.value.kind === "string" &&
      (callee?.type === "import" || (callee?.type === "identifier" && this.text(callee) === "require"))
    ) {
      return { kind: "import", at, module: module.value.value };
    }
    const lowered = this.expression(callee, at);
    const isOptional = this.isOptionalLink(lowered, args.at.start);
    return { kind: "call", at, callee: lowered, args, isNew: node.type === "new_expression", isOptional };
  }

  /** Whether a `?.` stands after `link`, before `next`, or anywhere earlier in its chain. */
  private isOptionalLink(link: Expression, next: number): boolean {
    if (this.file.text.slice(link.at.end, next).includes("?.")) return true;
    return link.kind === "member"
      ? this.isOptionalLink(link.object, link.key.at.start)
      : link.kind === "call" && link.isOptional === true;
  }

  private binary(node: Node, at: Span): Expression {
    const symbol = this.text(node.childForFieldName("operator"));
    const operator = OPERATORS[symbol];
    if (operator) return this.chain(node, at, operator);
    const left = this.expression(node.childForFieldName("left"), at);
    const right = this.expression(node.childForFieldName("right"), at);
    const comparison = COMPARISONS[symbol];
    if (comparison)
      return symbol.startsWith("!")
        ? not(operation(at, comparison, left, right))
        : operation(at, comparison, left, right);
    return ordered(at, symbol, left, right) ?? opaque(at, [left, right]);
  }

  private unary(node: Node, at: Span): Expression {
    const operator = this.text(node.childForFieldName("operator"));
    const argument = node.childForFieldName("argument");
    if (operator === "-" && argument?.type === "number") return this.number(this.text(node), at);
    const operand = this.expression(argument, at);
    if (operator === "-") return negated(at, operand);
    if (operator === "delete") return { kind: "delete", at, target: operand };
    if (operator === "typeof") return callOf(builtin("typeof", at), [operand], at);
    if (operator === "void") return sequence([operand, constant(absent(at))], at);
    return operator === "!" ? { kind: "not", at, operand } : opaque(at, [operand]);
  }

  private number(text: string, at: Span): Expression {
    const value = Number(text.replaceAll("_", ""));
    return Number.isFinite(value) ? constant({ kind: "number", at, value }) : opaque(at);
  }
}

function isSuperCall(statement: Statement): boolean {
  return statement.kind === "call" && statement.callee.kind === "name" && statement.callee.name === "super";
}

function hasHole(list: Node): boolean {
  let before = "";
  for (const { type } of list.children) {
    if (type === "," && (before === "," || before === "[")) return true;
    if (type !== "comment") before = type;
  }
  return false;
}

function hasOwnError(node: Node): boolean {
  return node.children.some((child) => child.isError || child.isMissing);
}

/** The grammar reads `x as A.B.C` as the member `C` of `x as A.B`. No real member can follow a cast without brackets. */
function castBefore(member: Node): Node | undefined {
  const object = member.childForFieldName("object");
  if (object?.type === "member_expression") return castBefore(object);
  return object?.type === "as_expression" || object?.type === "satisfies_expression" ? object : undefined;
}
