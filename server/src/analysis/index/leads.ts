/**
 * Which of a module's names may lead to a request or a tool, told without running it. In a large project most imports
 * lead to neither, and each module that runs brings in others.
 */
import { mayHoldInput, RELEVANCE } from "../../libraries/relevance";
import { effectsOf } from "../../syntax/effects";
import type { Import, Statement } from "../../syntax/program";
import { namesBoundBy, walkProgram } from "../../syntax/walk";
import { getOrAdd } from "../../values/memo";

/** Plain data, which outlives the module's text. */
export interface Leads {
  readonly byName: ReadonlyMap<string, Lead>;
  /** The modules whose names it all takes over. */
  readonly wildcards: readonly string[];
}

export interface Lead {
  /** Its own code or data may matter. */
  matters: boolean;
  /** The other names of its module that it is made of, or that its functions use. */
  readonly names: Set<string>;
  readonly imports: Imported[];
}

export type Imported = Pick<Import, "module" | "name">;

interface Mentions extends Lead {
  /** The names that it defines, or may change. */
  readonly owners: string[];
  /** The names in its functions and classes. */
  readonly later: string[];
}

export function leadsOf(program: readonly Statement[]): Leads {
  const parts = program.flatMap(partsOf);
  const statements = parts.map(mentionsOf);
  const byName = new Map<string, Lead>();
  for (const statement of statements) {
    for (const name of statement.owners) {
      const lead = getOrAdd(byName, name, () => ({ matters: false, names: new Set<string>(), imports: [] }));
      lead.matters ||= statement.matters;
      lead.imports.push(...statement.imports);
      for (const other of statement.names) lead.names.add(other);
    }
  }
  // What a function takes from a third module is left out, or everything would lead to everything.
  const isOwn = (name: string): boolean => {
    const lead = byName.get(name);
    return lead !== undefined && (lead.matters || lead.imports.length === 0);
  };
  for (const statement of statements) {
    const used = statement.later.filter(isOwn);
    for (const name of statement.owners) for (const other of used) byName.get(name)?.names.add(other);
  }
  const wildcards = parts.flatMap((one) => (one.kind === "import-all" ? [one.module] : []));
  // A name that is a slice of the text would keep all of it alive.
  return structuredClone({ byName, wildcards });
}

/** A block of imports under one condition binds each name to its own. */
function partsOf(statement: Statement): Statement[] {
  if (statement.kind === "block") return statement.body.flatMap(partsOf);
  if (statement.kind === "if") return [...statement.yes, ...statement.no].flatMap(partsOf);
  if (statement.kind !== "try") return [statement];
  const { body, handlers, otherwise = [], last } = statement;
  return [...body, ...handlers.flatMap((handler) => handler.body), ...otherwise, ...last].flatMap(partsOf);
}

function mentionsOf(statement: Statement): Mentions {
  const matters = mayHoldInput(effectsOf(statement).summary);
  const mentions: Mentions = { matters, names: new Set(), imports: [], owners: [], later: [] };
  walkProgram([statement], (node) => {
    if (node.kind === "name") mentions.names.add(node.name);
    else if (node.kind === "export") mentions.owners.push(node.name);
    else if (node.kind === "assign") mentions.owners.push(...namesBoundBy(node.target));
    else if (node.kind === "import" && RELEVANCE.ofModule(node.module)) mentions.matters = true;
    else if (node.kind === "import") mentions.imports.push({ module: node.module, name: node.name });
    else if (node.kind === "function" || node.kind === "class") {
      mentions.matters ||= RELEVANCE.ofSummary(node.summary());
      mentions.later.push(...node.summary().names);
      if (node.kind === "class")
        walkProgram(node.bases, (base) => void (base.kind === "name" && mentions.names.add(base.name)));
      return false;
    }
    return true;
  });
  const isDefinition =
    statement.kind === "export" || (statement.kind === "assign" && statement.target.kind !== "member");
  if (!isDefinition) mentions.owners.push(...mentions.names);
  return mentions;
}
