/** The fixes that several rules offer. */
import type { ToolSpec } from "../catalog/types";
import type { Subject } from "../requests/context";
import type { Request, Tool } from "../requests/request";
import { get, isMissing } from "../values/read";
import type { Change, ObjectValue, StringValue, Written } from "../values/value";
import { code } from "../wording/words";
import type { Fix } from "./fix";

export function removeKey(object: ObjectValue, key: string, caveat?: string): Fix {
  return { title: `Remove ${code(key)}`, changes: [{ op: "unset", object, key }], caveat };
}

export function renameKey(object: ObjectValue, key: string, to: string, caveat?: string): Fix {
  return { title: `Rename it to ${code(to)}`, changes: [{ op: "rename", object, key, to }], caveat };
}

export function setKey(object: ObjectValue, key: string, value: string | number, caveat?: string): Fix {
  return { title: `Set ${code(key)} to ${code(String(value))}`, changes: [{ op: "set", object, key, value }], caveat };
}

export function useText(target: StringValue, value: string, caveat?: string): Fix {
  return { title: `Use ${code(value)}`, changes: [{ op: "replace", target, value }], caveat };
}

export function allowDirectOnly(tools: readonly Tool[]): Fix {
  return {
    title: 'Set `allowed_callers` to `["direct"]`',
    changes: tools.map(({ object }): Change => ({ op: "set", object, key: "allowed_callers", value: ["direct"] })),
    caveat: `${tools.length > 1 ? "These tools are" : "The tool is"} then no longer called from code.`,
  };
}

/** Undefined where `tools` is not one list in sight. */
export function addToTools({ body }: Request, entries: readonly Written[]): Change[] | undefined {
  const list = get(body, "tools");
  if (entries.length === 0) return [];
  if (isMissing(list)) return [{ op: "set", object: body, key: "tools", value: entries }];
  return list.kind === "list" ? entries.map((value) => ({ op: "add", list, value })) : undefined;
}

export function addBuiltin(request: Request, spec: ToolSpec | undefined, caveat: string): Fix[] {
  const changes = spec && addToTools(request, [{ type: spec.type, name: spec.name }]);
  return changes ? [{ title: `Add ${code(spec.type)}`, changes, caveat }] : [];
}

export function addSearchTool({ request, catalog }: Subject): Fix[] {
  return catalog
    .versions("tool_search")
    .flatMap((spec) =>
      addBuiltin(request, spec, "Responses then hold search blocks, which must be sent back unchanged."),
    );
}
