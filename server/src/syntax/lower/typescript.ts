import type { Span } from "../../values/source";
import { absent } from "../../values/value";
import {
  type Assignment,
  type ClassMember,
  COMPUTED_MEMBER,
  type Expression,
  type Handler,
  type Loop,
  type Pattern,
  type Statement,
} from "../program";
import type { Node } from "../tree";
import {
  assign,
  builtin,
  callOf,
  constant,
  decorated,
  exitUnless,
  ifChain,
  indexKey,
  MAX_CHAINED_ARMS,
  once,
  opaque,
  operation,
  subjectOf,
} from "./common";
import { TypeScriptExpressions } from "./typescript-expressions";

const LOOPS: ReadonlySet<string> = new Set(["for_in_statement", "do_statement", "for_statement", "while_statement"]);

export class TypeScriptLowering extends TypeScriptExpressions {
  private readonly hoisted = new WeakSet<Statement>();

  program(root: Node): Statement[] {
    return this.statements(root);
  }

  protected statements(block: Node | null): Statement[] {
    const statements = this.parts(block).flatMap((node) => this.statement(node));
    // Function declarations and imports hold from the start of their block.
    const isHoisted = (one: Statement): boolean => this.hoisted.has(one);
    return [...statements.filter(isHoisted), ...statements.filter((one) => !isHoisted(one))];
  }

  private statement(node: Node | null | undefined): readonly Statement[] {
    if (!node) return [];
    return this.nested(() => this.lowerStatement(node, this.span(node)));
  }

  private hoist(statement: Statement): Statement {
    this.hoisted.add(statement);
    return statement;
  }

  private lowerStatement(node: Node, at: Span): readonly Statement[] {
    const field = (name: string): Node | null => node.childForFieldName(name);
    switch (node.type) {
      case "interface_declaration":
      case "type_alias_declaration":
      case "ambient_declaration":
      case "function_signature":
      case "empty_statement":
      case "hash_bang_line":
        return [];
      case "expression_statement":
        return this.expressions(node, at);
      case "lexical_declaration":
      case "variable_declaration":
        return this.declaration(node, at);
      case "function_declaration":
      case "generator_function_declaration":
        return [this.hoist(assign(this.pattern(field("name"), at), this.function(node), "block"))];
      case "class_declaration":
      case "abstract_class_declaration":
        return [assign({ kind: "name", at, name: this.text(field("name")) }, this.class(node), "block")];
      case "enum_declaration":
        return [assign(this.pattern(field("name"), at), this.enum(node, at), "const")];
      case "import_statement":
        return this.import(node, at).map((one) => this.hoist(one));
      case "export_statement":
        return this.export(node, at);
      case "statement_block":
        return [{ kind: "block", body: this.statements(node) }];
      case "if_statement":
        return [
          {
            kind: "if",
            test: this.expression(field("condition"), at),
            yes: this.statement(field("consequence")),
            no: this.statement(this.parts(field("alternative"))[0]),
          },
        ];
      case "switch_statement":
        return [this.switch(node, at)];
      case "for_in_statement":
      case "do_statement":
      case "for_statement":
      case "while_statement":
        return [this.loop(node, at)];
      case "try_statement": {
        const clause = field("handler");
        const target = clause?.childForFieldName("parameter");
        const handlers: Handler[] = clause
          ? [
              {
                target: target ? this.pattern(target, at) : undefined,
                body: this.statement(clause.childForFieldName("body")),
              },
            ]
          : [];
        return [
          {
            kind: "try",
            body: this.statement(field("body")),
            handlers,
            last: this.statement(field("finalizer")?.childForFieldName("body")),
          },
        ];
      }
      case "return_statement":
      case "throw_statement": {
        const [value] = this.parts(node);
        return [
          {
            kind: "exit",
            how: node.type === "throw_statement" ? "throw" : "return",
            value: value && this.expression(value, at),
          },
        ];
      }
      case "break_statement":
      case "continue_statement":
        return [
          {
            kind: "exit",
            how: node.type === "break_statement" ? "break" : "continue",
            label: this.text(field("label")) || undefined,
          },
        ];
      case "labeled_statement": {
        const label = this.text(field("label"));
        const body = field("body");
        return [
          {
            kind: "block",
            label,
            body: body && LOOPS.has(body.type) ? [this.loop(body, at, label)] : this.statement(body),
          },
        ];
      }
      case "with_statement":
        return [this.broken(node, at)];
      case "ERROR":
        // Whole statements inside it are still worth reading, once what it mentions has been given up.
        return [
          this.broken(node, at),
          ...this.parts(node).flatMap((part) =>
            /_(?:statement|declaration)$/.test(part.type) && !part.type.startsWith("return")
              ? this.statement(part)
              : [],
          ),
        ];
      default:
        return [this.expression(node, at)];
    }
  }

  private loop(node: Node, at: Span, label?: string): Statement {
    const field = (name: string): Node | null => node.childForFieldName(name);
    const loop: Loop = { kind: "loop", at, label, body: this.statement(field("body")) };
    if (node.type === "for_in_statement") {
      const source = this.expression(field("right"), at);
      const iterable = field("operator")?.type === "in" ? callOf(builtin("Object.keys", at), [source], at) : source;
      const scope = field("kind")?.type === "var" ? "function" : field("kind") ? "block" : "existing";
      return { ...loop, each: { target: this.pattern(field("left"), at), iterable, scope } };
    }
    const [test, step] = [field("condition"), field("increment")].map((part) =>
      part?.isNamed && part.type !== "empty_statement" ? this.expression(part, at) : undefined,
    );
    if (node.type === "do_statement") return { ...loop, step: test && [exitUnless(test, "break")] };
    return {
      kind: "block",
      isPerRound: true,
      body: [...this.statement(field("initializer")), { ...loop, test, step: step && [step] }],
    };
  }

  protected class(node: Node): Expression {
    const at = this.span(node);
    const parts = this.parts(node);
    const heritage = parts.find(({ type }) => type === "class_heritage");
    const base = heritage?.namedChildren.find(({ type }) => type === "extends_clause")?.childForFieldName("value");
    const read = once(() => ({ name: this.nameOf(node), members: this.members(node, at) }));
    const bases = base ? [this.expression(base, at)] : [];
    const outer = node.parent?.type === "export_statement" ? node.parent.childrenForFieldName("decorator") : [];
    return this.decorate({ kind: "class", at, bases, read, summary: this.summary(node) }, [...outer, ...parts]);
  }

  /** What a decorator is given depends on the compiler's settings, so it may do anything with what it decorates. */
  private decorate(value: Expression, nodes: readonly Node[]): Expression {
    const { at } = value;
    const decorators = nodes
      .filter(({ type }) => type === "decorator")
      .map((one) => callOf(builtin("decorator", at), this.expressions(one, at), at));
    return decorated(value, decorators);
  }

  private members(node: Node, at: Span): ClassMember[] {
    let decorators: Node[] = [];
    return this.parts(node.childForFieldName("body")).flatMap((member): ClassMember[] => {
      if (member.type === "decorator") decorators.push(member);
      if (member.type === "class_static_block")
        return [{ place: "body", statements: this.statement(member.childForFieldName("body")) }];
      const isMethod = member.type === "method_definition";
      if (!isMethod && member.type !== "public_field_definition") return [];
      const modifiers = this.modifiers(member);
      const key = this.propertyKey(member.childForFieldName("name"), at);
      const name = key.kind === "constant" && key.value.kind === "string" ? key.value.value : COMPUTED_MEMBER;
      const written = member.childForFieldName("value");
      const own = isMethod ? this.function(member) : written ? this.expression(written, at) : undefined;
      const all = [...decorators, ...(modifiers.includes("decorator") ? this.parts(member) : [])];
      decorators = [];
      const place = modifiers.includes("static") ? "class" : isMethod ? "prototype" : "instance";
      const value = all.length > 0 ? this.decorate(own ?? opaque(key.at), all) : own;
      return [{ place, name, at: key.at, value, annotation: this.annotation(member), isMethod }];
    });
  }

  private declaration(node: Node, at: Span): Statement[] {
    const keyword = node.firstChild?.type;
    const scope: Assignment["scope"] = keyword === "var" ? "function" : keyword === "const" ? "const" : "block";
    return this.parts(node).map((declarator) => {
      if (declarator.type !== "variable_declarator") return this.broken(declarator, at);
      const target = this.pattern(declarator.childForFieldName("name"), at);
      if (scope === "function") this.variables.push(target);
      const value = declarator.childForFieldName("value");
      const assignment = assign(target, value ? this.expression(value, at) : constant(absent(target.at)), scope);
      // `var name;` leaves an earlier value alone.
      return {
        ...assignment,
        annotation: this.annotation(declarator),
        operator: scope === "function" && !value ? "??" : undefined,
      };
    });
  }

  private enum(node: Node, at: Span): Expression {
    const members = this.parts(node.childForFieldName("body"));
    const isCounted = members.every((member) => member.type !== "enum_assignment");
    const fields = members.map((member, index) => {
      const value = isCounted ? indexKey(index, at) : this.expression(member.childForFieldName("value"), at);
      // A computed member names the others without their enum.
      return {
        key: this.key(member.childForFieldName("name") ?? member),
        value: value.kind === "constant" || value.kind === "member" ? value : opaque(value.at),
      };
    });
    // Each number is a key too, which leads back to its name.
    const isText = fields.every(({ value }) => value.kind === "constant" && value.value.kind === "string");
    return { kind: "object", at, fields: isText ? fields : [{ value: opaque(at) }, ...fields] };
  }

  private import(node: Node, at: Span): Statement[] {
    const clause = node.namedChildren.find((part) => part.type.endsWith("_clause"));
    const module = this.text(node.childForFieldName("source") ?? clause?.childForFieldName("source")).slice(1, -1);
    const bind = (local: Node | null, name?: string): Statement =>
      assign(this.pattern(local, at), { kind: "import", at, module, name }, "block");
    if (!clause) return [{ kind: "import", at, module }];
    if (clause.type === "import_require_clause") return [bind(clause.firstNamedChild)];
    return this.parts(clause).flatMap((part) => {
      if (part.type === "identifier") return [bind(part, "default")];
      if (part.type === "namespace_import") return [bind(part.firstNamedChild)];
      return this.parts(part).map((one) =>
        bind(one.childForFieldName("alias") ?? one.childForFieldName("name"), this.text(one.childForFieldName("name"))),
      );
    });
  }

  /** A declared name needs no export of its own: a module's names are looked up in its scope. */
  private export(node: Node, at: Span): readonly Statement[] {
    const declaration = node.childForFieldName("declaration");
    const value = node.childForFieldName("value");
    const own: Pattern = { kind: "name", at, name: "default" };
    if (value) return [assign(own, this.expression(value, at), "const")];
    if (declaration) {
      const name =
        /^export\s+default\b/.test(this.file.text.slice(at.start, declaration.startIndex)) &&
        declaration.childForFieldName("name");
      return [
        ...this.statement(declaration),
        ...(name ? [{ kind: "export", name: "default", value: { ...own, name: this.text(name) } } as const] : []),
      ];
    }
    const source = node.childForFieldName("source");
    const module = this.text(source).slice(1, -1);
    const clause = node.namedChildren.find((part) => part.type === "export_clause" || part.type === "namespace_export");
    if (!clause) return source ? [{ kind: "import-all", at, module }] : [];
    if (clause.type === "namespace_export")
      return [{ kind: "export", name: this.text(clause.lastNamedChild), value: { kind: "import", at, module } }];
    return this.parts(clause).map((specifier) => {
      const name = this.text(specifier.childForFieldName("name"));
      const alias = this.text(specifier.childForFieldName("alias")) || name;
      return {
        kind: "export",
        name: alias,
        value: source ? { kind: "import", at, module, name } : { kind: "name", at, name },
      };
    });
  }

  private switch(node: Node, at: Span): Statement {
    const subject = subjectOf(this.expression(node.childForFieldName("value"), at));
    const arms: { test?: Expression; body: readonly Statement[] }[] = [];
    let following: readonly Statement[] = [];
    for (const clause of this.parts(node.childForFieldName("body")).reverse()) {
      const own = clause
        .childrenForFieldName("body")
        .flatMap((part) => (part.type === "comment" ? [] : this.statement(part)));
      // A clause that does not leave falls through to the next.
      following = leaves(own) ? own : [...own, ...following.slice(0, MAX_CHAINED_ARMS)];
      const value = clause.childForFieldName("value");
      arms.unshift({
        test: value ? operation(at, "same", subject.name, this.expression(value, at)) : undefined,
        body: following,
      });
    }
    const ordered = [...arms.filter((arm) => arm.test), ...arms.filter((arm) => !arm.test)];
    return { kind: "block", breakable: true, body: [subject.binding, ...ifChain(ordered)] };
  }
}

function leaves(statements: readonly Statement[]): boolean {
  const last = statements.at(-1);
  return last?.kind === "exit" || (last?.kind === "block" && !last.breakable && !last.label && leaves(last.body));
}
