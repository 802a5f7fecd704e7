/** Tools that a server keeps in MCP's own format, where no call is seen to list or register them. */
import type { Evaluation } from "../../evaluate/run";
import type { Draft } from "../../requests/build";
import { sentMcpTool } from "../../requests/mcp-tools";
import { standaloneDraft } from "../../requests/standalone";
import { ALWAYS } from "../../values/guard";
import { get, membersOf, textOf } from "../../values/read";
import { type SourceFile, spanKey } from "../../values/source";
import { impliedList, type ObjectValue, unknown, type Value } from "../../values/value";
import type { CodeEnvironment } from "../recognizer";
import { convertSchema, convertType } from "../zod/convert";
import { readZod, readZodShape } from "../zod/read";
import { dependsOnSdk, isMcpModule, isServerModule } from "./packages";
import { ANY_CONVERTER } from "./typescript";

/** A row with any other text, such as an `id`, may be registered under that instead of its name. */
const TEXT_KEYS: ReadonlySet<string> = new Set(["name", "title", "description"]);

export function readToolTables(found: readonly Draft[], evaluation: Evaluation, environment: CodeEnvironment): Draft[] {
  const written = evaluation.built.flatMap(({ container, isPart }) =>
    container.kind === "object" && container.fields.has("inputSchema") && !isPart ? [container] : [],
  );
  if (written.length === 0) return [];
  const taken = new Set(found.flatMap(({ body, covers = body }) => namePlaces(get(covers, "tools"))));
  const tools = written.flatMap((container) => {
    const row = evaluation.lastSeen(container);
    if (row.kind !== "object" || !isToolRow(row) || evaluation.wasChanged(container)) return [];
    const place = spanKey(get(row, "name").at);
    if (taken.has(place)) return [];
    taken.add(place);
    return [sentMcpTool(row.at, get(row, "name"), get(row, "description"), rowSchema(row, environment))];
  });
  const [first] = tools;
  if (!first || !isServerCode(first.at.file, evaluation, environment)) return [];
  const list = impliedList(first.at, tools);
  return [standaloneDraft(first.at, ALWAYS, { audience: "mcp-clients", tools: list })];
}

function namePlaces(tools: Value): string[] {
  return membersOf(tools).members.map(({ value }) => spanKey(get(value, "name").at));
}

function isToolRow(row: ObjectValue): boolean {
  const hasOtherText = [...row.fields].some(([key, { value }]) => value.kind === "string" && !TEXT_KEYS.has(key));
  return textOf(get(row, "name")) !== undefined && row.fields.has("description") && !hasOtherText;
}

/** JSON Schema is listed as it is. Zod is converted by code that we have not seen. */
function rowSchema(row: ObjectValue, environment: CodeEnvironment): Value {
  const written = get(row, "inputSchema");
  if (written.kind !== "object") {
    const isObject = readZod(written)?.kind === "object";
    return isObject ? convertSchema(written, ANY_CONVERTER, environment).schema : unknown(written.at);
  }
  if (textOf(get(written, "type")) !== undefined) return written;
  const shape = [...written.fields.values()].some(({ value }) => readZod(value)) ? readZodShape(written) : undefined;
  return shape ? convertType(shape, ANY_CONVERTER, environment).schema : unknown(written.at);
}

/** An application that calls Claude itself has the SDK for its client, and adapts its own tools as it likes. */
function isServerCode(file: SourceFile, { built, imports }: Evaluation, environment: CodeEnvironment): boolean {
  const answersRequests = built.some(
    ({ container }) => container.kind === "object" && container.fields.has("jsonrpc") && container.fields.has("result"),
  );
  if (answersRequests || imports.some(isServerModule)) return true;
  const hasSdk = imports.some(isMcpModule) || dependsOnSdk(file, environment) || environment.versionOf("mcp", file);
  return Boolean(hasSdk) && !environment.isClaudeInUse();
}
