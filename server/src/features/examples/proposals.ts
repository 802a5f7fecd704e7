/** What may be written inside a tool's `input_examples`, by its own schema. */

import { type SchemaTree, schemasOf } from "../../json-schema/tree";
import type { Tool } from "../../requests/request";
import { get, membersOf } from "../../values/read";
import type { Container, Json, Value } from "../../values/value";
import {
  itemSchemas,
  keywordIn,
  listedValues,
  type Outline,
  outlineOf,
  propertiesOf,
  propertySchemas,
  requiredIn,
  typesIn,
} from "./outline";
import { sampleOf } from "./sample";

/** An object or list of an example, with the schemas that apply to it. It may be written elsewhere, as a constant. */
export interface ExamplePart {
  readonly container: Container;
  readonly tree: SchemaTree;
  readonly outline: Outline;
}

export function exampleParts(tool: Tool): ExamplePart[] {
  const examples = membersOf(get(tool.object, "input_examples")).members;
  const tree = examples.length > 0 ? schemasOf(tool)[0]?.tree : undefined;
  if (!tree) return [];
  const parts: ExamplePart[] = [];
  const pending = new Map<Value, readonly Value[]>(examples.map(({ value }) => [value, [tree.root.object]]));
  for (const [container, schemas] of pending) {
    if (container.kind !== "object" && container.kind !== "list") continue;
    const part = { container, tree, outline: outlineOf(tree, schemas, "all") };
    parts.push(part);
    for (const [key, { value }] of container.kind === "list" ? container.items.entries() : container.fields) {
      if ((value.kind === "object" || value.kind === "list") && !pending.has(value))
        pending.set(value, schemasAt(part, key));
    }
  }
  return parts;
}

/** The required ones first, each with a value to start from. */
export function propertiesFor({ tree, outline }: ExamplePart): { name: string; detail?: string; sample: Json }[] {
  const required = requiredIn(outline);
  return [...propertiesOf(outline)]
    .sort(([one], [other]) => Number(required.has(other)) - Number(required.has(one)))
    .map(([name, schemas]) => ({
      name,
      detail: describe(outlineOf(tree, schemas, "all"), required.has(name)),
      sample: sampleOf(tree, schemas, "minimal"),
    }));
}

/** The values that a property or an item may take, where they can be listed. */
export function valuesFor(part: ExamplePart, key: string | number): Json[] {
  const outline = outlineOf(part.tree, schemasAt(part, key), "all");
  const listed = listedValues(outline);
  return listed.length === 0 && typesIn(outline).includes("boolean") ? [true, false] : listed;
}

function schemasAt({ outline }: ExamplePart, key: string | number): Value[] {
  return typeof key === "number" ? itemSchemas(outline, key) : propertySchemas(outline, key);
}

function describe(outline: Outline, isRequired: boolean): string | undefined {
  const description = keywordIn(outline, "description");
  const facts = [typesIn(outline).join(" or "), isRequired && "required"].filter(Boolean).join(", ");
  return [facts, typeof description === "string" && description].filter(Boolean).join(": ") || undefined;
}
