/** What each way of calling Claude works from. */
import type { Call } from "../evaluate/library";
import type { Evaluation } from "../evaluate/run";
import type { Touch } from "../evaluate/state";
import type { Draft } from "../requests/build";
import type { Environment } from "../requests/request";
import { optionsOf } from "../values/choice";
import type { Guard } from "../values/guard";
import { getOrCompute } from "../values/memo";
import type { SourceFile } from "../values/source";
import { absent, type ObjectValue, type UnknownValue, unknown, type Value } from "../values/value";
import type { VersionRange } from "../values/version";

/** The members that a project's adapter reads of its own tool objects, whose `name` it passes on unchanged. */
export interface OwnFormat {
  /** `server` registers them with an MCP server. `mcp` only writes them with MCP's keys, which other libraries use too. */
  readonly target: "claude" | "mcp" | "server";
  readonly descriptionKey: string;
  readonly schemaKey: string;
  readonly isSchemaAsIs: boolean;
}

export interface CodeEnvironment extends Environment {
  /** Empty for a file whose text shows no tool. Otherwise it may read the whole project. */
  ownFormats(): readonly OwnFormat[];
  /** The project calls Claude somewhere, or declares a model. It may read the whole project, so ask last. */
  isClaudeInUse(): boolean;
  /** Of an npm package or Python distribution that this file uses, where the project shows it. See `isWithin`. */
  versionOf(packageName: string, file: SourceFile): VersionRange | undefined;
  /** The major version, where `versionOf` leaves only one. */
  majorOf(packageName: string, file: SourceFile): number | undefined;
}

export interface Reader {
  readonly environment: CodeEnvironment;
  /** Reads a request once the whole file has been evaluated, since a client may be patched anywhere in it. */
  later(call: Call, read: (evaluation: Evaluation) => readonly Draft[]): void;
}

export type Handler = (call: Call) => Value | undefined;

/** Gives a handler if the callee, in each of its alternatives, is one that it knows. */
export type CallRecognizer = (chains: readonly [Chain, ...Chain[]], reader: Reader) => Handler | undefined;

/** How a value was reached: `anthropic`, `.Anthropic`, `()`, `.messages`, `.create`. */
export interface Chain {
  readonly when: Guard;
  /** The module that it starts from. */
  readonly module?: string;
  /** A global's name, or keys, and `()` for a call. */
  readonly names: readonly string[];
  /** The value after each of `names`. */
  readonly values: readonly UnknownValue[];
}

export const CALL = "()";

const MAX_LINKS = 48;

export function chainsOf(value: Value): Chain[] {
  return optionsOf(value).flatMap((option) =>
    option.value.kind === "unknown" ? chainsFrom(option.value, option.when, [], []) : [],
  );
}

function chainsFrom(
  value: UnknownValue,
  when: Guard,
  names: readonly string[],
  values: readonly UnknownValue[],
): Chain[] {
  const { origin } = value;
  if (!origin || names.length > MAX_LINKS) return [{ when, names, values }];
  if (origin.kind === "module") return [{ when, module: origin.name, names, values }];
  const longer = [
    [origin.kind === "call" ? CALL : origin.kind === "member" ? origin.key : origin.name, ...names],
    [value, ...values],
  ] as const;
  if (origin.kind === "global") return [{ when, names: longer[0], values: longer[1] }];
  const before = optionsOf(origin.kind === "member" ? origin.of : origin.callee).slice(
    0,
    names.length > 8 ? 1 : undefined,
  );
  return before.flatMap(({ value: link, when: also }) => {
    if (link.kind === "unknown") return chainsFrom(link, [...when, ...also], ...longer);
    // A class that is not modelled gives something out of sight, as any unknown does.
    return link.kind === "object" ? [{ when: [...when, ...also], names: longer[0], values: longer[1] }] : [];
  });
}

/** The members of unknown values that the code assigns or calls, each as the chain that ends in it. */
export function touchedChains({ touches }: Evaluation): (Chain & Pick<Touch, "how" | "value">)[] {
  return getOrCompute(touched, touches, () =>
    touches.flatMap(({ owner, key, how, value }) =>
      (owner.kind === "unknown" ? chainsOf(owner) : [{ when: [], names: [], values: [] }]).map((chain) => ({
        ...chain,
        names: [...chain.names, key],
        how,
        value,
      })),
    ),
  );
}

const touched = new WeakMap<object, ReturnType<typeof touchedChains>>();

export function lastName(chain: Chain): string {
  return chain.names.at(-1) ?? "";
}

/** The arguments that the call at this place in the chain was given. */
export function argumentsAt(chain: Chain, index: number): readonly Value[] {
  const origin = chain.values[index]?.origin;
  return origin?.kind === "call" ? origin.args : [];
}

/** The options of the call at this place in the chain: its keywords, or else its first argument. */
export function optionsAt(chain: Chain, index: number): Value {
  const value = chain.values[index];
  if (value?.origin?.kind !== "call") throw new Error("there is no call at this place in the chain");
  return value.origin.keywords ?? value.origin.args[0] ?? absent(value.at);
}

export function argument({ args }: Call, position: number): Value {
  const isCertain = args.items.slice(0, position + 1).every((item) => item.when.length === 0);
  return isCertain ? (args.items[position]?.value ?? absent(args.at)) : unknown(args.at);
}

/** A call's keywords, or else its first argument. */
export function optionsOfCall(call: Call): Value {
  return call.keywords ?? argument(call, 0);
}

/** Reads each alternative of a value that is an object, on its own path. */
export function eachObject(
  value: Value,
  call: Call,
  read: (object: ObjectValue, path: Guard) => readonly Draft[],
): Draft[] {
  return optionsOf(value).flatMap((option) =>
    option.value.kind === "object" ? read(option.value, [...call.path, ...option.when]) : [],
  );
}

/** For calls that are known to leave their arguments alone, and whose results are read later. */
export const KEEP: Handler = () => undefined;
