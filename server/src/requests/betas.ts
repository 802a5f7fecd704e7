/** Reads the places where betas are written, and says how to add to them and remove from them. */
import { substring } from "../syntax/strings";
import { optionsOf } from "../values/choice";
import { ALWAYS, compatible, conjoin, type Guard } from "../values/guard";
import { get, isGiven, isMissing, keyAt, membersOf } from "../values/read";
import {
  type Change,
  type Definite,
  HOLE,
  type Item,
  type ListValue,
  type ObjectValue,
  type StringValue,
  type Value,
} from "../values/value";
import type { Beta, Betas, MisplacedBetas, Remedy } from "./request";

export const BETA_HEADER = "anthropic-beta";

export const UNSEEN_BETAS: Betas = { sent: [], sight: "open", add: () => [] };

/** One place for betas: a list, or a header whose value is a comma-separated string. */
export interface Layer {
  readonly betas: readonly Beta[];
  /** It may hold betas that we cannot read. */
  readonly open: boolean;
  /** Where it is set, it replaces the layers below. */
  readonly set: "always" | "sometimes" | "never";
  /** The `anthropic-version` header beside it, if there is one. */
  readonly version?: Value;
  add(names: readonly string[], when: Guard): Change[] | undefined;
}

export const NO_LAYER: Layer = { betas: [], open: false, set: "never", add: () => undefined };
export const UNSEEN_LAYER: Layer = { ...NO_LAYER, open: true, set: "sometimes" };

/** The layer that a key of `object` holds. */
export function keyLayer(object: ObjectValue, key: string, form: "list" | "header"): Layer {
  const value = get(object, key);
  const unset: Change[] = [{ op: "unset", object, key }];
  const contents = optionsOf(value).map((option) =>
    readContent(option.value, option.when, value.kind === "choice" ? undefined : unset),
  );
  function add(names: readonly string[], when: Guard): Change[] | undefined {
    if (isMissing(value)) return [{ op: "set", object, key, value: form === "list" ? names : names.join(",") }];
    const changes = optionsOf(value)
      .filter((option) => compatible(option.when, when))
      .map((option) => extend(option.value, names));
    return changes.every((change) => change !== undefined) ? changes.flat() : undefined;
  }
  return {
    betas: contents.flatMap((content) => content.betas),
    open: contents.some((content) => content.open),
    set: isMissing(value) ? "never" : isGiven(value) ? "always" : "sometimes",
    add,
  };
}

/** The `anthropic-beta` header of a headers value. Header names ignore case, and a command may repeat one. */
export function headerLayer(headers: Value): Layer {
  const layers = optionsOf(headers).map(({ value, when }) => {
    if (value.kind !== "object") return { layer: isMissing(value) ? NO_LAYER : UNSEEN_LAYER, when };
    const keys = [...value.fields.keys()].filter((key) => key.trim().toLowerCase() === BETA_HEADER);
    const [first = keyLayer(value, BETA_HEADER, "header"), ...repeats] = keys.map((key) =>
      keyLayer(value, key, "header"),
    );
    const all = [first, ...repeats];
    const layer = { ...first, betas: all.flatMap((one) => one.betas), open: all.some((one) => one.open) };
    return { layer, when };
  });
  const everywhere = (set: Layer["set"]): boolean => layers.every(({ layer }) => layer.set === set);
  return {
    betas: layers.flatMap(({ layer, when }) =>
      layer.betas.map((beta) => ({ ...beta, when: conjoin(when, beta.when) ?? when })),
    ),
    open: layers.some(({ layer }) => layer.open),
    version: versionIn(headers),
    set: everywhere("always") ? "always" : everywhere("never") ? "never" : "sometimes",
    add(names, when) {
      const changes = layers.filter((one) => compatible(one.when, when)).map(({ layer }) => layer.add(names, when));
      return changes.every((change) => change !== undefined) ? changes.flat() : undefined;
    },
  };
}

function versionIn(headers: Value): Value | undefined {
  const keys = optionsOf(headers).flatMap(({ value }) => (value.kind === "object" ? [...value.fields.keys()] : []));
  const key = keys.find((one) => one.trim().toLowerCase() === "anthropic-version");
  return key === undefined ? undefined : get(headers, key);
}

/** The same for the headers under a key of `holder`, which are created where there are none yet. */
export function headersUnder(holder: ObjectValue, key: string): Layer {
  if (!isMissing(get(holder, key))) return headerLayer(get(holder, key));
  return {
    ...NO_LAYER,
    add: (names) => [{ op: "set", object: holder, key, value: { [BETA_HEADER]: names.join(",") } }],
  };
}

/** The betas of a request that has a single layer. */
export function betasOfLayer(layer: Layer, how: string, misplaced?: MisplacedBetas): Betas {
  return {
    sent: layer.betas,
    sight: layer.open ? "open" : "complete",
    misplaced,
    add: (names, when) => remedy(how, layer.add(names, when)),
  };
}

export function remedy(how: string, changes: readonly Change[] | undefined, caveat?: string): Remedy[] {
  return changes ? [{ how, changes, caveat }] : [];
}

/** A `betas` key in a body that is sent as it is, with the way to move it to `layer`. */
export function misplacedBetas(
  body: ObjectValue,
  reason: string,
  layer: Layer,
  how: string,
): MisplacedBetas | undefined {
  if (!body.fields.has("betas") || isMissing(get(body, "betas"))) return undefined;
  const written = keyLayer(body, "betas", "list");
  const names = written.betas.map((beta) => beta.name);
  const isPlain = !written.open && written.betas.every((beta) => beta.when.length === 0);
  const lacking = names.filter((name) => !layer.betas.some((beta) => beta.name === name));
  const additions = lacking.length > 0 ? layer.add(lacking, ALWAYS) : [];
  const changes: Change[] | undefined =
    isPlain && additions ? [{ op: "unset", object: body, key: "betas" }, ...additions] : undefined;
  const isAlwaysFilled = written.betas.some((beta) => beta.when.length === 0);
  return { at: keyAt(body, "betas"), names, isAlwaysFilled, reason, certain: true, remedies: remedy(how, changes) };
}

interface Content {
  readonly betas: readonly Beta[];
  readonly open: boolean;
}

/** `whenEmptied` takes the place of removing the last beta, since the API may refuse an empty header. */
function readContent(value: Definite, when: Guard, whenEmptied: readonly Change[] | undefined): Content {
  const list = listOf(value);
  if (list) {
    const contents = membersOf(list).members.map((member) => {
      const removal: Change[] = [{ op: "remove", item: member.item }];
      const isLast = list.items.length === 1 && !list.open;
      const emptied = isChoice(member.item) ? undefined : isLast ? whenEmptied : removal;
      return readContent(member.value, conjoin(when, member.when) ?? when, emptied);
    });
    return {
      betas: contents.flatMap((content) => content.betas),
      open: list.open || contents.some((content) => content.open),
    };
  }
  if (value.kind === "string") return { betas: splitHeader(value, when, whenEmptied), open: false };
  if (value.kind === "unknown")
    return { betas: value.partial ? splitHeader(value.partial, when, undefined) : [], open: true };
  return { betas: [], open: value.kind === "object" };
}

function isChoice(item: Item): boolean {
  return item.value.kind === "choice";
}

function listOf(value: Definite): ListValue | undefined {
  if (value.kind === "list") return value;
  return value.kind === "string" || value.kind === "unknown" ? value.joined : undefined;
}

function splitHeader(header: StringValue, when: Guard, whenEmptied: readonly Change[] | undefined): Beta[] {
  const names = [...header.value.matchAll(/[^,\s]+/g)];
  return names.flatMap((match, index) => {
    const [name] = match;
    if (name.includes(HOLE)) return [];
    const end = match.index + name.length;
    const previous = names[index - 1];
    const [from, to] = previous ? [previous.index + previous[0].length, end] : [match.index, names[1]?.index ?? end];
    const rest = header.value.slice(0, from) + header.value.slice(to);
    const removal: readonly Change[] | undefined =
      names.length === 1 ? whenEmptied : [{ op: "replace", target: header, value: rest }];
    return [{ name, when, written: substring(header, match.index, end), removal }];
  });
}

function extend(value: Definite, names: readonly string[]): Change[] | undefined {
  const list = listOf(value);
  if (list) return names.map((name) => ({ op: "add", list, value: name }));
  if (value.kind !== "string") return undefined;
  const separator = value.value.includes(", ") ? ", " : ",";
  return [{ op: "replace", target: value, value: [value.value, ...names].filter(Boolean).join(separator) }];
}
