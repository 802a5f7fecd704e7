// The benchmark's documents. The same size always gives the same text.

/** Each document declares this once. The benchmark toggles its last digit, which makes it a type that never existed. */
export const EDITED_TYPE = "web_search_20250305";
export const MISTAKEN_TYPE = "web_search_20250304";

const NOUNS = ["order", "invoice", "parcel", "ticket", "account", "review", "voucher", "supplier"];
const VERBS = ["find", "list", "update", "archive", "export"];

function pick(words: readonly string[], index: number): string {
  return words[index % words.length] as string;
}

export function customTool(index: number): object {
  const [verb, noun] = [pick(VERBS, index), pick(NOUNS, index)];
  return {
    name: `${verb}_${noun}_${index}`,
    description: `Use this to ${verb} ${noun}s in region ${index}. Returns JSON with each ${noun}'s id and status.`,
    input_schema: {
      type: "object",
      properties: {
        id: { type: "string", description: `The ${noun}'s id, as shown on the customer's receipt.` },
        status: { type: "string", enum: ["open", "held", "closed"] },
        limit: { type: "integer", minimum: 1, maximum: 100 },
        tags: { type: "array", items: { type: "string" } },
      },
      required: ["id"],
    },
  };
}

export function toolList(tools: number, type: string = EDITED_TYPE): object[] {
  return [{ type, name: "web_search" }, ...Array.from({ length: tools - 1 }, (_, index) => customTool(index))];
}

function requestBody(tools: readonly object[]): object {
  return {
    model: "claude-sonnet-5",
    max_tokens: 4096,
    tools,
    messages: [{ role: "user", content: "Which of my orders are late?" }],
  };
}

export function jsonRequest(tools: number): string {
  return JSON.stringify(requestBody(toolList(tools)), null, 2);
}

/** A file for the Batches API, whose last row is a mistake. */
export function batchRows(rows: number): string {
  return Array.from({ length: rows }, (_, index) => {
    const params = requestBody(toolList(2, index === rows - 1 ? MISTAKEN_TYPE : EDITED_TYPE));
    return `${JSON.stringify({ custom_id: `row-${index}`, params })}\n`;
  }).join("");
}

/** The parts of a Python program: its head, then a function for each request. The last ones are the mistakes. */
export function pythonRequests(requests: number, mistakes: number): string[] {
  const head = `import anthropic\n\nclient = anthropic.Anthropic()\nSHARED = ${JSON.stringify(toolList(6).slice(1))}\n`;
  const functions = Array.from(
    { length: requests },
    (_, index) => `def ask_${index}(question):
    return client.messages.create(
        model="claude-sonnet-5",
        max_tokens=1024,
        tools=[{"type": "${index < requests - mistakes ? EDITED_TYPE : MISTAKEN_TYPE}", "name": "web_search"}, *SHARED],
        messages=[{"role": "user", "content": question}],
    )
`,
  );
  return [head, ...functions];
}

/** A request in each cell but the first. The last is a mistake. */
export function notebook(cells: number): string {
  const codeCell = (code: string): object => ({ cell_type: "code", source: code.split(/(?<=\n)/), outputs: [] });
  return JSON.stringify({ nbformat: 4, cells: pythonRequests(cells - 1, 1).map(codeCell) }, null, 1);
}

/** A module that imports `names` and sends `tools`, an expression. */
export function agentModule(names: readonly string[], from: string, tools: string): string {
  return `import Anthropic from "@anthropic-ai/sdk";
import { ${names.join(", ")} } from "${from}";

export const reply = await new Anthropic().messages.create({
  model: "claude-sonnet-5",
  max_tokens: 1024,
  tools: ${tools},
  messages: [{ role: "user", content: "Which of my orders are late?" }],
});
`;
}

function ordinaryCode(index: number): string {
  const noun = pick(NOUNS, index);
  const type = `${noun.charAt(0).toUpperCase()}${noun.slice(1)}${index}`;
  return `export interface ${type} {
  readonly id: string;
  status: "open" | "held" | "closed";
  cents: number;
  tags?: string[];
}

/** Keeps the ${noun}s seen lately, and loads the others on demand. */
export class ${type}Store {
  private readonly cache = new Map<string, ${type}>();

  constructor(private readonly load: (id: string) => Promise<${type} | undefined>) {}

  async get(id: string): Promise<${type}> {
    const found = this.cache.get(id) ?? (await this.load(id));
    if (!found) {
      throw new Error(\`No ${noun} has the id \${id}\`);
    }
    this.cache.set(id, found);
    return found;
  }

  totals(options: { minimum?: number } = {}): Record<string, number> {
    const totals: Record<string, number> = { open: 0, held: 0, closed: 0 };
    for (const { status, cents } of this.cache.values()) {
      if (cents >= (options.minimum ?? ${index})) {
        totals[status] = (totals[status] ?? 0) + cents;
      }
    }
    return totals;
  }
}
`;
}

function request(index: number, serverTool: string): string {
  return `const lookup${index}: Anthropic.Tool = ${JSON.stringify(customTool(index), null, 2)};

export async function ask${index}(question: string): Promise<string> {
  const reply = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    tools: [${serverTool}, lookup${index}],
    messages: [{ role: "user", content: question }],
  });
  return reply.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\\n");
}
`;
}

const ORDINARY_LINES = ordinaryCode(0).split("\n").length;
const BLOCKS_PER_REQUEST = 7;

/** A module of about `lines` lines that has nothing to do with Claude. */
export function ordinaryModule(lines: number, seed: number): string {
  return Array.from({ length: Math.ceil(lines / ORDINARY_LINES) }, (_, i) => ordinaryCode(seed + i)).join("\n");
}

/** A module of about `lines` lines that imports the SDK, with a request in every 250 lines or so. */
export function sdkModule(lines: number): string {
  const blocks = Math.round(lines / (ORDINARY_LINES + 2));
  const edited = Math.floor(blocks / 2);
  const body = Array.from({ length: blocks }, (_, index) => {
    if (index === edited) return request(index, `{ type: "${EDITED_TYPE}", name: "web_search" }`);
    if ((index - edited) % BLOCKS_PER_REQUEST === 0) return request(index, '{ type: "bash_20250124", name: "bash" }');
    return ordinaryCode(index);
  });
  const head = 'import Anthropic from "@anthropic-ai/sdk";\n\nconst client = new Anthropic();\n';
  return [`${head}const MODEL = "claude-sonnet-5";\n`, ...body].join("\n");
}
