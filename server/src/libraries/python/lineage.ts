/** A class with the classes that it inherits from. */
import type { ClassView, Reflection } from "../../evaluate/reflection";
import type { Value } from "../../values/value";
import { importedName } from "./names";

/** Bases that bring no field and no behaviour. */
const INERT_BASES: ReadonlySet<string> = new Set(["abc.ABC", "builtins.object"]);

const MAX_CLASSES = 24;

export interface Lineage {
  readonly self: ClassView;
  /** The class and its bases in sight. Each overrides those before it. */
  readonly classes: readonly ClassView[];
  /** The names of its imported bases, with undefined for one that has none. */
  readonly roots: readonly (string | undefined)[];
}

export type ClassField = ClassView["fields"][number];

export function lineageOf(self: ClassView, reflect: Reflection): Lineage {
  const classes: ClassView[] = [];
  const roots = new Set<string | undefined>();
  const entered = new Set<Value>();
  function visit(one: ClassView): void {
    for (const base of one.bases.toReversed()) {
      if (entered.has(base)) continue;
      entered.add(base);
      const parent = entered.size > MAX_CLASSES ? undefined : reflect.classOf(base);
      if (parent) visit(parent);
      else roots.add(importedName(base));
    }
    classes.push(one);
  }
  visit(self);
  return { self, classes, roots: [...roots].filter((root) => !INERT_BASES.has(root ?? "")) };
}

/** The attribute as the class sees it. */
export function attributeOf({ classes }: Lineage, name: string): ClassField | undefined {
  return classes.flatMap(({ fields }) => fields).findLast((field) => field.name === name && field.value !== undefined);
}

export function methodOf({ classes }: Lineage, name: string): Value | undefined {
  return classes.flatMap(({ methods }) => methods).findLast((method) => method.name === name)?.value;
}
