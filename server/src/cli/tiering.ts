import { setFlagsFromString } from "node:v8";

/** From about this much source on, an optimised grammar saves more time than it takes to make. */
export const PAYS_FROM_CHARACTERS = 1_000_000;

/**
 * V8 spends 150 ms on optimising the parser after its first few lines, and the process cannot end before that.
 * This must be called before the parser is loaded.
 */
export function optimiseGrammarsFor(characters: number): void {
  if (characters >= PAYS_FROM_CHARACTERS) return;
  setFlagsFromString("--liftoff-only");
  // The code cache is saved on exit, and is valid only under the flags that the next run starts with.
  process.prependOnceListener("exit", () =>
    setFlagsFromString("--no-liftoff-only --wasm-dynamic-tiering --wasm-tier-up"),
  );
}
