/** Loaded on first use, so that a file without schemas or patterns never pays for them. */

let validator: typeof import("@cfworker/json-schema") | undefined;

export function jsonSchemaLibrary(): typeof import("@cfworker/json-schema") {
  validator ??= require("@cfworker/json-schema") as typeof import("@cfworker/json-schema");
  return validator;
}

export function re2Library(): typeof import("re2js") {
  return require("re2js");
}
