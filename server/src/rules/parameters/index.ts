import type { Rule } from "../rule";
import { invalidFallback } from "./invalid-fallback";
import { invalidThinking } from "./invalid-thinking";
import { invalidThread } from "./invalid-thread";
import { unknownBeta } from "./unknown-beta";
import { unknownModel } from "./unknown-model";
import { unsupportedFeature } from "./unsupported-feature";
import { unsupportedPrefill } from "./unsupported-prefill";
import { unsupportedSampling } from "./unsupported-sampling";

/** What the model refuses besides tools. */
export const PARAMETER_RULES: readonly Rule[] = [
  unknownModel,
  unknownBeta,
  invalidThinking,
  unsupportedSampling,
  unsupportedPrefill,
  unsupportedFeature,
  invalidFallback,
  invalidThread,
];
