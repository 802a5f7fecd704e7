/** Finds the code that turns a project's own tool objects into Claude's or MCP's, which shows what such an object has. */
import type { OwnFormat } from "../../libraries/recognizer";
import type { Expression, ObjectExpression } from "../../syntax/program";
import { walkProgram } from "../../syntax/walk";
import type { Project } from "../project";
import { Names } from "./names";
import { type Occurrence, stringOf, valueBehind } from "./outline";
import { FileQuestion } from "./questions";

interface Adapter extends OwnFormat {
  /** It gives the tool a name that it works out from the object's own. */
  readonly renames: boolean;
}

export interface OwnFormats {
  /** Undefined where the project may not be read yet. */
  readonly formats: readonly OwnFormat[] | undefined;
  /** The files that the answer rests on. */
  readonly basis: readonly string[];
}

const ADAPTERS = new FileQuestion(
  (project, path) => new Names(project).outlineOf(path)?.occurrences.flatMap(adapterAt) ?? [],
);

export function ownFormatsAround(project: Project, path: string): OwnFormats {
  if (!project.mayReadAll(path)) return { formats: undefined, basis: [] };
  const basis = project.index.possibleAdapters(path);
  const adapters = basis.flatMap((one) => ADAPTERS.answerOf(project, one));
  const renamed = new Set(adapters.flatMap(({ renames, schemaKey }) => (renames ? [schemaKey] : [])));
  return { formats: adapters.filter(({ schemaKey }) => !renamed.has(schemaKey)), basis };
}

function adapterAt({ node, scope }: Occurrence): Adapter[] {
  const adapters = (target: OwnFormat["target"], ...parts: (Expression | undefined)[]): Adapter[] => {
    const [name, description, schema] = parts.map((part) => part && valueBehind(part, scope));
    return name && schema ? adaptersOf(target, name, description, schema) : [];
  };
  if (node.kind === "object") {
    const [name, description] = [fieldOf(node, "name"), fieldOf(node, "description")];
    return [
      ...adapters("claude", name, description, fieldOf(node, "input_schema")),
      ...adapters("mcp", name, description, fieldOf(node, "inputSchema")),
    ];
  }
  if (node.kind !== "call" || node.callee.kind !== "member") return [];
  const [name, second, third] = node.args.items.map(({ value }) => value);
  const method = stringOf(node.callee.key);
  if (method === "tool" && node.args.items.length > 3) return adapters("server", name, second, third);
  return method === "registerTool" && second?.kind === "object"
    ? adapters("server", name, fieldOf(second, "description"), fieldOf(second, "inputSchema"))
    : [];
}

function adaptersOf(
  target: OwnFormat["target"],
  name: Expression,
  description: Expression | undefined,
  schema: Expression,
): Adapter[] {
  const read = membersIn(name).find(({ key }) => key === "name");
  if (!read) return [];
  const ofTool = (part: Expression | undefined): Member[] =>
    membersIn(part).filter(({ owner }) => owner === read.owner);
  const [described] = ofTool(description);
  if (!described) return [];
  return ofTool(schema).map(({ key, node }) => ({
    target,
    descriptionKey: described.key,
    schemaKey: key,
    isSchemaAsIs: node === schema,
    renames: read.node !== name,
  }));
}

interface Member {
  readonly node: Expression;
  readonly owner: string;
  readonly key: string;
}

function membersIn(expression: Expression | undefined): Member[] {
  const members: Member[] = [];
  walkProgram(expression ? [expression] : [], (node) => {
    const member = node.kind === "member" || node.kind === "call" ? memberOf(node) : undefined;
    if (member && member.key !== "get") members.push(member);
    return node.kind !== "function";
  });
  return members;
}

/** `owner.key`, `owner["key"]` or `owner.get("key")`, where the owner is a variable or such a member of one. */
function memberOf(node: Expression): Member | undefined {
  const read = node.kind === "call" ? node.callee : node;
  if (read.kind !== "member") return undefined;
  if (node.kind === "call" && stringOf(read.key) !== "get") return undefined;
  const key = stringOf(node.kind === "call" ? node.args.items[0]?.value : read.key);
  const outer = memberOf(read.object);
  const owner = read.object.kind === "name" ? read.object.name : outer && `${outer.owner}.${outer.key}`;
  return key !== undefined && owner !== undefined ? { node, owner, key } : undefined;
}

function fieldOf({ fields }: ObjectExpression, key: string): Expression | undefined {
  return fields.findLast((field) => stringOf(field.key) === key)?.value;
}
