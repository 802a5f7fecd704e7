/** Functions that are part of a language: conversions, tests of types, members by name, and ways to end a path. */

import { callUnseen } from "../../evaluate/calls";
import { isInstanceOf } from "../../evaluate/classes";
import { booleanOf, computed, decide, truthOf, unprovenTest, withDefault } from "../../evaluate/conditions";
import { forgetScopes } from "../../evaluate/forget";
import { cellOf } from "../../evaluate/heap";
import type { Intrinsic } from "../../evaluate/library";
import type { Machine } from "../../evaluate/machine";
import { readMember, writeMember } from "../../evaluate/members";
import { isNoKey } from "../../evaluate/objects";
import { mapOptions } from "../../values/choice";
import { type Definite, impliedString, unknown, unproven } from "../../values/value";
import { harmless, type Intrinsics, positional } from "./intrinsic";

const ARRAY_TYPE = { kind: "global", name: "Array" } as const;

export const LANGUAGE: Intrinsics = {
  "Object.freeze Object.seal Promise.resolve Promise.all types.MappingProxyType": positional(
    (_machine, _call, value) => value,
  ),
  // It takes off indentation alone, which no check depends on.
  "textwrap.dedent": positional((_machine, _call, text) => text),
  "typing.cast typing_extensions.cast": positional((_machine, _call, _type, value) => value),
  "str String": positional((machine, call, value) =>
    mapOptions(value, (one) => (one.kind === "string" ? one : computed(machine, "text", call.at, [one]))),
  ),
  "Object.getPrototypeOf Reflect.getPrototypeOf type": positional((machine, _call, value) => {
    const cell = cellOf(machine, value);
    return cell?.form === "instance" ? cell.class?.prototype : undefined;
  }),
  "bool Boolean": positional((machine, { at }, value) => booleanOf(at, truthOf(machine, value))),
  isinstance: positional((machine, { at }, value, type) => booleanOf(at, isInstanceOf(machine, value, type, at))),
  "Array.isArray": positional((machine, { at }, value) =>
    booleanOf(at, isInstanceOf(machine, value, unknown(at, undefined, ARRAY_TYPE), at)),
  ),
  typeof: positional((machine, { at }, value) =>
    mapOptions(value, (one) => {
      const name = typeOf(machine, one);
      return name ? impliedString(name, at) : computed(machine, "typeof", at, [one]);
    }),
  ),
  getattr: positional((machine, { at }, owner, key, fallback) => {
    const value = readMember(machine, owner, key, at);
    return fallback ? withDefault(machine, value, fallback, isNoKey) : value;
  }, 1),
  hasattr: positional((machine, { at }, owner, key) =>
    booleanOf(
      at,
      decide(machine, owner, (one) =>
        one.kind === "unknown"
          ? truthOf(machine, computed(machine, "hasattr", at, [one, key]))
          : decide(machine, readMember(machine, one, key, at), (value) =>
              value.kind === "unknown" && !machine.callables.has(value) ? unprovenTest(value) : !isNoKey(value),
            ),
      ),
    ),
  ),
  "setattr object.__setattr__": positional((machine, { at }, owner, key, value) => {
    writeMember(machine, owner, key, value);
    return unproven(at);
  }),
  "globals locals vars exec eval Function"(machine, call) {
    if (call.args.items[0]?.value.kind !== "object") forgetScopes(machine, machine.scope);
    return { ...callUnseen(machine, call), isUnproven: true };
  },
  "process.exit Deno.exit sys.exit os._exit exit quit streamlit.stop argparse.ArgumentParser.().error"(
    machine,
    { at },
  ) {
    machine.frame.exits.push({ how: "throw", path: machine.path });
    return unproven(at);
  },
  /** A shell command's status. */
  outcome: harmless(false),
};

function typeOf(machine: Machine, value: Definite): string | undefined {
  if (value.kind === "unknown") return machine.callables.has(value) ? "function" : undefined;
  if (value.kind === "object") return machine.cells.get(value)?.form === "class" ? "function" : "object";
  return value.kind === "absent" ? "undefined" : value.kind === "null" || value.kind === "list" ? "object" : value.kind;
}

const READS =
  /^(?:Number|parseInt|parseFloat|isNaN|RegExp|Symbol|\w*Error|Exception|Math\.(?!random)|Number\.|path\.|Buffer\.from|TextEncoder|int|float|abs|round|sum|min|max|sorted|repr|format|type|id|hash|callable|issubclass|bytes|slice|divide|re\.|math\.|os\.path\.(?:join|dirname|abspath|realpath|basename)|pathlib\.Path$|typing\w*\.)(?:\b|(?<=\.))/;
/** The rest of the languages' own functions and modules that take nothing from outside the program. */
const COMPUTES = new RegExp(
  `^(?:${[
    "Object Array Reflect Proxy Promise Weak\\w+ String JSON Date BigInt\\w* (?:Uint|Int|Float)\\d+\\w*Array ArrayBuffer DataView",
    "Map Set Iterator Intl Atomics URL URLSearchParams TextDecoder Event\\w* CustomEvent AbortController AbortSignal Buffer",
    "Message(?:Channel|Port) \\w+Stream (?:en|de)codeURI\\w* atob btoa isFinite globalThis FormData Blob Request Response",
    "async_hooks events util(?!\\.parseArgs) url querystring stream vm lodash\\S*",
    "delattr range next iter map filter zip chr ord divmod pow bytearray memoryview complex object dir super aiter anext",
    "itertools functools operator collections dataclasses copy string heapq bisect contextvars contextlib threading queue",
    "enum decimal fractions datetime calendar textwrap types weakref struct array base64 hashlib urllib\\.parse graphlib",
    "configparser statistics inspect importlib ast shlex difflib fnmatch unicodedata io\\.(?:String|Bytes)IO asyncio concurrent sys\\.modules",
  ]
    .join("|")
    .replaceAll(" ", "|")})\\b`,
);
/** These read the clock or the disk. */
const TAKES_INPUT = /\.(?:exists|is_file|is_dir|glob|iterdir|now|utcnow|today)$/;

/** Any other standard function is not modelled, but its result is no free input either. */
export function computationFor(name: string): Intrinsic | undefined {
  if (TAKES_INPUT.test(name)) return undefined;
  if (READS.test(name)) return harmless(true);
  return COMPUTES.test(name) ? (machine, call) => callUnseen(machine, call, true) : undefined;
}
