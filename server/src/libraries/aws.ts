/** Bedrock through boto3 or the AWS SDK. The model stands outside the body, and the betas inside it. */

import type { Call } from "../evaluate/library";
import { UNSEEN_BETAS } from "../requests/betas";
import { type Draft, isClaudeModel, on } from "../requests/build";
import { bodyBetas, looksLikeRequest } from "../requests/endpoint";
import type { Environment } from "../requests/request";
import { standaloneDraft } from "../requests/standalone";
import { hasClaudeType, readTools } from "../requests/tools";
import { optionsOf } from "../values/choice";
import type { Guard } from "../values/guard";
import { get, isMissing } from "../values/read";
import { impliedObject, type ObjectValue } from "../values/value";
import { specifiedTools, withInferenceConfig, withToolConfig } from "./converse";
import { type CallRecognizer, eachObject, lastName, optionsOfCall, touchedChains } from "./recognizer";
import { unserialized } from "./standard/serialization";

const INVOKE = /^[iI]nvoke_?[mM]odel(?:_?[wW]ith_?[rR]esponse_?[sS]tream)?(?:Command)?$/;
const CONVERSE = /^[cC]onverse(?:_?[sS]tream)?(?:Command)?$/;

/** Through these members, code may rewrite the body on its way. */
const HOOKS = ["events", "middlewareStack"];

export const aws: CallRecognizer = ([chain], reader) => {
  const name = lastName(chain);
  if (!INVOKE.test(name) && !CONVERSE.test(name)) return undefined;
  return (call) =>
    void reader.later(call, (evaluation) =>
      eachObject(optionsOfCall(call), call, (params, path) =>
        readCall(
          call,
          params,
          path,
          CONVERSE.test(name),
          reader.environment,
          touchedChains(evaluation).some(({ names }) => HOOKS.includes(names.at(-2) ?? "")),
        ),
      ),
    );
};

function readCall(
  call: Call,
  params: ObjectValue,
  outerPath: Guard,
  isConverse: boolean,
  environment: Environment,
  isHooked: boolean,
): Draft[] {
  if (!params.fields.has("modelId")) return [];
  const model = get(params, "modelId");
  const written = isConverse ? get(params, "additionalModelRequestFields") : unserialized(get(params, "body"));
  return optionsOf(written).flatMap(({ value, when }): Draft[] => {
    const own =
      value.kind === "object"
        ? value
        : impliedObject(call.at, { tools: isMissing(value) ? undefined : value }, !isMissing(value));
    const body = isConverse ? withInferenceConfig(withToolConfig(own, get(params, "toolConfig")), params) : own;
    const { tools } = readTools(get(body, "tools"), "wire", environment.catalog);
    const hasOurTools = tools.some((tool) => hasClaudeType(tool, environment.catalog));
    if (!isClaudeModel(model, environment) && !hasOurTools && !looksLikeRequest(own, environment))
      return isConverse && model.kind !== "string" ? toolsForAnyModel(call, params, outerPath) : [];
    const draft = {
      at: call.at,
      body,
      model,
      platforms: on("bedrock_runtime"),
      platformAt: call.nameAt,
      betas: isHooked ? UNSEEN_BETAS : bodyBetas(body),
      path: [...outerPath, ...when],
    };
    return [{ ...draft, via: "aws", endpoint: isConverse ? "converse" : "messages" }];
  });
}

function toolsForAnyModel(call: Call, params: ObjectValue, path: Guard): Draft[] {
  const tools = specifiedTools(get(params, "toolConfig"));
  return tools.kind === "list" ? [standaloneDraft(call.at, path, { audience: "any-model", tools, server: tools })] : [];
}
