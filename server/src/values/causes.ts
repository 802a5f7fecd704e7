/** What a value or a test was computed from. It is asked for rarely, so it is kept as a graph and searched on demand. */
export interface Causes {
  readonly value?: object;
  readonly parts: readonly Causes[];
}

export const NO_CAUSES: Causes = { parts: [] };
/** Stands for something out of sight, on which anything may depend. */
export const ANY_CAUSES: Causes = { parts: [] };

/** A longer search is given up, and counts as having found a dependence. */
const MAX_SEARCHED = 20_000;

export function causedBy(value: object, earlier: Causes = NO_CAUSES): Causes {
  return { value, parts: earlier === NO_CAUSES ? NO_CAUSES.parts : [earlier] };
}

export function mergeCauses(all: readonly Causes[]): Causes {
  const parts = all.filter((causes) => causes !== NO_CAUSES);
  if (parts.length <= 1) return parts[0] ?? NO_CAUSES;
  return { parts };
}

export function dependsOn(root: Causes, test: (value: object) => boolean): boolean {
  const found = new Set([root]);
  for (const { value, parts } of found) {
    if ((value && test(value)) || found.size > MAX_SEARCHED) return true;
    for (const part of parts) found.add(part);
  }
  return found.has(ANY_CAUSES);
}
