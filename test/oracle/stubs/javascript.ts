/** Runs JavaScript and TypeScript in this process, against a stub of the SDK that records requests. */
import { createRequire } from "node:module";
import path from "node:path";
import { format } from "node:util";
import { compileFunction } from "node:vm";
import { FINAL_REPLY, type Job, MAX_REQUESTS, MESSAGES_URL, type Run } from "./recording";

const requireInstalled = createRequire(import.meta.url);
const ts = requireInstalled("typescript");

/** For each job, a run per environment. Only the main file may use `await` at its top level. */
export async function runJavaScript(jobs: readonly Job[]): Promise<Run[][]> {
  const results = [];
  for (const { files, main = Object.keys(files)[0], environments = [{}], replies = [] } of jobs) {
    const modules = new Map(Object.entries(files).map(([name, text]) => [stemOf(name), compile(name, text)]));
    const runs = [];
    for (const environment of environments) runs.push(await run(modules, stemOf(main), environment, replies));
    results.push(runs);
  }
  return results;
}

function stemOf(name) {
  return path.posix.normalize(name).replace(/\.[cm]?[jt]s$/, "");
}

const compiled = new Map();

/** The module's body as an async function, which runs at once up to its first `await`. */
function compile(name, text) {
  if (!compiled.has(text)) {
    const { outputText } = ts.transpileModule(text, {
      fileName: `${stemOf(name)}.ts`,
      compilerOptions: { module: "commonjs", target: "es2022", esModuleInterop: true, noLib: true },
    });
    compiled.set(text, `return (async () => {${outputText}\n})()`);
  }
  return (scope) => compileFunction(compiled.get(text), Object.keys(scope))(...Object.values(scope));
}

async function run(modules, main, environment, replies) {
  const requests = [];
  let output = "";
  let error: string | undefined;
  const print = (...values) => {
    output += `${format(...values)}\n`;
  };
  const globals = {
    console: { log: print, info: print, warn: print, error: print, debug: print },
    process: { env: { ...environment }, argv: ["node", main], exit, stdout: { write: print } },
  };
  const loaded = new Map([["@anthropic-ai/sdk", { exports: sdkOf(requests, replies) }]]);
  const bodies = [];

  function load(name) {
    if (!loaded.has(name)) {
      if (!modules.has(name)) return requireInstalled(name);
      const module = { exports: {} };
      loaded.set(name, module);
      const require = (to) => load(to.startsWith(".") ? stemOf(path.posix.join(name, "..", to)) : to);
      const body = modules.get(name)({ ...globals, module, exports: module.exports, require });
      bodies.push(body.catch(fail));
    }
    return loaded.get(name).exports;
  }

  function fail(thrown) {
    error ??= String(thrown);
  }

  try {
    load(main);
  } catch (thrown) {
    fail(thrown);
  }
  await Promise.all(bodies);
  // Lets calls that nothing awaits finish.
  await new Promise(setImmediate);
  return { requests, output, error };
}

function exit(status = 0) {
  throw new Error(`exit ${status}`);
}

function sdkOf(requests, replies) {
  function messagesOf(client, isBeta) {
    function send(parameters, options, endpoint = "") {
      if (requests.length >= MAX_REQUESTS) throw new Error("Too many requests");
      const body = JSON.parse(JSON.stringify(parameters));
      const betas = isBeta && body.betas ? { "anthropic-beta": body.betas.join(",") } : {};
      if (isBeta) delete body.betas;
      const headers = { ...client.defaultHeaders, ...betas, ...options?.headers };
      requests.push({ url: MESSAGES_URL + endpoint, headers, body });
      const turn = requests.filter(({ url }) => url === MESSAGES_URL).length - 1;
      return structuredClone({ ...FINAL_REPLY, model: body.model, ...replies[turn] });
    }
    return {
      create: async (parameters, options) => send(parameters, options),
      countTokens: async (parameters, options) => send(parameters, options, "/count_tokens").usage,
      stream(parameters, options) {
        const reply = send({ ...parameters, stream: true }, options);
        const stream = { on: () => stream, finalMessage: async () => reply, async *[Symbol.asyncIterator]() {} };
        return stream;
      },
    };
  }
  class Anthropic {
    constructor(options = {}) {
      this.messages = messagesOf(options, false);
      this.beta = { messages: messagesOf(options, true) };
    }
  }
  return Object.assign(Anthropic, { __esModule: true, default: Anthropic, Anthropic });
}
