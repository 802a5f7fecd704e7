/** Classes whose constructor is made from their fields, such as a dataclass. */
import { namedMembersOf } from "../syntax/walk";
import { mapOptions } from "../values/choice";
import { absent, type ObjectValue, unknown, unproven, type Value } from "../values/value";
import { callValue } from "./calls";
import { classMember } from "./classes";
import { withDefault } from "./conditions";
import { forget, forgetSlot } from "./forget";
import { cellOf } from "./heap";
import { callProtocol } from "./instances";
import { certainItems } from "./lists";
import type { Machine } from "./machine";
import { isNoKey, setField } from "./objects";
import { adopt, snapshot } from "./snapshot";
import type { ClassValue, Invocation } from "./state";
import { aliasOf } from "./unknowns";

/** Without `call`, any field may have been given. */
export function fillRecord(
  machine: Machine,
  self: ClassValue,
  instance: ObjectValue,
  call: Invocation | undefined,
): Value {
  const { standard } = machine.library;
  const members = self.lineage.toReversed().flatMap((owner) =>
    namedMembersOf(owner.expression)
      .filter(({ annotation }) => annotation)
      .map((member) => ({ ...member, owner })),
  );
  const fields = [...new Map(members.map((member) => [member.name, member])).values()].map((member) => {
    // A subclass replaces a field's default only by declaring the field again.
    const declared = classMember(member.owner, member.name);
    return { ...member, declared, rule: declared && standard.fieldRule(declared) };
  });
  const positional = call && certainItems(machine, call.args);
  const isPlain =
    positional &&
    (positional.length === 0 ||
      (self.lineage.length === 1 &&
        fields.every(({ rule, annotation }) => !rule?.isMoved && annotation?.().kind !== "member")) ||
      fields.slice(0, positional.length).every(({ rule, declared }) => !rule?.isMoved && !declared));
  for (const [position, { name, at, declared, rule }] of fields.entries()) {
    const isFree = !call || call.keywords?.open || self.style === "settings";
    const isHidden =
      call && (!isPlain || (rule?.isMoved && call.keywords && !call.keywords.fields.has(name) && !isFree));
    const given =
      call?.keywords?.fields.get(name)?.value ??
      (isHidden ? aliasOf(at, [call.args, call.keywords ?? call.args]) : positional?.[position]?.value) ??
      absent(at);
    const initial = (): Value | undefined => {
      if (rule?.factory) return callValue(machine, rule.factory, [], at);
      const value = rule ? rule.fallback : declared;
      return value && (value.kind === "list" || value.kind === "object") && !cellOf(machine, value)?.class
        ? adopt(machine, snapshot(machine, value), at)
        : value;
    };
    const value = mapOptions(given, (one) => {
      if (!isNoKey(one)) return one;
      const fallback = initial();
      return isFree
        ? fallback
          ? withDefault(machine, unknown(at), fallback)
          : unknown(at)
        : (fallback ?? unproven(at));
    });
    setField(machine, instance, name, value, at);
  }
  const cell = cellOf(machine, instance);
  for (const member of self.lineage.flatMap((one) => [...one.declared.values()])) {
    const validated = standard.fieldRule(member)?.validates ?? [];
    if (validated === "all") forget(machine, instance);
    else
      for (const name of cell ? validated : []) {
        forget(machine, instance.fields.get(name)?.value ?? absent(instance.at));
        if (cell) forgetSlot(machine, cell, name);
      }
  }
  callProtocol(machine, instance, ["__post_init__", "__attrs_post_init__", "model_post_init"], [], instance.at);
  return absent(instance.at);
}
