/** Logs, output and assertions. They change nothing, and what is written in them declares no tool. */
import type { Intrinsic } from "../../evaluate/library";
import { textIn } from "../../values/read";
import type { UnknownValue } from "../../values/value";
import { chainsOf } from "../recognizer";
import { harmless } from "./intrinsic";

const DISPLAYS =
  /^(?:print|console|expect|(?:vitest|@jest\/globals|chai)\.expect|assert|logging|loguru|structlog|pprint|rich|IPython\.display|(?:click|typer)\.s?echo|pino|winston|consola|debug|util\.inspect|streamlit(?!\.session_state))(?:\.|$)/;
const LEVELS: ReadonlySet<string> = new Set(["debug", "info", "warn", "warning", "error", "exception"]);

const display: Intrinsic = (machine, call) => {
  machine.displays.push(call.at);
  const result = harmless(false)(machine, call);
  machine.lastUnseenCall = undefined;
  return result;
};

/** A logger that is handed in shows no import. It is known by a level's method that takes a message first. */
const logged: Intrinsic = (machine, call) => {
  const message = call.args.items[0]?.value;
  return message && textIn(message) ? display(machine, call) : undefined;
};

export function displayFor(name: string, callee: UnknownValue): Intrinsic | undefined {
  if (DISPLAYS.test(name)) return display;
  const isLevel = callee.origin?.kind === "member" && LEVELS.has(callee.origin.key) && !callee.aliases;
  return isLevel && chainsOf(callee).every(({ module }) => module === undefined) ? logged : undefined;
}
