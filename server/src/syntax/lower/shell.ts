import type { Region, Span } from "../../values/source";
import type { Expression, ListExpression, Statement } from "../program";
import { decode, type Escapes } from "../strings";
import type { Vocabulary } from "../summary";
import type { Node } from "../tree";
import { assign, builtin, callOf, constant, ifChain, Lowering, opaque, operation, subjectOf, word } from "./common";

interface Quoting {
  readonly escapes?: Escapes;
  encode: Region["encode"];
}

function backslashBefore(pattern: RegExp): Escapes {
  return { pattern, decode: (sequence) => (sequence.endsWith("\n") ? "" : sequence.slice(1)) };
}

const BARE: Quoting = {
  escapes: backslashBefore(/\\(?:\r\n|[\s\S])/g),
  encode: (text) => text.replace(/[^\w@%+=:,./-]/g, "\\$&"),
};
const SINGLE_QUOTED: Quoting = { encode: (text) => text.replaceAll("'", "'\\''") };
const DOUBLE_QUOTED: Quoting = {
  escapes: backslashBefore(/\\(?:\r\n|["$`\\\n])/g),
  encode: (text) => text.replace(/["$`\\]/g, "\\$&"),
};
const HERE_DOCUMENT: Quoting = {
  escapes: backslashBefore(/\\(?:\r\n|[$`\\\n])/g),
  encode: (text) => text.replace(/[$`\\]/g, "\\$&"),
};
const LITERAL_HERE_DOCUMENT: Quoting = { encode: (text) => text };

const VOCABULARY: Vocabulary = {
  variable_name: "name",
  command_name: "command",
  word: "text",
  raw_string: "text",
  string_content: "text",
};

const RUNS_COMMAND = /^(?:timeout|time|sudo|env|command|exec|nohup)$/;
const EXPANSIONS = /^(?:simple_expansion|expansion|command_substitution|arithmetic_expansion)$/;

/** Shell scripts. A command is a call whose arguments are its words, with its input as the keyword `stdin`. */
export class ShellLowering extends Lowering {
  protected readonly vocabulary = VOCABULARY;

  program(root: Node): Statement[] {
    return this.statements(this.parts(root));
  }

  protected lower(node: Node, at: Span): Expression {
    switch (node.type) {
      case "word":
      case "number":
        return this.literal(at, BARE);
      case "raw_string":
        return this.literal({ ...at, start: at.start + 1, end: at.end - 1 }, SINGLE_QUOTED);
      case "string":
        return this.expanded(node, { ...at, start: at.start + 1, end: at.end - 1 }, DOUBLE_QUOTED);
      case "concatenation":
        return { kind: "template", at, parts: this.expressions(node, at) };
      case "simple_expansion":
      case "expansion":
        return this.variable(node, at);
      case "array":
        return this.words(this.parts(node), at);
      case "command_substitution": {
        const commands = this.parts(node).map((part) => this.command(part));
        return commands.length === 1 && commands[0] ? commands[0] : opaque(at, commands);
      }
      default:
        return opaque(at);
    }
  }

  private statements(nodes: readonly Node[]): Statement[] {
    return nodes.flatMap((node) => this.nested(() => this.statement(node, this.span(node))));
  }

  private statement(node: Node, at: Span): readonly Statement[] {
    switch (node.type) {
      case "variable_assignment":
        return [this.assignment(node, "existing")];
      case "declaration_command":
      case "variable_assignments":
        return this.parts(node).flatMap((part) =>
          part.type === "variable_assignment"
            ? [this.assignment(part, node.firstChild?.type === "local" ? "function" : "existing")]
            : [],
        );
      case "function_definition": {
        // `shift` renumbers the arguments.
        const count = this.summary(node)().names.has("command shift") ? 0 : 9;
        const body = this.lazyFunction(node, () => ({
          parameters: Array.from({ length: count }, (_, index) => ({
            target: { kind: "name", at, name: `${index + 1}` },
          })),
          body: this.statements(this.parts(node.childForFieldName("body"))),
        }));
        return [
          assign({ kind: "name", at, name: `command ${this.text(node.childForFieldName("name"))}` }, body, "existing"),
        ];
      }
      case "if_statement":
        return this.if(node, at);
      case "case_statement": {
        const subject = subjectOf(this.expression(node.childForFieldName("value"), at));
        const arms = this.parts(node)
          .filter((part) => part.type === "case_item")
          .map((item) => {
            const patterns = item.childrenForFieldName("value");
            const text = patterns.map((pattern) => this.text(pattern)).join("|");
            const test = /^[\w.-]+$/.test(text)
              ? operation(at, "==", subject.name, word(text, at))
              : opaque(at, [subject.name]);
            return {
              test: text === "*" ? undefined : test,
              body: this.statements(this.parts(item).slice(patterns.length)),
            };
          });
        return [subject.binding, ...ifChain(arms)];
      }
      case "for_statement": {
        const each = {
          target: { kind: "name", at, name: this.text(node.childForFieldName("variable")) },
          iterable: this.words(node.childrenForFieldName("value"), at),
          scope: "existing",
        } as const;
        return [{ kind: "loop", at, each, body: this.statements(this.parts(node.childForFieldName("body"))) }];
      }
      case "while_statement":
      case "c_style_for_statement":
        return [{ kind: "loop", at, test: outcomeOf([], at), body: this.statements(this.parts(node)) }];
      case "list": {
        const [first, ...rest] = this.parts(node);
        const test = this.test(first, at);
        return [
          ...this.statements(first ? [first] : []),
          {
            kind: "if",
            test: node.children[1]?.type === "||" ? { kind: "not", at, operand: test } : test,
            yes: this.statements(rest),
            no: [],
          },
        ];
      }
      case "command":
      case "pipeline":
      case "redirected_statement":
        return this.commandStatement(node);
      case "do_group":
      case "compound_statement":
      case "subshell":
      case "negated_command":
      case "ERROR":
        return this.statements(this.parts(node));
      default:
        return [];
    }
  }

  private commandStatement(node: Node): readonly Statement[] {
    const body = node.type === "redirected_statement" ? node.childForFieldName("body") : node;
    if (body && body.type !== "command" && body.type !== "pipeline") return this.statements([body]);
    const name = this.text(body?.childForFieldName("name"));
    if (name === "exit" || name === "return") return [{ kind: "exit", how: name === "exit" ? "throw" : "return" }];
    if (name === "source" || name === ".") return [{ kind: "import-all", at: this.span(node), module: "" }];
    return [this.command(node)];
  }

  private assignment(node: Node, scope: "existing" | "function"): Expression {
    const at = this.span(node);
    const target = node.childForFieldName("name");
    const name = this.text(target?.childForFieldName("name") ?? target);
    const written = node.childForFieldName("value");
    const value = target?.type === "subscript" ? opaque(at) : written ? this.expression(written, at) : word("", at);
    return assign({ kind: "name", at, name }, value, scope, node.children[1]?.type === "+=" ? "+" : undefined);
  }

  private if(node: Node, at: Span): readonly Statement[] {
    const clauses = [node, ...this.parts(node).filter((part) => part.type.endsWith("_clause"))];
    const arms = clauses.map((clause) => {
      const divider = clause.children.find((child) => child.type === "then")?.startIndex ?? 0;
      const parts = this.parts(clause).filter((part) => !part.type.endsWith("_clause"));
      const conditions = parts.filter((part) => part.startIndex < divider);
      const commands = conditions.filter((part) => part.type !== "test_command").map((part) => this.command(part));
      const test = divider ? outcomeOf([...commands, this.test(conditions[0], at)], at) : undefined;
      return {
        test: conditions.length === 1 && commands.length === 0 ? this.test(conditions[0], at) : test,
        body: this.statements(parts.slice(conditions.length)),
      };
    });
    return ifChain(arms);
  }

  /** All that matters of a test is what it depends on. */
  private test(node: Node | undefined, at: Span): Expression {
    const text = this.text(node);
    const names = [...text.matchAll(/\$\{?(\w+)/g)].map(
      (match): Expression => ({ kind: "name", at, name: match[1] ?? "" }),
    );
    return names.length > 0 ? opaque(at, [...names, word(text, at)]) : outcomeOf([], at);
  }

  /** Its value is what it prints, where that is plain. */
  private command(node: Node, piped?: Expression): Expression {
    const at = this.span(node);
    if (node.type === "pipeline")
      return (
        this.parts(node).reduce<Expression | undefined>((input, part) => this.command(part, input), piped) ?? opaque(at)
      );
    const command = node.type === "redirected_statement" ? node.childForFieldName("body") : node;
    const heredoc = node.childrenForFieldName("redirect").find((redirect) => redirect.type === "heredoc_redirect");
    const stdin = heredoc ? this.hereDocument(heredoc) : (this.hereString(node) ?? piped);
    if (command?.type === "pipeline") return this.command(command, stdin);
    if (command?.type === "negated_command" && command.firstNamedChild)
      return this.command(command.firstNamedChild, stdin);
    if (command?.type !== "command") return opaque(at);

    const written = [...command.childrenForFieldName("argument"), ...(heredoc?.childrenForFieldName("argument") ?? [])];
    const result = this.invoke(command, written, stdin ?? this.hereString(command), at);
    const onward = heredoc?.namedChildren.find((part) => part.type === "pipeline");
    return onward ? this.command(onward, result) : result;
  }

  private hereString(command: Node): Expression | undefined {
    const redirect = command.childrenForFieldName("redirect").find((one) => one.type === "herestring_redirect");
    return redirect && this.expression(redirect.lastNamedChild, this.span(command));
  }

  private invoke(command: Node, given: readonly Node[], stdin: Expression | undefined, at: Span): Expression {
    const first = command.childForFieldName("name");
    const isPrefixed = RUNS_COMMAND.test(this.text(first));
    const start = isPrefixed ? given.findIndex((one) => /^[a-z/][^=]*$/.test(this.text(one))) : -1;
    const nameNode = given[start] ?? first;
    const written = given.slice(start + 1);
    const name = this.text(nameNode).replace(/^.*\//, "");
    const args = this.words(written, nameNode ? { ...at, start: nameNode.endIndex } : at);
    const [only, ...others] = args.items;
    if (name === "cat" && !only && stdin) return stdin;
    if (name === "echo" && only && others.length === 0) return only.value;
    if (name === "printf" && /^["']%s(?:\\n)?["']$/.test(this.text(written[0])) && others[0] && !others[1])
      return others[0].value;
    if (name === "read" || name === "unset" || (name === "printf" && this.text(written[0]) === "-v")) {
      const names = written.map((one) => this.text(one)).filter((one) => /^\w+$/.test(one));
      const isWhole = names.length === 1 && written.some((one) => /^-\w*d/.test(this.text(one)));
      return opaque(
        at,
        names.map((one) =>
          assign({ kind: "name", at, name: one }, isWhole && stdin ? stdin : outcomeOf([], at), "existing"),
        ),
      );
    }
    const keywords = stdin && ({ kind: "object", at, fields: [{ key: word("stdin", at), value: stdin }] } as const);
    return { kind: "call", at, callee: { kind: "name", at, name: `command ${name}` }, args, keywords };
  }

  private words(nodes: readonly Node[], at: Span): ListExpression {
    const layout = { at, style: "words", entries: nodes.map((node) => this.span(node)) } as const;
    const items = nodes.map((node, index) => {
      const place = layout.entries[index] ?? at;
      const array = /^"?\$\{(\w+)\[@\]\}"?$/.exec(this.text(node))?.[1];
      if (array) return { value: { kind: "name", at: place, name: array } as const, spread: true };
      return { value: this.expression(node, at), entry: { layout, at: place, valueAt: place } };
    });
    return { kind: "list", at, items, layout };
  }

  private hereDocument(redirect: Node): Expression {
    const body = redirect.namedChildren.find((part) => part.type === "heredoc_body");
    if (!body) return opaque(this.span(redirect));
    const isQuoted = /["'\\]/.test(this.text(redirect.namedChildren.find((part) => part.type === "heredoc_start")));
    return isQuoted
      ? this.literal(this.span(body), LITERAL_HERE_DOCUMENT)
      : this.expanded(body, this.span(body), HERE_DOCUMENT);
  }

  private literal(content: Span, { escapes, encode }: Quoting, region: Region = { encode }): Expression {
    return constant({ kind: "string", at: content, ...decode(content, escapes, region) });
  }

  private expanded(node: Node, content: Span, quoting: Quoting): Expression {
    const region = { encode: quoting.encode };
    const parts: Expression[] = [];
    let { start } = content;
    for (const hole of node.namedChildren.filter((part) => EXPANSIONS.test(part.type))) {
      // The grammar counts the space before an expansion as part of it.
      const end = hole.startIndex + this.text(hole).search(/\S/);
      if (end > start) parts.push(this.literal({ ...content, start, end }, quoting, region));
      parts.push(this.expression(hole, content));
      start = hole.endIndex;
    }
    if (content.end > start || parts.length === 0) parts.push(this.literal({ ...content, start }, quoting, region));
    return { kind: "template", at: content, parts };
  }

  private variable(node: Node, at: Span): Expression {
    const [, name, operator] = /^\s*\$\{?(\w+)(\}?$|:?[-=?])/.exec(this.text(node)) ?? [];
    if (!name) return opaque(at);
    const variable: Expression = { kind: "name", at, name };
    if (!operator || !/[-=]/.test(operator)) return variable;
    // The grammar takes the start of `claude-haiku` for a variable.
    const fallback = this.parts(node)
      .slice(1)
      .map((part) =>
        /^[\w.-]+$/.test(this.text(part)) ? this.literal(this.span(part), BARE) : this.expression(part, at),
      );
    const value = operation(at, "or", variable, { kind: "template", at, parts: fallback });
    return operator.endsWith("=") ? assign(variable, value, "existing") : value;
  }
}

/** What depends on the world outside the script. */
function outcomeOf(parts: readonly Expression[], at: Span): Expression {
  return callOf(builtin("outcome", at), parts, at);
}
