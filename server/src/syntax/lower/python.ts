import type { Span } from "../../values/source";
import type { ClassBody, ClassExpression, ClassMember, Expression, Handler, Pattern, Statement } from "../program";
import type { Node } from "../tree";
import { assign, decorated, exitUnless, ifChain, once, opaque, operation, subjectOf } from "./common";
import { PythonExpressions } from "./python-expressions";

export class PythonLowering extends PythonExpressions {
  program(root: Node): Statement[] {
    return this.statements(root);
  }

  private statements(block: Node | null | undefined): Statement[] {
    return this.parts(block).flatMap((node) => this.nested(() => this.statement(node, this.span(node))));
  }

  private statement(node: Node, at: Span): readonly Statement[] {
    const field = (name: string): Node | null => node.childForFieldName(name);
    switch (node.type) {
      case "expression_statement":
        return this.expressions(node, at);
      case "function_definition":
      case "class_definition":
      case "decorated_definition": {
        const { name, value } = this.definition(node);
        return [assign({ kind: "name", at, name }, value, "function")];
      }
      case "import_statement":
      case "import_from_statement":
        return this.import(node, at);
      case "if_statement":
        return ifChain(
          [node, ...node.childrenForFieldName("alternative")].map((arm) =>
            arm.type === "else_clause"
              ? { body: this.statements(arm.childForFieldName("body")) }
              : {
                  test: this.expression(arm.childForFieldName("condition"), at),
                  body: this.statements(arm.childForFieldName("consequence")),
                },
          ),
        );
      case "match_statement":
        return this.match(node, at);
      case "for_statement":
      case "while_statement": {
        const body = this.statements(field("body"));
        const otherwise = this.statements(field("alternative")?.childForFieldName("body"));
        if (node.type === "while_statement")
          return [{ kind: "loop", at, test: this.expression(field("condition"), at), body, otherwise }];
        const each = {
          target: this.pattern(field("left"), at),
          iterable: this.expression(field("right"), at),
          scope: "function",
        } as const;
        return [{ kind: "loop", at, each, body, otherwise }];
      }
      case "try_statement": {
        const clauses = (type: string): Node[] => this.parts(node).filter((part) => part.type.startsWith(type));
        const block = (type: string): Statement[] =>
          clauses(type).flatMap((clause) => this.statements(this.parts(clause).at(-1)));
        const handlers = clauses("except").map((clause) => this.handler(clause, at));
        return [
          {
            kind: "try",
            body: this.statements(field("body")),
            handlers,
            otherwise: block("else"),
            last: block("finally"),
          },
        ];
      }
      case "with_statement":
        return this.parts(this.parts(node)[0]).reduceRight(
          (body, item): Statement[] => {
            const { value, target } = this.aliased(item.childForFieldName("value"), at);
            return [{ kind: "with", manager: value, target, body }];
          },
          this.statements(field("body")),
        );
      case "return_statement":
      case "raise_statement": {
        const [value] = this.parts(node);
        return [
          {
            kind: "exit",
            how: node.type === "raise_statement" ? "throw" : "return",
            value: value || node.type === "raise_statement" ? this.expression(value, at) : undefined,
          },
        ];
      }
      case "break_statement":
        return [{ kind: "exit", how: "break" }];
      case "continue_statement":
        return [{ kind: "exit", how: "continue" }];
      case "delete_statement":
        return this.parts(node)
          .flatMap((part) => (part.type === "expression_list" ? this.parts(part) : [part]))
          .map((target) => ({ kind: "delete", at, target: this.expression(target, at) }));
      case "global_statement":
      case "nonlocal_statement":
        return [
          {
            kind: "nonlocal",
            names: this.parts(node).map((part) => this.text(part)),
            inModule: node.type === "global_statement",
          },
        ];
      case "assert_statement":
        return [exitUnless(this.expression(this.parts(node)[0], at), "throw")];
      case "pass_statement":
      case "type_alias_statement":
      case "future_import_statement":
        return [];
      case "ERROR":
        // Whole statements inside it are still worth reading, once what it mentions has been given up.
        return [
          this.broken(node, at),
          ...this.parts(node).flatMap((part) =>
            /_(?:statement|definition)$/.test(part.type) && !part.type.startsWith("return")
              ? this.statement(part, this.span(part))
              : [],
          ),
        ];
      default:
        return [this.expression(node, at)];
    }
  }

  private definition(written: Node): { name: string; value: Expression } {
    const node = written.childForFieldName("definition") ?? written;
    const at = this.span(node);
    const decorators = node === written ? [] : this.parts(written).filter((part) => part.type === "decorator");
    const value = node.type === "class_definition" ? this.class(node, at) : this.function(node, at);
    return {
      name: this.text(node.childForFieldName("name")),
      value: decorated(
        value,
        decorators.map((decorator) => this.expression(this.parts(decorator)[0], at)),
      ),
    };
  }

  private function(node: Node, at: Span): Expression {
    return this.lazyFunction(
      node,
      () => {
        const body = this.statements(node.childForFieldName("body"));
        return { name: this.nameOf(node), doc: docOf(body[0]), parameters: this.parameters(node), body };
      },
      { isAsync: this.file.text.startsWith("async", at.start) },
    );
  }

  private class(node: Node, at: Span): ClassExpression {
    const written = node.childForFieldName("superclasses");
    const { args, keywords } = written ? this.arguments(written, at) : {};
    const bases = args?.items.map(({ value, spread }) => (spread ? opaque(at, [value]) : value)) ?? [];
    return { kind: "class", at, bases, keywords, read: once(() => this.classBody(node)), summary: this.summary(node) };
  }

  private classBody(node: Node): ClassBody {
    const members = this.parts(node.childForFieldName("body")).map((part) => this.nested(() => this.member(part)));
    const doc = members[0]?.place === "body" ? docOf(members[0].statements[0]) : undefined;
    return { name: this.nameOf(node), doc, members };
  }

  private member(node: Node): ClassMember {
    const at = this.span(node);
    if (node.type.endsWith("_definition")) {
      const isMethod = (node.childForFieldName("definition") ?? node).type === "function_definition";
      return { place: "class", at, ...this.definition(node), isMethod };
    }
    const assignment = node.firstNamedChild;
    const left = assignment?.type === "assignment" ? assignment.childForFieldName("left") : undefined;
    if (!assignment || left?.type !== "identifier") return { place: "body", statements: this.statement(node, at) };
    const right = assignment.childForFieldName("right");
    return {
      place: "class",
      name: this.text(left),
      at: this.span(left),
      value: right ? this.expression(right, at) : undefined,
      annotation: this.lazily(assignment.childForFieldName("type")),
    };
  }

  private import(node: Node, at: Span): Statement[] {
    const from = node.childForFieldName("module_name");
    if (node.lastNamedChild?.type === "wildcard_import") return [{ kind: "import-all", at, module: this.text(from) }];
    return node.childrenForFieldName("name").map((one) => {
      const path = this.text(one.childForFieldName("name") ?? one);
      const alias = this.text(one.childForFieldName("alias"));
      const [head = path] = path.split(".");
      const value: Expression = from
        ? { kind: "import", at, module: this.text(from), name: path }
        : { kind: "import", at, module: alias ? path : head };
      return assign({ kind: "name", at, name: alias || head }, value, "function");
    });
  }

  /** `value`, or `value as target`. */
  private aliased(written: Node | null | undefined, at: Span): { value: Expression; target?: Pattern } {
    const node = written?.type === "parenthesized_expression" ? this.parts(written)[0] : written;
    if (node?.type !== "as_pattern") return { value: this.expression(written, at) };
    return {
      value: this.expression(node.firstNamedChild, at),
      target: this.pattern(node.childForFieldName("alias")?.firstNamedChild, at),
    };
  }

  private handler(clause: Node, at: Span): Handler {
    const parts = this.parts(clause);
    const caught = parts.length > 1 ? this.aliased(parts[0], at) : undefined;
    return { catches: caught?.value, target: caught?.target, body: this.statements(parts.at(-1)) };
  }

  /** The test of a pattern that only compares: a literal, a dotted name, or several of them. */
  private comparisonWith(subject: Expression, node: Node | null | undefined, at: Span): Expression | undefined {
    if (!node) return undefined;
    if (node.type === "union_pattern") {
      const tests = node.children
        .filter(({ type }) => type !== "|")
        .map((one) => this.comparisonWith(subject, one, at));
      return tests.every((test) => test !== undefined) ? operation(at, "or", ...tests) : undefined;
    }
    if (["string", "integer", "none", "true", "false"].includes(node.type))
      return operation(at, "==", subject, this.expression(node, at));
    const [first, ...keys] = node.type === "dotted_name" ? this.parts(node) : [];
    if (!first || keys.length === 0) return undefined;
    const value = keys.reduce<Expression>(
      (object, key) => ({ kind: "member", at, object, key: this.key(key) }),
      this.name(first),
    );
    return operation(at, "==", subject, value);
  }

  private match(node: Node, at: Span): readonly Statement[] {
    const subjects = node.childrenForFieldName("subject").map((one) => this.expression(one, at));
    const subject = subjectOf(
      subjects.length === 1 && subjects[0] ? subjects[0] : { kind: "unread", at, parts: subjects },
    );
    const arms = this.parts(node.childForFieldName("body")).map((clause) => {
      const patterns = this.parts(clause).filter(({ type }) => type === "case_pattern");
      const written = clause.childForFieldName("guard");
      const guard = written ? this.expression(this.parts(written)[0], at) : undefined;
      const body = this.statements(clause.childForFieldName("consequence"));
      const only = patterns.length === 1 && patterns[0]?.children.length === 1 ? patterns[0].firstChild : undefined;
      if (only?.type === "_") return { test: guard, body };
      const equals = this.comparisonWith(subject.name, only, at);
      if (equals) return { test: guard ? operation(at, "and", equals, guard) : equals, body };
      // The names that a pattern captures may be any part of the subject.
      const parts = patterns
        .flatMap((pattern) => pattern.descendantsOfType(["identifier"]))
        .filter(isCapture)
        .map((name) => ({ key: opaque(at), target: this.name(name) }));
      const capture = assign({ kind: "parts", at, parts }, subject.name, "function");
      // A pattern may never match, whatever input the subject is.
      const test = opaque(at);
      // They stay bound when the guard then fails.
      return guard
        ? { test: operation(at, "and", test, opaque(at, [capture, guard])), body }
        : { test, body: [capture, ...body] };
    });
    return [subject.binding, ...ifChain(arms)];
  }
}

function isCapture({ parent, previousSibling }: Node): boolean {
  if (parent?.type === "dotted_name") return parent.children.length === 1 && parent.parent?.type !== "class_pattern";
  return previousSibling !== null;
}

function docOf(first: Statement | undefined): Expression | undefined {
  return first?.kind === "template" || (first?.kind === "constant" && first.value.kind === "string")
    ? first
    : undefined;
}
