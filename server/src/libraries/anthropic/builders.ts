/** The SDKs' helpers that build a tool, and the Python SDK's typed dictionaries. */
import type { Catalog } from "../../catalog/types";
import type { Span } from "../../values/source";
import { impliedObject, impliedString, type ObjectValue, type UnknownValue } from "../../values/value";
import { type CallRecognizer, chainsOf, KEEP, lastName } from "../recognizer";
import { isSdkChain } from "./client";
import { schemaHelper } from "./zod-tools";

export const builders: CallRecognizer = ([chain], reader) => {
  const { catalog } = reader.environment;
  if (!isSdkChain(chain)) return undefined;
  const name = lastName(chain);
  const helper = schemaHelper(name, reader);
  if (helper) return helper;
  if (name === "betaMemoryTool") return (call) => builtinTool(firstOf("memory", catalog), call.nameAt, catalog);
  if (/^mcpTools?$|^(?:async_)?mcp_tool$/.test(name)) return KEEP;
  const isTypedDict =
    /Param$|^MessageCreateParams\w*$|^Request$/.test(name) && /types\b/.test([chain.module, ...chain.names].join("."));
  return isTypedDict ? (call) => call.keywords ?? call.args.items[0]?.value : undefined;
};

/** `NOT_GIVEN` and `omit` stand for a parameter that is left out. */
export function isOmitted(member: UnknownValue): boolean {
  if (member.origin?.kind !== "member" || !/^(?:NOT_GIVEN|not_given|omit)$/.test(member.origin.key)) return false;
  return chainsOf(member).every(isSdkChain);
}

/** The tool that a subclass of one of the SDK's abstract tools is sent as. */
export function toolOfBase(base: UnknownValue, at: Span, catalog: Catalog): ObjectValue | undefined {
  const [chain] = chainsOf(base);
  const [, family, date] =
    /^Beta(?:Async)?Abstract(?:(Memory)Tool|(?:\w+)Toolset(\d{8}))$/.exec(
      chain && isSdkChain(chain) ? lastName(chain) : "",
    ) ?? [];
  const toolset = catalog.tools.find(
    (spec) => spec.toolset && spec.date === date && chain && lastName(chain).toLowerCase().includes(spec.family),
  );
  const tool = builtinTool(family ? firstOf("memory", catalog) : toolset?.type, at, catalog);
  // Its constructor takes options that we do not read.
  return tool && { ...tool, open: true };
}

function firstOf(family: string, catalog: Catalog): string | undefined {
  return catalog.versions(family)[0]?.type;
}

function builtinTool(type: string | undefined, at: Span, catalog: Catalog): ObjectValue | undefined {
  const spec = catalog.tool(type ?? "");
  if (!spec) return undefined;
  const name = spec.name === null ? undefined : impliedString(spec.name, at);
  return { ...impliedObject(at, { type: impliedString(spec.type, at), name }), rewrite: () => undefined };
}
