/** The calls that ask Pydantic for a schema. */
import type { Call } from "../../evaluate/library";
import { isTrue, textOf } from "../../values/read";
import { unknown } from "../../values/value";
import { argumentsBehind, argumentsOf, given } from "../python/arguments";
import { functionBehind } from "../python/functions";
import { methodOfChain, nameOfChain } from "../python/names";
import { argument, type CallRecognizer, KEEP, lastName } from "../recognizer";
import { isModel } from "./classes";
import { isSetter } from "./settings";
import { schemaOfAnnotation, schemaOfClass } from "./writer";

export const pydantic: CallRecognizer = ([chain, ...others]) => {
  if (others.length > 0) return undefined;
  const name = nameOfChain(chain);
  if (isSetter(name) || name === "pydantic.ConfigDict" || name === "pydantic.TypeAdapter") return KEEP;
  const method = methodOfChain(chain);
  // The function that it gives has the name and signature of the one that it is given.
  if (name === "pydantic.validate_call" || (method?.className === "pydantic.validate_call" && method.path === ""))
    return (call) => (functionBehind(argument(call, 0), call.reflect) ? argument(call, 0) : undefined);
  if (method?.className === "pydantic.TypeAdapter" && method.path === "json_schema") {
    const options = argumentsBehind(method.instance, ["type"]);
    const type = given(options, "type");
    const config = given(options, "config");
    return (call) =>
      type && !config && asksForDefaults(call)
        ? schemaOfAnnotation(call.reflect.annotationOf(type), call.reflect)
        : undefined;
  }
  const origin = chain.values.at(-1)?.origin;
  if (lastName(chain) !== "model_json_schema" || origin?.kind !== "member") return undefined;
  return (call) =>
    isModel(origin.of, call.reflect) && asksForDefaults(call)
      ? schemaOfClass(origin.of, call.reflect)
      : unknown(call.at);
};

function asksForDefaults(call: Call): boolean {
  const { open, fields } = argumentsOf(call, ["by_alias", "ref_template"]);
  return (
    !open &&
    [...fields].every(([key, { value }]) =>
      key === "by_alias" ? isTrue(value) : key === "mode" && textOf(value) === "validation",
    )
  );
}
