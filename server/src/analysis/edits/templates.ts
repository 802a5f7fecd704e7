/** One literal in a helper can build many tools, and a fix for one of them must not change the others. */

import { ownEntryOf } from "../../requests/built-tools";
import type { Request, Tool } from "../../requests/request";
import { overriding } from "../../syntax/write/override";
import { groupBy } from "../../values/group";
import { getOrAdd } from "../../values/memo";
import type { Change, Layout } from "../../values/value";
import { variableNamed } from "../index/outline";
import type { Places } from "./places";

export interface Spared {
  readonly changes: readonly Change[];
  /** They change a literal that may build other tools too. */
  readonly isGeneric: boolean;
}

/** What one literal builds. */
interface Use {
  readonly takesAnyType: boolean;
  /** Tools of several types. */
  readonly isMixed: boolean;
  /** Several tools. */
  readonly isShared: boolean;
}

export class Templates {
  private readonly uses = new Map<Layout | undefined, Use>();
  private readonly toolsByLayout: ReadonlyMap<Layout | undefined, readonly Tool[]>;

  constructor(
    private readonly places: Places,
    requests: readonly Request[],
  ) {
    this.toolsByLayout = groupBy(
      requests.flatMap(({ entries }) => entries),
      ({ object }) => object.layout,
    );
  }

  /** Where it can, a key is set on the result of the helper's call. Undefined where a tool of another type would change. */
  spareOthers(changes: readonly Change[]): Spared | undefined {
    const spared: Change[] = [];
    let isGeneric = false;
    for (const [object, own] of groupBy(changes, (change) =>
      change.op === "set" || change.op === "unset" ? change.object : undefined,
    )) {
      const tools = (object?.layout && this.toolsByLayout.get(object.layout)) ?? [];
      const { takesAnyType, isMixed, isShared } = getOrAdd(this.uses, object?.layout, () => this.useOf(tools));
      const tool = isShared ? tools.find((one) => one.object === object) : undefined;
      const entry = tool && ownEntryOf(tool, tools);
      const override = entry && overriding(entry.valueAt, entry, own);
      if (isMixed && !override) return undefined;
      spared.push(...(override ? [override] : own));
      isGeneric ||= !override && (isShared || takesAnyType);
    }
    return { changes: spared, isGeneric };
  }

  private useOf(tools: readonly Tool[]): Use {
    const isSeveral = (key: (tool: Tool) => string | undefined): boolean =>
      new Set(tools.flatMap((tool) => key(tool) ?? [])).size > 1;
    const takesAnyType = tools.some((tool) => this.takesAnyType(tool));
    const isMixed = takesAnyType && isSeveral(({ type }) => type?.value);
    return { takesAnyType, isMixed, isShared: isMixed || isSeveral(({ name }) => name) };
  }

  /** Its `type` is a parameter, or a member of one. */
  private takesAnyType({ object, type }: Tool): boolean {
    const written = object.fields.get("type")?.entry?.valueAt;
    if (!written || written.start === type?.at.start || written.file.language === "json") return false;
    const occurrence = this.places.expressionAt(written);
    let node = occurrence?.node;
    while (node?.kind === "member") node = node.object;
    if (!occurrence || node?.kind !== "name") return node?.kind !== "conditional" && node?.kind !== "constant";
    return !variableNamed(node.name, occurrence.scope)?.values.length;
  }
}
