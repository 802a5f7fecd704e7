/** Generates the source text of zod schemas. */
import fc from "fast-check";

const chain = (base, methods) =>
  fc.array(fc.constantFrom(...methods), { maxLength: 3 }).map((calls) => base + calls.join(""));

const STRING_CHECKS = [".min(1)", ".min(3)", ".max(9)", ".length(4)", ".nonempty()", ".trim()", ".regex(/^a[/]\\d+$/)"];
const FORMATS = ["email", "url", "uuid", "datetime", "date", "duration", "cuid", "cuid2", "ulid", "nanoid", "base64"];
const NUMBER_CHECKS = [
  ".int()",
  ".min(0)",
  ".gte(2)",
  ".max(50)",
  ".gt(2)",
  ".lt(50)",
  ".positive()",
  ".nonnegative()",
];

const leaves = (major) =>
  fc.oneof(
    chain("z.string()", STRING_CHECKS),
    chain("z.string()", [
      ...FORMATS.map((name) => `.${name}()`),
      '.startsWith("a")',
      '.endsWith("z")',
      '.includes("m")',
    ]),
    chain("z.number()", [...NUMBER_CHECKS, ".multipleOf(2)", ".finite()", ".negative()"]),
    chain("z.coerce.number()", NUMBER_CHECKS),
    fc.constantFrom("z.string()", "z.number()", "z.boolean()", "z.null()", "z.any()", "z.unknown()", "shared"),
    fc.constantFrom(
      'z.enum(["a", "b"])',
      'z.literal("x")',
      'z.literal("x").or(z.literal("y"))',
      "z.literal(2)",
      'z.nativeEnum({ A: "a", B: "b" })',
    ),
    fc.constantFrom('z.string().default("d")', "z.number().default(3)", "z.coerce.string()", "z.date()", "z.string()"),
    ...(major === 4 ? [fc.constantFrom("z.int()", "z.int().min(1)", "z.email()", "z.url()", "z.iso.date()")] : []),
  );

const WRAPPERS = [".optional()", ".optional()", ".nullable()", ".nullish()", '.describe("Words.")', ".array()"];
const RARE = [".refine(() => true)", ".transform((value) => value)", ".readonly()", '.default(() => "made")'];
const OBJECT_METHODS = [".strict()", ".passthrough()", ".partial()", ".catchall(z.string())", ".omit({ a: true })"];
const MORE_OBJECT_METHODS = [".pick({ a: true })", ".extend({ d: z.boolean() })", ".merge(z.object({ b: z.null() }))"];

export function zodSchemas(major) {
  const { object, type } = fc.letrec((tie) => ({
    type: fc
      .tuple(
        fc.oneof({ maxDepth: 2, depthIdentifier: "zod" }, { arbitrary: leaves(major), weight: 3 }, tie("compound")),
        chain("", [...WRAPPERS, ...WRAPPERS, ...WRAPPERS, ...RARE]),
      )
      .map((parts) => parts.join("")),
    object: fc
      .tuple(
        fc.tuple(tie("type"), tie("type"), tie("type")),
        fc.constantFrom("", "", '.describe("An object.")', ".refine(() => true)"),
        fc.option(fc.constantFrom(...OBJECT_METHODS, ...MORE_OBJECT_METHODS), { nil: "", freq: 2 }),
      )
      .map(([[a, b, c], last, method]) => `z.object({ a: ${a}, b: ${b}, c: ${c} })${method}${last}`),
    compound: fc.oneof(
      tie("object"),
      fc.tuple(tie("type"), chain("", [".min(2)", ".max(5)", ".nonempty()"])).map(([a, b]) => `z.array(${a})${b}`),
      fc.tuple(tie("type"), tie("type")).map((both) => `z.union([${both.join(", ")}])`),
      fc.tuple(tie("type"), tie("type")).map((both) => `z.tuple([${both.join(", ")}])`),
      tie("type").map((value) => `z.record(z.string(), ${value})`),
      tie("type").map((a) => `z.object({ a: ${a} }).and(z.object({ b: z.string() }))`),
      tie("type").map(
        (a) => `z.discriminatedUnion("k", [z.object({ k: z.literal("a"), a: ${a} }), z.object({ k: z.literal("b") })])`,
      ),
    ),
  }));
  return fc.oneof({ arbitrary: object, weight: 5 }, type);
}

export const SHARED = "const shared = z.object({ id: z.string() });";
