/** Names what Python code imports. A package offers one thing under several paths, so the middle of a path is left out. */
import { COMPUTED_MEMBER } from "../../syntax/program";
import { optionsOf } from "../../values/choice";
import type { Value } from "../../values/value";
import { CALL, type Chain, chainsOf } from "../recognizer";

/** Packages that offer the same things as another. */
const TWINS: ReadonlyMap<string, string> = new Map([
  ["typing_extensions", "typing"],
  ["langchain_core", "langchain"],
  ["mcp_types", "mcp"],
]);

/** `pydantic.Field` for `pydantic.fields.Field`, and `builtins.str` for `str`. It reads the first `length` links, and passes over type arguments. */
export function nameOfChain({ module, names, values }: Chain, length: number = names.length): string | undefined {
  const isBuiltin = module === undefined && length === 1 && values[0]?.origin?.kind === "global";
  const call = names.indexOf(CALL);
  if (!isBuiltin && (module === undefined || (call >= 0 && call < length))) return undefined;
  // npm has packages of the same names, such as `langchain`.
  if (values.some(({ at }) => at.file.language !== "python")) return undefined;
  if (module === undefined) return `builtins.${names[0]}`;
  const [root, ...path] = module.split(".");
  for (const name of names.slice(0, length)) if (name !== COMPUTED_MEMBER) path.push(name);
  // Pydantic 1 lives on under `v1`, and writes other schemas.
  return root && !path.includes("v1") ? `${TWINS.get(root) ?? root}.${path.at(-1)}` : undefined;
}

/** The name of an imported thing, where it is the same on every path. */
export function importedName(value: Value): string | undefined {
  return chainsOf(value).some(({ names }) => names.includes(COMPUTED_MEMBER)) ? undefined : nameOfCallee(value);
}

function nameOfCallee(value: Value): string | undefined {
  const [first, ...others] = optionsOf(value).map((option) => {
    const [chain] = chainsOf(option.value);
    return chain && nameOfChain(chain);
  });
  return others.every((other) => other === first) ? first : undefined;
}

/** The name of the imported function or class whose call gave this value. */
export function calledName(value: Value): string | undefined {
  return value.kind === "unknown" && value.origin?.kind === "call" ? nameOfCallee(value.origin.callee) : undefined;
}

export interface MethodCall {
  /** The imported class, and the instance that its call gave. */
  readonly className: string;
  readonly instance: Value;
  /** The links after the instance, joined by dots: `tool.()` for `server.tool(…)`. */
  readonly path: string;
}

export function methodOfChain(chain: Chain): MethodCall | undefined {
  const built = chain.names.indexOf(CALL);
  const className = built < 0 ? undefined : nameOfChain(chain, built);
  const instance = chain.values[built];
  return className && instance ? { className, instance, path: chain.names.slice(built + 1).join(".") } : undefined;
}

/** The imported class whose class method of this name the chain ends in. */
export function factoryOfChain(chain: Chain, method: string): string | undefined {
  return chain.names.at(-1) === method ? nameOfChain(chain, chain.names.length - 1) : undefined;
}
