/** What a program is given from outside, and the defaults that it has for that. */
import { withDefault } from "../../evaluate/conditions";
import type { Intrinsic } from "../../evaluate/library";
import type { Machine } from "../../evaluate/machine";
import { readMember, writeMember } from "../../evaluate/members";
import { environmentOf } from "../../evaluate/modules";
import { copyObject, openObject, setField } from "../../evaluate/objects";
import { qualifiedName } from "../../evaluate/unknowns";
import { textOf } from "../../values/read";
import type { Span } from "../../values/source";
import {
  type Field,
  impliedObject,
  type ObjectValue,
  type UnknownValue,
  unknown,
  unproven,
  type Value,
} from "../../values/value";
import { type Intrinsics, keyword, positional } from "./intrinsic";

export function constantFor(machine: Machine, member: UnknownValue): Value | undefined {
  const key = member.origin?.kind === "member" ? member.origin.key : "";
  // Imports under it are still read, for the types that they name.
  if (key === "TYPE_CHECKING") return unproven(member.at);
  const isEnvironment =
    (key === "environ" || key === "env") && ["os.environ", "process.env"].includes(qualifiedName(member) ?? "");
  return isEnvironment ? environmentOf(machine, member.at) : undefined;
}

export const INPUTS: Intrinsics = {
  "os.getenv"(machine, call) {
    const [name, fallback = keyword(call, "default")] = call.args.items.map(({ value }) => value);
    const { freeFailures } = machine.counts;
    const value = name && readMember(machine, environmentOf(machine, call.at), name, call.at, true);
    machine.counts.freeFailures = freeFailures;
    return value && fallback ? withDefault(machine, value, fallback) : value;
  },
  "os.putenv": positional((machine, { at }, name, value) => {
    writeMember(machine, environmentOf(machine, at), name, value, true);
    return { kind: "null", at };
  }),
  "typer.Option typer.Argument": (machine, call) => {
    const fallback = keyword(call, "default") ?? call.args.items[0]?.value;
    return fallback && withDefault(machine, unknown(call.at), fallback);
  },
};

export function optionParserFor(name: string): Intrinsic | undefined {
  if (!name.startsWith("argparse.ArgumentParser.().")) return undefined;
  return name.endsWith(".add_argument")
    ? addArgument
    : name.endsWith(".set_defaults")
      ? setDefaults
      : name.endsWith(".parse_args")
        ? parseArguments
        : undefined;
}

function defaultsOf(machine: Machine, at: Span): Map<string, Field> {
  return machine.remember<ObjectValue>("argparse", "defaults", () => impliedObject(at, {})).fields as Map<
    string,
    Field
  >;
}

const addArgument: Intrinsic = (machine, call) => {
  const flags = call.args.items.flatMap(({ value }) => textOf(value) ?? []);
  const flag = textOf(keyword(call, "dest")) ?? flags.find((one) => one.startsWith("--")) ?? flags[0];
  const fallback = keyword(call, "default");
  const name = flag?.replace(/^-+/, "").replaceAll("-", "_");
  if (name && fallback && fallback.kind !== "null" && !keyword(call, "required"))
    defaultsOf(machine, call.at).set(name, { keyAt: call.at, value: fallback });
  return unknown(call.at);
};

const setDefaults: Intrinsic = (machine, { at, keywords }) => {
  for (const name of keywords?.fields.keys() ?? []) defaultsOf(machine, at).delete(name);
  return undefined;
};

const parseArguments: Intrinsic = (machine, { at, args }) => {
  if (args.items.some(({ value }) => value.kind === "list")) return undefined;
  const options = copyObject(machine, at, [], "record");
  openObject(machine, options);
  for (const [name, { value }] of defaultsOf(machine, at))
    setField(machine, options, name, withDefault(machine, unknown(at), value), at);
  return options;
};
