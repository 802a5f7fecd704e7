/**
 * Tools in a project's own format, which reach its adapter through a registry or a plugin scan. An object or class that
 * has all the members that the adapter reads is checked on its own.
 */
import type { Evaluation } from "../evaluate/run";
import type { Draft } from "../requests/build";
import { sentMcpTool } from "../requests/mcp-tools";
import type { Audience } from "../requests/request";
import { standaloneDraft } from "../requests/standalone";
import { ALWAYS } from "../values/guard";
import { get, membersOf, textOf } from "../values/read";
import { type SourceFile, spanKey } from "../values/source";
import { type ObjectValue, unknown, type Value } from "../values/value";
import { isLangChainModule } from "./langchain/tools";
import { dependsOnSdk } from "./mcp/packages";
import { ANY_CONVERTER } from "./mcp/typescript";
import type { CodeEnvironment, OwnFormat } from "./recognizer";
import { convertSchema } from "./zod/convert";
import { readZod } from "./zod/read";

/** LangChain is the adapter of a subclass of its tools, and may take the schema from the method that runs it. */
const LANGCHAIN: readonly OwnFormat[] = ["_run", "_arun", "_call"].map((schemaKey) => ({
  target: "claude",
  descriptionKey: "description",
  schemaKey,
  isSchemaAsIs: false,
}));

export function readOwnTools(
  found: readonly Draft[],
  evaluation: Evaluation,
  file: SourceFile,
  environment: CodeEnvironment,
): Draft[] {
  const formats = [...environment.ownFormats(), ...(evaluation.imports.some(isLangChainModule) ? LANGCHAIN : [])];
  if (formats.length === 0) return [];
  const schemaKeys = formats.map(({ schemaKey }) => schemaKey);
  const keys = [...new Set(["name", ...schemaKeys, ...formats.map(({ descriptionKey }) => descriptionKey)])];
  const records = evaluation.built.flatMap(({ container, isPart }) =>
    container.kind === "object" && container.fields.has("name") && !isPart && !evaluation.wasChanged(container)
      ? [evaluation.lastSeen(container)]
      : [],
  );
  const sent = found.flatMap(({ body, covers = body, isTentative }) =>
    isTentative ? [] : membersOf(get(covers, "tools")).members,
  );
  const taken = new Set(sent.map(({ value }) => spanKey(get(value, "name").at)));
  return [...records, ...evaluation.specimens(schemaKeys, keys)].flatMap((object) => {
    const name = get(object, "name");
    if (object.kind !== "object" || !isName(name, file) || taken.has(spanKey(name.at))) return [];
    const fitting = formats.filter((one) => object.fields.has(one.schemaKey) && object.fields.has(one.descriptionKey));
    const [first] = fitting.flatMap((format) => {
      const audience = audienceOf(format, file, environment);
      return audience ? [{ format, audience }] : [];
    });
    if (!first) return [];
    taken.add(spanKey(name.at));
    return [
      standaloneDraft(object.at, ALWAYS, {
        audience: first.audience,
        tools: adapted(object, first.format, environment),
      }),
    ];
  });
}

/** Commands, workflows and plugins have the same members. Words with spaces between them are such a thing's title. */
function isName(name: Value, file: SourceFile): boolean {
  return name.kind === "string" && name.at.file === file && /^\S+$/.test(name.value);
}

function audienceOf({ target }: OwnFormat, file: SourceFile, environment: CodeEnvironment): Audience | undefined {
  if (target === "claude") return environment.isClaudeInUse() ? "any-model" : undefined;
  if (!dependsOnSdk(file, environment) && !environment.versionOf("mcp", file)) return undefined;
  // An application that calls Claude has the SDK for its client.
  return target === "server" || !environment.isClaudeInUse() ? "mcp-clients" : undefined;
}

function adapted(object: ObjectValue, format: OwnFormat, environment: CodeEnvironment): ObjectValue {
  const description = get(object, format.descriptionKey);
  return sentMcpTool(
    object.at,
    get(object, "name"),
    description.kind === "string" && description.value ? description : unknown(description.at),
    schemaOf(get(object, format.schemaKey), format, environment),
  );
}

/** Zod is converted by code that we have not seen, so only what all converters agree on is known. */
function schemaOf(written: Value, { isSchemaAsIs }: OwnFormat, environment: CodeEnvironment): Value {
  if (readZod(written)?.kind === "object") return convertSchema(written, ANY_CONVERTER, environment).schema;
  return isSchemaAsIs && textOf(get(written, "type")) === "object" ? written : unknown(written.at);
}
