/** MCP servers in TypeScript: the official SDK, FastMCP, and the Agent SDK's servers in the same process. */
import type { Call } from "../../evaluate/library";
import { mapTools, sentMcpTool } from "../../requests/mcp-tools";
import type { LibraryFault } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { groupBy } from "../../values/group";
import type { Guard } from "../../values/guard";
import { firstBeside } from "../../values/proof";
import { get, isMissing, membersOf, proven, textOf } from "../../values/read";
import {
  absent,
  impliedObject,
  impliedString,
  type ObjectValue,
  type StringValue,
  unknown,
  type Value,
} from "../../values/value";
import { code } from "../../wording/words";
import {
  argument,
  CALL,
  type CallRecognizer,
  type Chain,
  chainsOf,
  type Handler,
  KEEP,
  lastName,
  type Reader,
} from "../recognizer";
import { type Converted, type Converter, convertSchema, convertType, majorOfType } from "../zod/convert";
import { readZod, readZodShape } from "../zod/read";
import { spelling, type ZodType } from "../zod/types";
import { dependsOnSdk, isMcpModule, isServerModule } from "./packages";
import { forgetNames, registerName } from "./repeated-names";

const DRAFT_7 = { draft: "draft-07", io: "input" } as const;
const DRAFT_2020 = { draft: "draft-2020-12", io: "input" } as const;

const SDK: Converter = { name: "The MCP SDK", styles: [DRAFT_7] };
const SDK_2: Converter = { name: "The MCP SDK", styles: [DRAFT_2020], major: 4 };
const AGENT_SDK: Converter = { name: "The Agent SDK", styles: [DRAFT_7] };
/** For libraries whose way of converting we have not observed. */
export const ANY_CONVERTER: Converter = {
  name: "The server",
  styles: [DRAFT_7, { draft: "draft-2020-12", io: "output" }, DRAFT_2020],
};

const REGISTRARS = ["tool", "registerTool"];
const AGENT_MODULES: readonly (string | undefined)[] = ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"];

interface Registration {
  readonly name: Value;
  readonly description: Value;
  readonly schema: Converted;
}

export const mcpServers: CallRecognizer = ([chain, ...others], reader) => {
  if (others.some((other) => other.module !== chain.module)) return undefined;
  if (AGENT_MODULES.includes(chain.module)) return agentSdkHandler(chain, reader);
  const name = lastName(chain);
  const isFastMcp = chain.module === "fastmcp" && chain.names[0] === "FastMCP";
  const isSdk = isMcpModule(chain.module) && chain.names.includes("McpServer");
  if (!isFastMcp && !isSdk) return unseenServerHandler(chain, reader);
  const server = chain.values[chain.names.indexOf(CALL)];
  if (!server) return KEEP;
  if (isFastMcp)
    return name === "addTool" ? (call) => register(call, server, fastMcpTool(call, reader), reader) : undefined;
  if (name === "remove" || name === "update") return () => forgetNames(server);
  if (!REGISTRARS.includes(name)) return undefined;
  const converter = chain.module?.startsWith("@modelcontextprotocol/sdk") ? SDK : SDK_2;
  return (call) => {
    const registration = sdkTool(name, call, converter, reader);
    const repeat = registerName(server, registration.name, call);
    const faults = [
      ...registration.schema.faults,
      ...(repeat ? [duplicate(repeat.later, repeat.when, converter)] : []),
    ];
    return register(call, server, { ...registration, schema: { ...registration.schema, faults } }, reader);
  };
};

/** The server is a parameter or field whose class is not shown, so the imports or the manifest must show the SDK. */
function unseenServerHandler(chain: Chain, reader: Reader): Handler | undefined {
  const name = lastName(chain);
  const member = chain.values.at(-1)?.origin;
  if (chain.module !== undefined || member?.kind !== "member" || !REGISTRARS.includes(name)) return undefined;
  if (member.keyAt.file.language === "python") return undefined;
  return (call) =>
    void reader.later(call, ({ imports }) => {
      const isServer = imports.some(isServerModule) || dependsOnSdk(call.at.file, reader.environment);
      if (!isServer || call.args.items.length < 3 || argument(call, 0).kind === "object") return [];
      const tools = toolOf(call, sdkTool(name, call, ANY_CONVERTER, reader));
      return [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server: member.of })];
    });
}

function register(call: Call, server: Value, registration: Registration, reader: Reader): undefined {
  const tools = toolOf(call, registration);
  const { faults } = registration.schema;
  reader.later(call, () => [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, server, faults })]);
}

function sdkTool(method: string, call: Call, converter: Converter, reader: Reader): Registration {
  if (method === "tool") return positionalTool(call, converter, reader);
  const config = argument(call, 1);
  const schema = listedSchema(get(config, "inputSchema"), converter, reader);
  return { name: argument(call, 0), description: get(config, "description"), schema };
}

function agentSdkHandler(chain: Chain, reader: Reader): Handler | undefined {
  if (chain.names.join() === "tool") {
    return (call) => {
      const registration = positionalTool(call, AGENT_SDK, reader);
      const tools = toolOf(call, registration);
      const { faults } = registration.schema;
      reader.later(call, () => [standaloneDraft(call.at, call.path, { audience: "mcp-clients", tools, faults })]);
      return tools;
    };
  }
  if (chain.names.join() !== "createSdkMcpServer") return undefined;
  return (call) => {
    const server = argument(call, 0);
    const tools = mapTools(get(server, "tools"), (tool) =>
      tool.kind === "object" && tool.fields.has("input_schema") ? tool : unknown(tool.at),
    );
    const declaration = { audience: "mcp-clients", tools, server, faults: duplicatesIn(tools, AGENT_SDK) } as const;
    if (tools.kind === "list") reader.later(call, () => [standaloneDraft(call.at, call.path, declaration)]);
    return undefined;
  };
}

function toolOf({ args }: Call, { name, description, schema }: Registration): ObjectValue {
  return sentMcpTool(args.at, name, description, schema.schema);
}

/** `tool(name, description?, shape?, annotations?, handler)`. */
function positionalTool(call: Call, converter: Converter, reader: Reader): Registration {
  const name = argument(call, 0);
  const unseen = unknown(call.args.at);
  if (call.args.items.some(({ when }) => when.length > 0))
    return { name, description: unseen, schema: { schema: unseen, faults: [] } };
  const [first, second] = call.args.items.slice(1, -1).map(({ value }) => value);
  const isDescribed =
    first !== undefined && first.kind !== "object" && (second !== undefined || first.kind === "string");
  const shape = (isDescribed ? second : first) ?? absent(call.args.at);
  const isAnnotations =
    shape.kind === "object" &&
    !shape.open &&
    [...shape.fields.values()].every(({ value }) => value.kind === "string" || value.kind === "boolean");
  return {
    name,
    description: isDescribed ? first : shape.kind === "unknown" ? unseen : absent(call.args.at),
    schema: listedSchema(isAnnotations && shape.fields.size > 0 ? absent(shape.at) : shape, converter, reader),
  };
}

function fastMcpTool(call: Call, { environment }: Reader): Registration {
  const options = argument(call, 0);
  const parameters = get(options, "parameters");
  const schema = isMissing(parameters)
    ? { schema: emptySchema(parameters), faults: [] }
    : convertSchema(readZod(parameters) ? parameters : unknown(parameters.at), ANY_CONVERTER, environment);
  return { name: get(options, "name"), description: get(options, "description"), schema: { ...schema, faults: [] } };
}

/** What the server lists for a zod object, or for a plain object of zod schemas. */
function listedSchema(written: Value, converter: Converter, { environment }: Reader): Converted {
  if (isMissing(written)) return { schema: emptySchema(written), faults: [] };
  const type = readZod(written) ?? (holdsZod(written) ? readZodShape(written) : undefined);
  if (!type || type.kind === "unread") return { schema: unknown(written.at), faults: [] };
  const major = majorOfType(type, environment);
  // The second generation converts a union too, which the first lists without parameters.
  if (converter === SDK_2 && type.kind === "union") return convertType(type, converter, environment);
  if (type.kind === "object" && (!type.refinement || major === 4)) return convertType(type, converter, environment);
  if (converter !== SDK || (type.kind === "object" && !major)) return { schema: unknown(written.at), faults: [] };
  return { schema: emptySchema(written), faults: [hiddenParameters(type)] };
}

/** A JSON Schema in the place of a shape is none. */
function holdsZod(shape: Value): boolean {
  if (shape.kind !== "object") return chainsOf(shape).length > 0;
  return textOf(get(shape, "type")) === undefined;
}

function hiddenParameters({ kind, link, refinement }: ZodType): LibraryFault {
  const culprit = kind === "object" && refinement ? refinement : link;
  return {
    effect: "drops",
    at: culprit.at,
    message: `With ${spelling(culprit)} at the top of its schema, the MCP SDK lists this tool without any parameters, so Claude cannot see them. Use a plain \`z.object()\`, and check the rest in the handler.`,
  };
}

function duplicatesIn(tools: Value, converter: Converter): LibraryFault[] {
  const named = membersOf(tools).members.flatMap(({ value, when }) => proven("string", get(value, "name"), when));
  return [...groupBy(named, ({ value }) => value.value).values()].flatMap(([first, ...later]) => {
    const second = first && firstBeside(later, first.when);
    return second ? [duplicate(second.value, second.when, converter)] : [];
  });
}

function duplicate({ value, at }: StringValue, when: Guard, { name: library }: Converter): LibraryFault {
  const message = `${library} throws on a second tool named ${code(value)}. Rename or remove one.`;
  return { effect: "throws", at, when, message };
}

function emptySchema({ at }: Value): Value {
  const schema = impliedObject(at, { type: impliedString("object", at), properties: impliedObject(at, {}) });
  return { ...schema, rewrite: () => undefined };
}
