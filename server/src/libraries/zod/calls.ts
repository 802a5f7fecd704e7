/** Zod's own calls, and the two functions with which users convert a schema themselves. */
import type { Call } from "../../evaluate/library";
import { derivedAt } from "../../values/derivation";
import { get, isMissing, textOf } from "../../values/read";
import { impliedObject, impliedString, type Value } from "../../values/value";
import { argument, CALL, type CallRecognizer, type CodeEnvironment, KEEP, lastName } from "../recognizer";
import { convertType, majorOfType } from "./convert";
import { isZodChain, readZod } from "./read";
import type { Style } from "./types";

const DRAFTS: ReadonlyMap<string | undefined, Style["draft"]> = new Map([
  ["draft-2020-12", "draft-2020-12"],
  ["draft-7", "draft-07"],
  ["draft-07", "draft-07"],
]);

export const zod: CallRecognizer = ([chain], { environment }) => {
  const name = lastName(chain);
  if (chain.module === "zod-to-json-schema" && ["zodToJsonSchema", "default", ""].includes(name))
    return (call) => convertZod3(call, environment);
  if (!isZodChain(chain)) return undefined;
  if (name !== "toJSONSchema") return KEEP;
  return (call) => {
    const origin = call.callee.kind === "unknown" ? call.callee.origin : undefined;
    return chain.names.includes(CALL) && origin?.kind === "member"
      ? convertZod4(origin.of, argument(call, 0), environment)
      : convertZod4(argument(call, 0), argument(call, 1), environment);
  };
};

function convertZod4(written: Value, options: Value, environment: CodeEnvironment): Value | undefined {
  const type = readZod(written);
  const draft = DRAFTS.get(optionText(options, "target", "draft-2020-12"));
  const io = optionText(options, "io", "output");
  const isPlain = hasOnly(options, ["target", "io", "reused", "unrepresentable"]);
  if (!type || !draft || !isPlain || (io !== "input" && io !== "output")) return undefined;
  return convertType({ ...type, major: 4 }, { name: "`toJSONSchema`", styles: [{ draft, io }] }, environment).schema;
}

function convertZod3(call: Call, environment: CodeEnvironment): Value | undefined {
  const type = readZod(argument(call, 0));
  const options = argument(call, 1);
  const name = textOf(options);
  const isPlain =
    hasOnly(options, ["$refStrategy", "target"]) && optionText(options, "target", "jsonSchema7") === "jsonSchema7";
  if (!type || (name === undefined && !isPlain)) return undefined;
  if (majorOfType(type, environment) === 4) {
    const says = "`zodToJsonSchema` cannot read a zod 4 schema, and gives an empty one.";
    return name === undefined ? generated(call, says, "Use `z.toJSONSchema()`.", {}) : undefined;
  }
  const styles = [{ draft: "draft-07", io: "input" }] as const;
  const { schema } = convertType(type, { name: "`zodToJsonSchema`", styles, major: 3 }, environment);
  if (name === undefined) return schema;
  return generated(call, "Given a name, `zodToJsonSchema` puts only a `$ref` at the top.", "Leave the name out.", {
    $ref: impliedString(`#/definitions/${name}`, options.at),
    definitions: impliedObject(options.at, { [name]: schema }),
  });
}

function generated({ nameAt }: Call, says: string, advice: string, keywords: Record<string, Value>): Value {
  return { ...impliedObject(derivedAt(nameAt, { says, advice }), keywords), rewrite: () => undefined };
}

function optionText(options: Value, key: string, fallback: string): string | undefined {
  const value = get(options, key);
  return isMissing(value) ? fallback : textOf(value);
}

function hasOnly(options: Value, keys: readonly string[]): boolean {
  if (options.kind !== "object") return isMissing(options);
  return !options.open && [...options.fields.keys()].every((key) => keys.includes(key));
}
