/** What we derive from a zod schema is what the real library emits, or is unknown. */
import { createAnthropic } from "@ai-sdk/anthropic";
import { betaStandardSchemaTool } from "@anthropic-ai/sdk/helpers/beta/standard-schema";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { ChatAnthropic } from "@langchain/anthropic";
import { tool as langChainTool } from "@langchain/core/tools";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { generateText, tool } from "ai";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z as z4 } from "zod";
import { z as z3 } from "zod/v3";
import { zodToJsonSchema } from "zod-to-json-schema";
import { get } from "../../server/src/values/read";
import { analyse } from "../support/check";
import { SHARED, zodSchemas } from "./zod-schemas";

const RUNS = Number(process.env.ZOD_RUNS ?? 40);
const MODEL = "claude-opus-5";
const TOOL = { name: "act", description: "Acts.", run: () => "" };
const WRITTEN = 'name: "act", description: "Acts."';

const sending = (schema) => `import Anthropic from "@anthropic-ai/sdk";
  new Anthropic().messages.create({ model: "${MODEL}", tools: [{ ${WRITTEN}, input_schema: ${schema} }] });`;

const CONSUMERS = {
  betaZodTool: {
    source: `import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod"; betaZodTool({ ${WRITTEN}, inputSchema: schema });`,
    emit: (inputSchema) => betaZodTool({ ...TOOL, inputSchema }).input_schema,
    majors: [4],
  },
  betaStandardSchemaTool: {
    source: `import { betaStandardSchemaTool as make } from "@anthropic-ai/sdk/helpers/beta/standard-schema"; make({ ${WRITTEN}, inputSchema: schema });`,
    emit: (inputSchema) => betaStandardSchemaTool({ ...TOOL, inputSchema }).input_schema,
    majors: [4],
  },
  toJSONSchema: { source: sending("z.toJSONSchema(schema)"), emit: (schema) => z4.toJSONSchema(schema), majors: [4] },
  "zod-to-json-schema": {
    source: `import { zodToJsonSchema } from "zod-to-json-schema"; ${sending("zodToJsonSchema(schema)")}`,
    emit: (schema) => zodToJsonSchema(schema),
    majors: [3],
  },
  "the AI SDK": {
    source: `import { anthropic } from "@ai-sdk/anthropic"; import { generateText, tool } from "ai";
      generateText({ model: anthropic("${MODEL}"), tools: { act: tool({ inputSchema: schema }) } });`,
    async emit(inputSchema) {
      const bodies = [];
      const fetch = (_url, init) => {
        bodies.push(JSON.parse(init.body));
        return Promise.resolve(new Response("{}", { status: 400 }));
      };
      const model = createAnthropic({ apiKey: "unused", fetch })(MODEL);
      await generateText({ model, prompt: "Hi", tools: { act: tool({ inputSchema }) } }).catch(() => undefined);
      return bodies[0].tools[0].input_schema;
    },
  },
  LangChain: {
    source: `import { ChatAnthropic } from "@langchain/anthropic"; import { tool } from "@langchain/core/tools";
      new ChatAnthropic({ model: "${MODEL}" }).bindTools([tool(() => "", { ${WRITTEN}, schema })]);`,
    emit(schema) {
      const tools = [langChainTool(TOOL.run, { ...TOOL, schema })];
      return new ChatAnthropic({ model: MODEL, apiKey: "unused" }).invocationParams({ tools }).tools[0]?.input_schema;
    },
  },
  "the MCP SDK": {
    source: `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      new McpServer({}).registerTool("act", { inputSchema: schema }, () => {});`,
    async emit(inputSchema) {
      const server = new McpServer({ name: "server", version: "1" });
      server.registerTool("act", { inputSchema }, TOOL.run);
      const client = new Client({ name: "client", version: "1" });
      const [near, far] = InMemoryTransport.createLinkedPair();
      await Promise.all([server.connect(far), client.connect(near)]);
      const reply = await client.request({ method: "tools/list" }, z4.any()).finally(() => client.close());
      return reply.tools[0].inputSchema;
    },
  },
};

describe.each(Object.entries(CONSUMERS))("%s", (_name, { source, emit, majors = [3, 4] }) => {
  test.each(majors)("with zod %i", { timeout: 120_000 }, async (major) => {
    const tally = { known: 0, unknown: 0 };
    const cases = fc.sample(fc.tuple(zodSchemas(major), fc.boolean()), { seed: major, numRuns: RUNS });
    for (const [written, showsVersion] of cases) {
      const manifest = JSON.stringify({ dependencies: { zod: major === 3 ? "3.25.76" : "4.6.7" } });
      const text = `import { z } from "zod"; ${SHARED} const schema = ${written};\n${source}`;
      const { requests } = analyse("ts", text, { files: showsVersion ? { "package.json": manifest } : {} }).analysis;
      const effects = requests.flatMap(({ faults }) => faults.map(({ effect }) => effect));
      const real = await outcomeOf(emit, new Function("z", `${SHARED} return ${written};`)(major === 3 ? z3 : z4));
      if (effects.includes("throws")) expect(real, written).toBe("throws");
      else if (real === "throws") tally.unknown++;
      else if (effects.includes("drops")) expect(real?.properties ?? {}, written).toEqual({});
      else if (real) {
        const [derived] = requests.flatMap(({ tools }) => tools.map(({ object }) => get(object, "input_schema")));
        expect(differences(derived, real, { root: real, tally }), `${written}\n${JSON.stringify(real)}`).toEqual([]);
      }
    }
    expect(tally.known).toBeGreaterThan(2 * tally.unknown);
  });
});

async function outcomeOf(emit, schema) {
  try {
    return JSON.parse(JSON.stringify((await emit(schema)) ?? null));
  } catch {
    return "throws";
  }
}

/** We write a schema that is used twice in both places, where some libraries refer to it. */
function resolved(json, root) {
  if (json === null || typeof json !== "object" || Array.isArray(json)) return json;
  const { $ref, $defs: _, ...own } = json;
  const target = $ref
    ?.split("/")
    .slice(1)
    .reduce((part, key) => part[key], root);
  const { anyOf, ...rest } = own;
  // Zod folds plain types into a list only where it has not moved one of them away.
  const branches = anyOf?.some((branch) => branch.$ref) ? anyOf.map((branch) => resolved(branch, root)) : [];
  const isPlain = branches.length > 0 && branches.every((branch) => Object.keys(branch).join() === "type");
  return { ...resolved(target, root), ...(isPlain ? { ...rest, type: branches.flatMap(({ type }) => type) } : own) };
}

function differences(derived, json, context, path = "#") {
  const real = resolved(json, context.root);
  context.tally[derived.kind === "unknown" || derived.open ? "unknown" : "known"]++;
  const differs = [`${path}: ${JSON.stringify(real)}, but we derive ${derived.kind} ${derived.value ?? ""}`];
  switch (derived.kind) {
    case "unknown":
      return [];
    case "absent":
      return real === undefined ? [] : differs;
    case "list":
      if (!Array.isArray(real)) return differs;
      if (derived.open)
        return derived.items.every(({ value }) => value.kind === "unknown" || real.includes(value.value))
          ? []
          : differs;
      return derived.items.length === real.length
        ? derived.items.flatMap(({ value }, index) => differences(value, real[index], context, `${path}/${index}`))
        : differs;
    case "object": {
      if (real?.constructor !== Object) return differs;
      const keys = new Set([...derived.fields.keys(), ...(derived.open ? [] : Object.keys(real))]);
      return [...keys].flatMap((key) => differences(get(derived, key), real[key], context, `${path}/${key}`));
    }
    default:
      return (derived.value ?? null) === real ? [] : differs;
  }
}
