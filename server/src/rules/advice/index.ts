import type { Rule } from "../rule";
import { confusableTools } from "./confusable-tools";
import { examplesAdvised } from "./examples-advised";
import { idleToolSearch } from "./idle-tool-search";
import { toolSearchAdvised } from "./tool-search-advised";

/** What works as it is, but could work better or cost less. */
export const ADVICE_RULES: readonly Rule[] = [toolSearchAdvised, idleToolSearch, confusableTools, examplesAdvised];
