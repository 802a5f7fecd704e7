/** What one statement mentions and may do, without running it. The functions in it are only listed. */
import { getOrCompute } from "../values/memo";
import { once } from "./lower/common";
import type { Assignment, Exit, FunctionExpression, Pattern, Statement } from "./program";
import type { Summary } from "./summary";
import { type Access, usesIn } from "./uses";
import { childrenOf, namesBoundBy, type ProgramNode } from "./walk";

export interface Effects {
  readonly summary: Summary;
  accesses(): ReadonlyMap<string, readonly Access[]>;
  /** The names that it may bind for the code after it. */
  readonly binds: ReadonlyMap<string, Assignment["scope"]>;
  readonly functions: readonly FunctionExpression[];
  /** The ways in which it may keep the next statement from running. */
  readonly exits: ReadonlySet<Exit>;
  /** It declares a class, an import or a label, or does something else that this does not describe. */
  readonly isIncomplete: boolean;
}

const byStatement = new WeakMap<Statement, Effects>();

export function effectsOf(statement: Statement): Effects {
  return getOrCompute(byStatement, statement, () => gather(statement));
}

function gather(statement: Statement): Effects {
  const [names, keys, methods] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const binds = new Map<string, Assignment["scope"]>();
  const functions: FunctionExpression[] = [];
  const exits = new Set<Exit>();
  let size = 0;
  let isIncomplete = false;

  function noteBound(target: Pattern | undefined, scope: Assignment["scope"]): void {
    if (target && scope !== "const" && scope !== "block")
      for (const name of namesBoundBy(target)) binds.set(name, scope);
  }

  /** `absorbed` are the exits that end something inside the statement. */
  function visit(node: ProgramNode, absorbed: readonly Exit[]): void {
    let inner = absorbed;
    size++;
    switch (node.kind) {
      case "name":
        names.add(node.name);
        return;
      case "constant":
        if (node.value.kind === "string") keys.add(node.value.value);
        return;
      case "function":
        functions.push(node);
        return;
      case "class":
      case "import":
      case "import-all":
      case "nonlocal":
      case "export":
        isIncomplete = true;
        return;
      case "call": {
        const key = node.callee.kind === "member" ? node.callee.key : undefined;
        if (key?.kind === "constant" && key.value.kind === "string") methods.add(key.value.value);
        break;
      }
      case "assign":
        noteBound(node.target, node.scope);
        break;
      case "delete":
      case "with":
        noteBound(node.target, "function");
        break;
      case "unread":
        for (const part of node.rebinds ? node.parts : []) noteBound(part, "existing");
        break;
      case "loop":
        if (node.each) noteBound(node.each.target, node.each.scope);
        // Its `else` is outside of it.
        if (!node.otherwise?.length) inner = ["break", "continue"];
        break;
      case "block":
        if (node.breakable) inner = [...absorbed, "break"];
        break;
      case "exit":
        isIncomplete ||= node.label !== undefined;
        if (!absorbed.includes(node.how)) exits.add(node.how);
        break;
    }
    for (const child of childrenOf(node)) if (child) visit(child, inner);
  }

  visit(statement, []);
  return {
    summary: { names, keys, methods, texts: [...keys], size, ownSize: size, yields: false, imports: false },
    accesses: once(() => usesIn([statement], { isShallow: true }).accesses),
    binds,
    functions,
    exits,
    isIncomplete,
  };
}
