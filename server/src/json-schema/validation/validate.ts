/** Validates an example against its tool's schema, within a budget. What cannot be decided passes. */
import type { OutputUnit, Schema } from "@cfworker/json-schema";
import { Memo } from "../../values/memo";
import type { Json } from "../../values/value";
import type { SchemaTree } from "../tree";
import type { Instance } from "./instance";
import { jsonSchemaLibrary } from "./libraries";
import { type Mismatch, mismatchesIn } from "./mismatches";
import { matches } from "./patterns";
import { tableOf } from "./table";

/** References can loop, or fan out exponentially. A real example takes about one step for each of its values. */
const MAX_STEPS = 2000;

class OutOfSteps extends Error {}

interface Outcome {
  readonly mismatches: readonly Mismatch[];
  /** Some string was let through because its pattern could not be decided. */
  readonly isLenient: boolean;
}

const outcomes = new Memo<Outcome>();

export function validateExample(tree: SchemaTree, instance: Instance): readonly Mismatch[] {
  const exact = instance.isPartial ? undefined : tableOf(tree, instance, true);
  const outcome = exact?.isExact ? outcomeOf(exact.rows, instance.json) : undefined;
  if (outcome && !outcome.isLenient) return outcome.mismatches;
  return outcomeOf(tableOf(tree, instance, false).rows, instance.json).mismatches;
}

function outcomeOf(rows: readonly Schema[], json: Json): Outcome {
  return outcomes.get(JSON.stringify([rows, json]), () => {
    const { errors, isLenient } = run(rows, json);
    // A copy holds no slice of the file's text.
    return { mismatches: structuredClone(mismatchesIn(errors, rows, json)), isLenient };
  });
}

function run(rows: readonly Schema[], json: Json): { errors: readonly OutputUnit[]; isLenient: boolean } {
  const { validate, format } = jsonSchemaLibrary();
  let steps = 0;
  let isLenient = false;
  const lookup = new Proxy<Record<string, Schema>>(
    {},
    {
      get(_, index) {
        if (++steps > MAX_STEPS) throw new OutOfSteps();
        return rows[Number(index)];
      },
    },
  );
  // Custom formats are the library's one hook for checking strings.
  const patterns = rows.flatMap((row) => row.format ?? []);
  for (const name of patterns) {
    format[name] = (text) => {
      const verdict = matches(name.slice(1), text);
      isLenient ||= verdict === undefined;
      return verdict ?? true;
    };
  }
  try {
    const { errors } = validate(json, { $ref: "0" }, "2020-12", lookup, false);
    return { errors, isLenient };
  } catch (error) {
    // A loop of references may fill the stack first, and the library cannot name a key with half a surrogate pair.
    if (error instanceof OutOfSteps || error instanceof RangeError || error instanceof URIError)
      return { errors: [], isLenient: false };
    throw error;
  } finally {
    for (const name of patterns) delete format[name];
  }
}
