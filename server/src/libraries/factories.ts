/** The frameworks' factories, read as the wire tools that they produce. */

import type { FactorySpec } from "../catalog/types";
import type { Call } from "../evaluate/library";
import { snakeCase } from "../requests/tools";
import { isMissing } from "../values/read";
import { textAt } from "../values/source";
import {
  type Change,
  type Field,
  impliedObject,
  impliedString,
  type ObjectValue,
  type Value,
  Verbatim,
  type Written,
} from "../values/value";
import { isWithin, type VersionRange } from "../values/version";
import { argument, type CallRecognizer, type Chain, type CodeEnvironment, lastName } from "./recognizer";

export interface Provider {
  readonly framework: FactorySpec["framework"];
  readonly cloud?: "aws" | "bedrock" | "vertex";
}

/** The package that makes the AI SDK's factories, also for its other providers of Claude. */
export const PROVIDER_PACKAGE = "@ai-sdk/anthropic";

const PROVIDERS: Readonly<Record<string, Provider>> = {
  "@ai-sdk/anthropic": { framework: "ai-sdk" },
  "@ai-sdk/anthropic-aws": { framework: "ai-sdk", cloud: "aws" },
  "@ai-sdk/amazon-bedrock/anthropic": { framework: "ai-sdk", cloud: "bedrock" },
  "@ai-sdk/google-vertex/anthropic": { framework: "ai-sdk", cloud: "vertex" },
  "@ai-sdk/google-vertex/anthropic/edge": { framework: "ai-sdk", cloud: "vertex" },
  "@langchain/anthropic": { framework: "langchain" },
};

export function providerOf(module: string | undefined): Provider | undefined {
  return module !== undefined && Object.hasOwn(PROVIDERS, module) ? PROVIDERS[module] : undefined;
}

export const factories: CallRecognizer = ([chain], { environment }) => {
  const provider = providerOf(chain.module);
  const factory = provider && factoryOf(chain, provider, environment);
  return provider && factory && ((call) => wireTool(factory, provider, call, environment));
};

/** The factories that this provider has in some version. */
export function factoriesOf(provider: Provider, { catalog }: Pick<CodeEnvironment, "catalog">): FactorySpec[] {
  return catalog.factories.filter(
    (factory) =>
      factory.framework === provider.framework && (provider.cloud !== "vertex" || factory.onVertex !== false),
  );
}

/** The versions with the factory, in words, unless the project is known to use one of them. */
export function versionNeeded({ versions }: FactorySpec, used: VersionRange | undefined): string | undefined {
  if (!versions || isWithin(used, versions)) return undefined;
  return versions.replace(/>=(\S+)/, "$1 or later").replace(/\^((\d+)\S+) \|\| /, "$1 or a later $2.x, or ");
}

function factoryOf(chain: Chain, provider: Provider, { catalog }: CodeEnvironment): FactorySpec | undefined {
  return chain.names.at(-2) === "tools"
    ? catalog.factories.find((one) => one.framework === provider.framework && one.name === lastName(chain))
    : undefined;
}

function wireTool(factory: FactorySpec, provider: Provider, call: Call, environment: CodeEnvironment): ObjectValue {
  const { nameAt } = call;
  const options = argument(call, 0);
  const type = (provider.cloud === "bedrock" && factory.typeOnBedrock) || factory.type;
  const name = environment.catalog.tool(type)?.name;
  const tool = impliedObject(call.at.file === nameAt.file ? call.at : nameAt, {
    type: impliedString(type, nameAt),
    name: name ? impliedString(name, nameAt) : undefined,
  });
  const fields = new Map(tool.fields);
  for (const [option, field] of options.kind === "object" ? options.fields : []) {
    const key = Object.hasOwn(factory.options, option) ? factory.options[option] : undefined;
    if (key) fields.set(key, { ...field, value: key.includes("config") ? inSnakeCase(field.value) : field.value });
  }

  function rewrite(key: string, value: Written | undefined): Change[] | undefined {
    if (key === "name") return [];
    const major = environment.majorOf(PROVIDER_PACKAGE, nameAt.file);
    const available = factoriesOf(provider, environment);
    if (key === "type") {
      const target = available.find((one) => one.type === value);
      return target && textAt(nameAt) === factory.name ? [{ op: "respell", at: nameAt, name: target.name }] : undefined;
    }
    const option = [factory, ...available]
      .flatMap((one) => Object.entries(one.options))
      .find(([, wire]) => wire === key)?.[0];
    if (!option) return value === undefined ? [] : undefined;
    if (value === undefined) return options.kind === "object" ? [{ op: "unset", object: options, key: option }] : [];
    if ((factory.optionsSinceMajor?.[option] ?? 0) > (major ?? 0)) return undefined;
    const written = inCamelCase(value, key === "configs");
    if (options.kind === "object") return [{ op: "set", object: options, key: option, value: written }];
    return isMissing(options) ? [{ op: "add", list: call.args, value: { [option]: written } }] : undefined;
  }
  return { ...tool, fields, open: options.kind === "object" ? options.open : !isMissing(options), rewrite };
}

function inSnakeCase(value: Value): Value {
  if (value.kind !== "object") return value;
  const fields = [...value.fields].map(([key, field]): [string, Field] => [
    key === "deferLoading" ? snakeCase(key) : key,
    { ...field, value: inSnakeCase(field.value) },
  ]);
  // Without a layout nothing is added to it in the wire's spelling.
  return { ...value, fields: new Map(fields), layout: undefined };
}

/** `keepKeys` is for an object whose keys are the names of tools. */
function inCamelCase(value: Written, keepKeys: boolean): Written {
  if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof Verbatim) return value;
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [keepKeys ? key : camel(key), inCamelCase(inner, false)]),
  );
}
