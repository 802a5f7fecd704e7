/** The names that the SDKs give their types, as far as an edit must change them. */
export interface SdkType {
  readonly name: string;
  readonly isBeta: boolean;
}

const SDK_MODULE = /^@anthropic-ai\/sdk(?:\/|$)|^anthropic(?:\.|$)/;

/** A custom tool, or one version of a built-in one. Python's names end in `Param`. */
const ONE_TOOL = /^(Beta)?(?:Tool|\w*\d{8})(Param)?$/;
const PLAIN_UNION = /^ToolUnion(Param)?$/;

/** The types of a request and its response that the beta method has a twin of, with `Beta` before the name. */
export const TWINNED = [
  ...["Message", "MessageParam", "StopReason", "Usage", "Tool", "ToolUnion", "ToolChoice", "RawMessageStreamEvent"],
  ...["Content", "Text", "Thinking", "ToolUse"].flatMap((kind) => [`${kind}Block`, `${kind}BlockParam`]),
  ...["ImageBlockParam", "ToolResultBlockParam"],
];

/** These are the same for both methods. */
const COMMON = /^(?:Model|Anthropic\w*|ClientOptions|\w*Error)$/;

export function isSdkTypesModule(module: string): boolean {
  return SDK_MODULE.test(module);
}

export function isVersionedType(name: string): boolean {
  return /\d{8}(?:Param)?$/.test(name);
}

/** The union that admits a built-in tool, in place of a type that does not. */
export function unionFor(name: string, needsBeta: boolean): SdkType | undefined {
  const [match, beta, param] = ONE_TOOL.exec(name) ?? [];
  const plain = needsBeta ? PLAIN_UNION.exec(name) : null;
  if (!match && !plain) return undefined;
  const isBeta = needsBeta || beta !== undefined;
  return { name: `${isBeta ? "Beta" : ""}ToolUnion${param ?? plain?.[1] ?? ""}`, isBeta };
}

/** Undefined where the beta method's type has no such name. */
export function betaTwinOf(name: string): SdkType | undefined {
  return TWINNED.includes(name) ? { name: `Beta${name}`, isBeta: true } : undefined;
}

export function isOfPlainMethod(names: readonly string[]): boolean {
  return names.length > 0 && !names.some((name) => name.startsWith("Beta") || COMMON.test(name));
}

/** The module that exports a type, and the names that lead to it from the package itself. */
export function homeOf({ name, isBeta }: SdkType, isPython: boolean): { module: string; names: string[] } {
  if (!isPython)
    return {
      module: `@anthropic-ai/sdk/resources/${isBeta ? "beta/" : ""}messages`,
      names: isBeta ? ["Beta", name] : [name],
    };
  const path = isBeta ? ["types", "beta"] : ["types"];
  return { module: ["anthropic", ...path].join("."), names: [...path, name] };
}
