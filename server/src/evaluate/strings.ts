/** Putting strings together, while keeping track of where each part is written. */

import { concatenate, substring } from "../syntax/strings";
import { mapOptions, optionsOf } from "../values/choice";
import { textIn } from "../values/read";
import type { Span } from "../values/source";
import {
  HOLE,
  impliedString,
  type ListValue,
  partialText,
  type StringValue,
  unproven,
  type Value,
} from "../values/value";
import { newList } from "./lists";
import type { Machine } from "./machine";
import { snapshot } from "./snapshot";
import type { Invocation } from "./state";
import type { TextOperation } from "./traits";
import { derived } from "./unknowns";

/** Strings can double at every step. Past these they are unknown. */
const MAX_LENGTH = 4_000_000;
const MAX_PIECES = 20_000;
const MAX_SPLIT_LENGTH = 2000;
const MAX_COMBINATIONS = 12;

export function joinText(at: Span, parts: readonly Value[]): Value {
  const [only] = parts;
  if (
    only &&
    parts.length === 1 &&
    optionsOf(only).every(({ value }) => value.kind === "string" || (value.kind === "unknown" && !value.aliases))
  )
    return only;
  const index = parts.findIndex((part) => part.kind === "choice");
  const choice = parts[index];
  const combinations = parts.reduce((count, part) => count * optionsOf(part).length, 1);
  // In JSON text a choice stays a hole, for the JSON reader to put back where it belongs.
  const isJson = parts.some((part) => textIn(part)?.value.includes("{"));
  if (choice && combinations <= MAX_COMBINATIONS && !isJson)
    return mapOptions(choice, (option) => joinText(at, parts.with(index, option)));

  const texts = parts.map(textFor);
  const isTooLarge =
    texts.reduce((sum, text) => sum + text.value.length, 0) > MAX_LENGTH ||
    texts.reduce((sum, text) => sum + (text.pieces?.length ?? 1) + (text.fills?.size ?? 0), 0) > MAX_PIECES;
  if (isTooLarge) return unproven(at);
  const text = concatenate(at, texts);
  return parts.every((part) => part.kind === "string" || part.kind === "number")
    ? text
    : partialText(text, derived(at, parts));
}

function textFor(part: Value): StringValue {
  if (part.kind === "string") return part;
  if (part.kind === "number") return impliedString(String(part.value), part.at);
  return (
    (part.kind === "unknown" && part.partial) || {
      kind: "string",
      at: part.at,
      value: HOLE,
      pieces: [],
      fills: new Map().set(0, part),
    }
  );
}

export function joinList(machine: Machine, list: ListValue, separator: Value, at: Span): Value {
  const joined = snapshot(machine, list);
  if (joined.kind !== "list" || separator.kind !== "string") return derived(at, [list]);
  const isPlain = joined.items.every((item) => item.when.length === 0 && item.value.kind === "string");
  const between = impliedString(separator.value, separator.at);
  const parts = joined.items.flatMap((item) => [item.value, between]).slice(0, -1);
  const text = isPlain ? joinText(at, [impliedString("", at), ...parts]) : derived(at, [list]);
  return separator.value.trim() === "," && (text.kind === "string" || text.kind === "unknown")
    ? { ...text, joined }
    : text;
}

/** Undefined for a method that is not modelled. */
export function callStringMethod(
  machine: Machine,
  string: StringValue,
  operation: TextOperation | undefined,
  { at, args, keywords }: Invocation,
): Value | undefined {
  const { value } = string;
  const values = args.items.map((item) => item.value);
  const texts = values.every((one) => one.kind === "string") && !keywords ? values.map((one) => one.value) : undefined;
  const only = texts?.length === 1 ? texts[0] : undefined;
  const changed = (text: string): Value => (text === value ? string : impliedString(text, string.at));
  switch (operation) {
    case "join":
      return (
        values[0] &&
        mapOptions(values[0], (list) =>
          list.kind === "list" ? joinList(machine, list, string, at) : derived(at, [list]),
        )
      );
    case "same":
      return string;
    case "trim": {
      const start = value.length - value.trimStart().length;
      return values.length > 0 ? undefined : substring(string, start, Math.max(value.trimEnd().length, start));
    }
    case "lower":
      return changed(value.toLowerCase());
    case "upper":
      return changed(value.toUpperCase());
    case "includes":
    case "startsWith":
    case "endsWith":
      return only === undefined ? undefined : { kind: "boolean", at, value: value[operation](only) };
    case "replaceFirst":
    case "replaceAll": {
      const [old, next] = texts?.length === 2 ? texts : [];
      if (!old || next === undefined || next.includes("$") || value.length > MAX_SPLIT_LENGTH) return undefined;
      return changed(operation === "replaceAll" ? value.replaceAll(old, next) : value.replace(old, next));
    }
    case "split": {
      if (!only || value.length > MAX_SPLIT_LENGTH) return undefined;
      let start = 0;
      const items = value.split(only).map((part) => {
        const item = { value: substring(string, start, start + part.length), when: [] };
        start += part.length + only.length;
        return item;
      });
      return newList(machine, at, items);
    }
    default:
      return undefined;
  }
}
