/** The TypeScript SDK's helpers that make a tool of the user's own, or an output format, from a schema. */
import type { Call } from "../../evaluate/library";
import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { get, isMissing, textOf } from "../../values/read";
import { type Field, impliedObject, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { argument, type CodeEnvironment, type Handler, type Reader } from "../recognizer";
import { setOrUnset } from "../rewrite";
import { type Converted, type Converter, convertType, majorOfType } from "../zod/convert";
import { ROOT_ADVICE, unwrapped } from "../zod/emit";
import { readZod } from "../zod/read";
import { type Style, spelling } from "../zod/types";

/** Which side of a zod schema each helper converts. `betaTool` takes JSON Schema. */
const SIDES: ReadonlyMap<string, Style["io"] | undefined> = new Map([
  ["betaTool", undefined],
  ["betaZodTool", "output"],
  ["betaStandardSchemaTool", "input"],
]);

const OUTPUT_FORMATS: ReadonlySet<string> = new Set(["zodOutputFormat", "betaZodOutputFormat"]);
const LOCAL_ONLY: ReadonlySet<string> = new Set(["run", "close", "parse"]);

export function schemaHelper(name: string, reader: Reader): Handler | undefined {
  if (SIDES.has(name)) return (call) => buildTool(name, call, reader);
  if (!OUTPUT_FORMATS.has(name)) return undefined;
  // These repair the schema for strict mode, so only what they throw on is a mistake.
  return (call) => {
    const { faults } = convert(argument(call, 0), name, "output", reader.environment);
    const draft = { at: call.at, via: "none", body: impliedObject(call.at, {}), path: call.path, faults } as const;
    if (faults.length > 0) reader.later(call, () => [draft]);
    return undefined;
  };
}

function buildTool(helper: string, call: Call, reader: Reader): ObjectValue | undefined {
  const options = argument(call, 0);
  if (options.kind !== "object") return undefined;
  const takesJson = helper === "betaStandardSchemaTool";
  const schemaKey = takesJson && !isMissing(get(options, "jsonSchema")) ? "jsonSchema" : "inputSchema";
  const { schema, faults } = toolSchema(get(options, schemaKey), helper, reader.environment);
  const fields = new Map<string, Field>();
  for (const [key, field] of options.fields) {
    if (key === "inputSchema") fields.set("input_schema", { ...field, value: schema });
    else if (!LOCAL_ONLY.has(key) && !(takesJson && key === "jsonSchema")) fields.set(key, field);
  }
  const rewrite: ObjectValue["rewrite"] = (key, value) =>
    key === "input_schema" ? undefined : setOrUnset(options, key, value);
  const tool: ObjectValue = { kind: "object", at: call.args.at, fields, open: options.open, rewrite };
  // The program may change the tool that it is given, so the draft has a copy.
  const tools = { ...tool, fields: new Map(fields) };
  reader.later(call, () => [standaloneDraft(call.at, call.path, { audience: "claude", tools, faults })]);
  return tool;
}

function toolSchema(written: Value, helper: string, environment: CodeEnvironment): Converted {
  const side = SIDES.get(helper);
  const type = side && readZod(written);
  if (!type) return { schema: written, faults: [] };
  const converted = convert(written, helper, side, environment);
  const root = unwrapped(type);
  const rootType = get(converted.schema, "type");
  const isUnion = root.kind === "union" || root.kind === "nullable";
  if (converted.faults.length > 0 || (!isUnion && (textOf(rootType) ?? "object") === "object")) return converted;
  const message = `${code(helper)} throws on ${spelling(root.link)} at the top of the schema, which must be an object. ${ROOT_ADVICE}`;
  return { schema: unknown(written.at), faults: [{ effect: "throws", at: root.link.at, message }] };
}

function convert(written: Value, helper: string, io: Style["io"], environment: CodeEnvironment): Converted {
  const type = readZod(written);
  if (!type) return { schema: unknown(written.at), faults: [] };
  const converter: Converter = { name: code(helper), styles: [{ draft: "draft-2020-12", io }], major: 4 };
  if (majorOfType(type, environment) !== 3) return convertType(type, converter, environment);
  const message = `${code(helper)} throws on a zod 3 schema. Import \`z\` from \`zod/v4\`.`;
  const fault: LibraryFault = { effect: "throws", at: type.link.at, message };
  return { schema: unknown(written.at), faults: [fault] };
}
