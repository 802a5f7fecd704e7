/** What other files do to a module's variables, as in `config.BETAS.append(beta)`. The entry need not import them. */
import type { ModuleSource } from "../../evaluate/library";
import type { Expression, Statement } from "../../syntax/program";
import { getOrCompute } from "../../values/memo";
import type { Span } from "../../values/source";
import type { Project } from "../project";
import { reachable } from "./graph";
import { Names } from "./names";
import { type Occurrence, stringOf } from "./outline";
import type { ProjectIndex } from "./project-index";

export interface OutsideChange {
  /** The file that makes it. */
  readonly by: string;
  readonly name: string;
  /** The way from the variable to what is assigned or called. A key that is computed is undefined. */
  readonly keys: readonly { readonly key: string | undefined; readonly isIndex?: boolean }[];
  readonly isCall: boolean;
}

const CHANGING_METHOD =
  "append|extend|insert|remove|pop|popitem|clear|update|setdefault|add|discard|push|unshift|shift|splice|set|delete";
const IS_CHANGING = new RegExp(`^(?:${CHANGING_METHOD})$`);

interface Known {
  readonly revision: number;
  readonly users: readonly string[];
  readonly changes: readonly OutsideChange[];
}

const known = new WeakMap<ProjectIndex, Map<string, Known>>();

/** Undefined where the project may not be read yet. */
export function changesFromOutside(
  project: Project,
  { file, program }: ModuleSource,
): readonly OutsideChange[] | undefined {
  const { path } = file;
  const variables = variablesOf(program, file.language === "python");
  if (variables.length === 0) return [];
  if (!project.mayReadAll(path)) return undefined;
  const { index } = project;
  const byModule = getOrCompute(known, index, () => new Map());
  const earlier = byModule.get(path);
  if (earlier?.revision === index.revision) return earlier.changes;
  const isPassedOn = (one: string): boolean => one === path || index.sketchOf(one).isBarrel;
  const users = [...reachable([path], (one) => (isPassedOn(one) ? index.importersOf(one) : []))];
  if (earlier?.users.length === users.length && !index.hasChangedSince(earlier.revision, users)) return earlier.changes;
  const changes = findChanges(project, path, variables, users.slice(1));
  if (!project.isEdited) byModule.set(path, { revision: index.revision, users, changes });
  return changes;
}

/** The module as if it made these changes itself at its end, or not, with values that nobody knows. */
export function withChanges(module: ModuleSource, changes: readonly OutsideChange[]): ModuleSource {
  if (changes.length === 0) return module;
  const { file, program } = module;
  const at = { file, start: file.text.length, end: file.text.length };
  return { file, program: [...program, ...changes.map((change) => asStatement(change, { ...at }))] };
}

function asStatement({ name, keys, isCall }: OutsideChange, at: Span): Statement {
  const any = (): Expression => ({ kind: "opaque", at, parts: [] });
  const keyOf = (key: string | undefined): Expression =>
    key === undefined ? any() : { kind: "constant", at, value: { kind: "string", at, value: key } };
  const target = keys.reduce<Expression>(
    (object, { key, isIndex }) => ({ kind: "member", at, object, key: keyOf(key), isIndex }),
    { kind: "name", at, name },
  );
  const change: Statement = isCall
    ? { kind: "call", at, callee: target, args: { kind: "list", at, items: [{ value: any() }] } }
    : { kind: "assign", at, target, value: any(), scope: "existing" };
  return { kind: "if", test: any(), yes: [change], no: [] };
}

/** Only some languages let an importer replace a module's functions. */
function variablesOf(program: readonly Statement[], withFunctions: boolean): string[] {
  const kinds = ["list", "object", "constant", ...(withFunctions ? ["function"] : [])];
  return program.flatMap((node) =>
    node.kind === "assign" && node.target.kind === "name" && kinds.includes(node.value.kind) ? [node.target.name] : [],
  );
}

function findChanges(
  project: Project,
  path: string,
  variables: readonly string[],
  users: readonly string[],
): OutsideChange[] {
  if (users.length === 0) return [];
  const name = `(?:${variables.join("|").replaceAll("$", "\\$")})`;
  const key = String.raw`(?:\.\w+|\[[^\]\n]*\])`;
  const assigned = String.raw`\s*[+|]?=[^=]`;
  const mayChange = new RegExp(
    String.raw`\.${name}${assigned}|${name}(?:${key}*\.(?:${CHANGING_METHOD})\(|${key}+${assigned})`,
  );
  const names = new Names(project);
  return users
    .filter((user) => mayChange.test(project.document(user)?.text ?? ""))
    .flatMap((by) =>
      (names.outlineOf(by)?.occurrences ?? []).flatMap((occurrence) => {
        const change = changeThrough(occurrence, []);
        const variable = change && names.variableOf(occurrence);
        return change && variable?.scope.source.path === path ? [{ ...change, by, name: variable.name }] : [];
      }),
    );
}

function changeThrough(
  { node, parent }: Occurrence,
  keys: OutsideChange["keys"],
): Pick<OutsideChange, "keys" | "isCall"> | undefined {
  const outer = parent?.node;
  if (parent && outer?.kind === "member" && outer.object === node)
    return changeThrough(parent, [...keys, { key: stringOf(outer.key), isIndex: outer.isIndex }]);
  if (outer?.kind === "call" && outer.callee === node && IS_CHANGING.test(keys.at(-1)?.key ?? ""))
    return { keys, isCall: true };
  const isTarget = (outer?.kind === "assign" || outer?.kind === "delete") && outer.target === node;
  return isTarget ? { keys, isCall: false } : undefined;
}
