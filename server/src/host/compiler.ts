import { setFlagsFromString } from "node:v8";

/** Compiled code is valid only under the flags that it was made with. So Node's modules load before these, and ours after. */
export function tuneCompiler(...moreFlags: readonly string[]): void {
  for (const name of ["node:child_process", "node:crypto", "node:fs/promises", "node:net", "node:tty"]) require(name);
  // The work is spread over thousands of functions. Most run too seldom to leave the interpreter by themselves, and
  // inlining the others takes the optimiser longer than it saves. Together they take a quarter off a large check.
  for (const flag of ["--always-sparkplug", "--no-turbo-inlining", ...moreFlags]) setFlagsFromString(flag);
}
