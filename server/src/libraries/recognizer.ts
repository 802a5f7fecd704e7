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
import { absent, type ObjectValue, type Origin, type UnknownValue, unknown, type Value } from "../values/value";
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
  readonly playsReplies: boolean;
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
/** Further back than this, only the first of several alternatives is followed. */
const MAX_FORKED_LINKS = 9;

export function chainsOf(value: Value): Chain[] {
  const chains: Chain[] = [];
  for (const option of optionsOf(value))
    if (option.value.kind === "unknown") addChains(chains, option.value, option.when, [], []);
  return chains;
}

/** `names` and `values` are the links after `last`, and become the first chain's own. */
function addChains(chains: Chain[], last: UnknownValue, when: Guard, names: string[], values: UnknownValue[]): void {
  let value: Value = last;
  while (value.kind === "unknown" && value.origin && value.origin.kind !== "module" && names.length <= MAX_LINKS) {
    const origin: Origin = value.origin;
    names.unshift(origin.kind === "call" ? CALL : origin.kind === "member" ? origin.key : origin.name);
    values.unshift(value);
    if (origin.kind !== "member" && origin.kind !== "call") break;
    value = origin.kind === "member" ? origin.of : origin.callee;
  }
  if (value.kind === "unknown") {
    const module = value.origin?.kind === "module" ? value.origin.name : undefined;
    chains.push({ when, module, names, values });
    return;
  }
  for (const { value: link, when: also } of optionsOf(value).slice(
    0,
    names.length > MAX_FORKED_LINKS ? 1 : undefined,
  )) {
    if (link.kind === "unknown") addChains(chains, link, [...when, ...also], [...names], [...values]);
    // A class that is not modelled gives something out of sight, as any unknown does.
    else if (link.kind === "object") chains.push({ when: [...when, ...also], module: undefined, names, values });
  }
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
