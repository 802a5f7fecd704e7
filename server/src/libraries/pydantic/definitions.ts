/** The `$defs` of one schema, gathered while it is written. */
import { derivedAt } from "../../values/derivation";
import { get, textOf, walk } from "../../values/read";
import { type Span, spanKey } from "../../values/source";
import { type Field, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import type { EnumClass, RecordClass } from "./classes";
import { DEFINITIONS, schemaAt, withKeywords } from "./keywords";

const MAX_DEFINITIONS = 200;

interface Definition {
  readonly owner: RecordClass | EnumClass;
  /** Unknown while it is being written. */
  schema: Value;
  uses: number;
}

export class Definitions {
  private readonly byName = new Map<string, Definition>();
  private hasUnknownParts = false;
  private hasNamesakes = false;

  /** The schema of a part that we cannot tell, and that may bring definitions of its own. */
  unknownPart(at: Span): Value {
    this.hasUnknownParts = true;
    return unknown(at);
  }

  /** `write` gives the class's own schema, the first time. */
  reference(owner: RecordClass | EnumClass, at: Span, write: () => Value): Value {
    const name = owner.self.name.value;
    let definition = this.byName.get(name);
    if (!definition) {
      if (this.byName.size >= MAX_DEFINITIONS) return this.unknownPart(at);
      definition = { owner, schema: unknown(at), uses: 0 };
      this.byName.set(name, definition);
      definition.schema = write();
    }
    // Pydantic then names both after their modules.
    this.hasNamesakes ||= spanKey(definition.owner.self.at) !== spanKey(owner.self.at);
    definition.uses++;
    const place = derivedAt(at, { says: `Pydantic writes a reference to ${code(name)} here.` });
    return schemaAt(place, { $ref: DEFINITIONS + name });
  }

  /** The whole schema around `root`. A definition that only the root refers to takes its place. */
  around(root: Value): Value {
    if (root.kind !== "object" || this.hasNamesakes) return unknown(root.at);
    const name = root.fields.size === 1 ? referredName(root) : undefined;
    const definition = this.byName.get(name ?? "");
    if (name === undefined || !definition) return this.withDefinitions(root);
    if (definition.uses === 1) return this.around(definition.schema);
    if (!this.reachedFrom(definition.schema).has(name)) return unknown(root.at);
    const says = `${code(name)} refers to itself, so Pydantic makes the top level a bare \`$ref\`.`;
    return {
      ...this.withDefinitions(root),
      at: derivedAt(root.at, { says, advice: "Make it a field of another model." }),
    };
  }

  private withDefinitions(root: ObjectValue): ObjectValue {
    const { at } = root;
    const fields = new Map<string, Field>();
    for (const [name, schema] of this.reachedFrom(root)) fields.set(name, { keyAt: schema.at, value: schema });
    const open = this.hasUnknownParts || [...fields.values()].some(({ value }) => value.kind === "unknown");
    if (fields.size === 0) return withKeywords(root, { $defs: open ? unknown(at) : undefined });
    return withKeywords(root, { $defs: { kind: "object", at, fields, open } });
  }

  private reachedFrom(start: Value): Map<string, Value> {
    // A model's settings reach the plain classes inside it, and each of those is written once for all its uses.
    const isConfigured =
      this.hasUnknownParts ||
      [...this.byName.values()].some(({ owner }) => owner.kind === "model" && owner.config.size > 0);
    const reached = new Map<string, Value>();
    const pending = [start];
    for (const schema of pending) {
      walk(schema, (part) => {
        const name = part.kind === "object" ? referredName(part) : undefined;
        const definition = this.byName.get(name ?? "");
        if (name === undefined || !definition || reached.has(name)) return true;
        const isPlain = definition.owner.kind === "dataclass" || definition.owner.kind === "typed-dict";
        const known = isPlain && isConfigured ? unknown(definition.schema.at) : definition.schema;
        reached.set(name, known);
        pending.push(known);
        return true;
      });
    }
    return reached;
  }
}

function referredName(schema: ObjectValue): string | undefined {
  return textOf(get(schema, "$ref"))?.slice(DEFINITIONS.length);
}
