import constraints from "../../../schemas/catalog/constraints-definitions.json";

export const CONSTRAINTS = constraints;

export interface NameConstraint {
  /** The inside of a character class. */
  readonly characters: string;
  readonly maxLength: number;
}

export interface NameCheck {
  /** Why a name is refused, as the end of a sentence about it. */
  problem(name: string): string | undefined;
  /** The closest name that is accepted, unless nothing of the name would be left. */
  repair(name: string): string | undefined;
}

export function nameCheck({ characters, maxLength }: NameConstraint): NameCheck {
  const refused = new RegExp(`[^${characters}]+`, "u");
  return {
    problem(name) {
      if (name === "") return "is empty";
      const [character] = refused.exec(name)?.[0] ?? "";
      if (character)
        return /[\s\p{C}`]/u.test(character) ? "has a space or a special character" : `has \`${character}\``;
      return name.length > maxLength ? `has ${name.length} characters` : undefined;
    },
    repair(name) {
      const unaccented = name.normalize("NFD").replace(/\p{M}/gu, "");
      return unaccented.split(refused).filter(Boolean).join("_").slice(0, maxLength) || undefined;
    },
  };
}
