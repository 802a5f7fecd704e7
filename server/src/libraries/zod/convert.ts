/** Gives the JSON Schema that a library makes of a zod type, in whichever versions the project may be using. */
import { agreementOf } from "../../json-schema/agreement";
import type { LibraryFault } from "../../requests/request";
import { mapOptions } from "../../values/choice";
import type { Value } from "../../values/value";
import { isWithin } from "../../values/version";
import type { CodeEnvironment } from "../recognizer";
import { emitSchema } from "./emit";
import { readZod } from "./read";
import { innerTypes, type Major, type Style, spelling, type ZodType } from "./types";

export interface Converter {
  /** Opens a sentence: "The AI SDK". */
  readonly name: string;
  /** Several where we do not know which one it uses. */
  readonly styles: readonly [Style, ...Style[]];
  /** The only version that it works with. */
  readonly major?: Major;
}

export interface Converted {
  readonly schema: Value;
  readonly faults: readonly LibraryFault[];
}

/** A zod schema converted. A JSON Schema stays as it is, and anything else is unknown. */
export function convertSchema(written: Value, converter: Converter, environment: CodeEnvironment): Converted {
  const faults: LibraryFault[] = [];
  const schema = mapOptions(written, (value, when) => {
    const type = readZod(value);
    if (!type) return value;
    const converted = convertType(type, converter, environment);
    faults.push(...converted.faults.map((fault) => ({ ...fault, when })));
    return converted.schema;
  });
  return { schema, faults };
}

export function convertType(type: ZodType, converter: Converter, environment: CodeEnvironment): Converted {
  const major = majorOfType(type, environment) ?? converter.major;
  const version = major === 3 ? undefined : environment.versionOf("zod", type.link.at.file);
  const hasOneOf = isWithin(version, ">=4.1.13");
  const [style, ...otherStyles] = converter.styles;
  const emit = (one: Style, of: Major): Value => emitSchema(type, { ...one, major: of, hasOneOf });
  const others = [...(major === 3 ? [] : otherStyles.map((one) => emit(one, 4))), ...(major ? [] : [emit(style, 3)])];
  const culprit = major === 4 ? unrepresentableIn(type, converter.styles) : undefined;
  return {
    schema: agreementOf(emit(style, major ?? 4), others),
    faults: culprit ? [refusalOf(culprit, converter)] : [],
  };
}

export function majorOfType({ major, link }: ZodType, environment: CodeEnvironment): Major | undefined {
  const used = major ?? environment.majorOf("zod", link.at.file);
  return used === 3 || used === 4 ? used : undefined;
}

function unrepresentableIn(root: ZodType, styles: readonly Style[]): ZodType | undefined {
  const showsOutput = styles.every(({ io, afterwards }) => io === "output" && !afterwards);
  const showsInput = styles.every(({ io }) => io === "input");
  const reached = new Set([root]);
  for (const type of reached) {
    if (type.kind === "unrepresentable" || (type.kind === "transform" && showsOutput)) return type;
    if (type.kind !== "transform" || showsInput) for (const inner of innerTypes(type)) reached.add(inner);
  }
  return undefined;
}

function refusalOf({ link, kind }: ZodType, { name }: Converter): LibraryFault {
  const advice =
    kind === "transform"
      ? "Transform the value in the handler."
      : link.name === "date"
        ? "Use `z.iso.datetime()`."
        : "Use a type that JSON has.";
  return {
    effect: "throws",
    at: link.at,
    message: `${name} throws on ${spelling(link)}, which has no JSON Schema in zod 4. ${advice}`,
  };
}
