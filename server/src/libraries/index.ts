/** Finds the requests in source code. A new way of calling Claude is one file and one entry in `RECOGNIZERS`. */

import type { Call, Library, ModuleSource, Modules } from "../evaluate/library";
import { type Evaluation, evaluateFile } from "../evaluate/run";
import { buildRequest, type Draft } from "../requests/build";
import { gatherStandalone } from "../requests/standalone";
import { getOrAdd } from "../values/memo";
import type { SourceFile } from "../values/source";
import type { Value } from "../values/value";
import { pythonAgentSdk } from "./agent-sdk/python";
import { aiSdk } from "./ai-sdk/calls";
import { aiSdkTools } from "./ai-sdk/tools";
import { builders, isOmitted, toolOfBase } from "./anthropic/builders";
import { sdk } from "./anthropic/calls";
import { functionTools } from "./anthropic/function-tools";
import { aws } from "./aws";
import { curl } from "./curl";
import { factories } from "./factories";
import { fastmcp } from "./fastmcp/server";
import { http } from "./http";
import { langchain } from "./langchain/calls";
import { langchainPythonTools } from "./langchain/python-tools";
import { langchainTools } from "./langchain/tools";
import { mcpClient } from "./mcp/client";
import { mcpListHandlers } from "./mcp/list-handlers";
import { mcpFunctions } from "./mcp/python-functions";
import { mcpLists } from "./mcp/python-lists";
import { readToolTables } from "./mcp/tables";
import { mcpServers } from "./mcp/typescript";
import { readOwnTools } from "./own-tools";
import { pydantic } from "./pydantic/calls";
import { pydanticAi } from "./pydantic-ai/agents";
import { type CallRecognizer, type CodeEnvironment, chainsOf, type Handler, type Reader } from "./recognizer";
import { withRehearsals } from "./rehearsal";
import { RELEVANCE } from "./relevance";
import { STANDARD } from "./standard";
import { readLoose } from "./unsent-tools";
import { readWireTools } from "./wire-tools";
import { zod } from "./zod/calls";

const RECOGNIZERS: readonly CallRecognizer[] = [
  zod,
  pydantic,
  mcpFunctions,
  mcpLists,
  fastmcp,
  pythonAgentSdk,
  pydanticAi,
  functionTools,
  mcpServers,
  mcpListHandlers,
  mcpClient,
  sdk,
  builders,
  factories,
  aiSdkTools,
  aiSdk,
  langchainPythonTools,
  langchainTools,
  langchain,
  aws,
  curl,
  http,
];

type Pending = (evaluation: Evaluation) => readonly Draft[];

export function readCode(source: ModuleSource, modules: Modules, environment: CodeEnvironment): Draft[] {
  const { library, evaluation } = evaluateFile(source, modules, () => createLibrary(source.file, environment));
  const calls = library.pending.flatMap((read) => read(evaluation));
  const rehearsed = environment.playsReplies
    ? withRehearsals(calls, evaluation, (later) => createLibrary(source.file, environment, later), environment)
    : calls;
  const sent = gatherStandalone(rehearsed, environment.isClaudeInUse);
  const found = [
    ...sent,
    ...readToolTables(sent, evaluation, environment),
    ...readLoose(sent, evaluation, environment),
  ];
  const unsent = readWireTools(found, evaluation, environment);
  if (unsent.length > 0 && environment.isClaudeInUse()) found.push(...unsent);
  return [...found, ...readOwnTools(found, evaluation, source.file, environment)];
}

function createLibrary(
  file: SourceFile,
  environment: CodeEnvironment,
  later?: Reader["later"],
): Library & { readonly pending: readonly Pending[] } {
  const calls: { call: Call; read: Pending }[] = [];
  const handlers = new Map<Value, Handler | undefined>();
  const isJudged = (draft: Draft): boolean =>
    !draft.listedOnly && (!draft.isTentative || buildRequest(draft, environment).tools.length > 0);
  const reader: Reader = { environment, later: later ?? ((call, read) => void calls.push({ call, read })) };
  return {
    // A call may turn out to be muted only later in the pass.
    get pending() {
      return calls
        .filter(({ call }) => !call.muted)
        .map(
          ({ call, read }): Pending =>
            (evaluation) =>
              read(evaluation).map((draft) => ({ sentAt: call.sentAt, ...draft })),
        );
    },
    // A call that cannot run counts, since the flag that switches it off may turn out to change.
    hasFound: (evaluation) =>
      calls.some(({ call, read }) => call.at.file === file && !call.isDoubted && read(evaluation).some(isJudged)) ||
      readToolTables([], evaluation, environment).length > 0 ||
      readWireTools([], evaluation, environment).length > 0 ||
      readLoose([], evaluation, environment).some(isJudged),
    standard: STANDARD,
    relevance: RELEVANCE,
    isOmitted,
    instanceOf: (base, at) => toolOfBase(base, at, environment.catalog),
    handlerFor(callee): Handler | undefined {
      return getOrAdd(handlers, callee, () => findHandler(callee, reader));
    },
  };
}

function findHandler(callee: Value, reader: Reader): Handler | undefined {
  const [first, ...others] = chainsOf(callee);
  if (!first) return undefined;
  const chains = [first, ...others] as const;
  for (const recognize of RECOGNIZERS) {
    const handler = recognize(chains, reader);
    if (handler) return handler;
  }
  return undefined;
}
