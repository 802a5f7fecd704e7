import type { Rule } from "../rule";
import { firstBlockNotText } from "./first-block-not-text";
import { ignoredPause } from "./ignored-pause";
import { invalidMessage } from "./invalid-message";
import { invalidToolResult } from "./invalid-tool-result";
import { misplacedToolResult } from "./misplaced-tool-result";
import { orphanedToolResult } from "./orphaned-tool-result";
import { partialToolInput } from "./partial-tool-input";
import { staleHandler } from "./stale-handler";
import { unansweredToolCall } from "./unanswered-tool-call";
import { unfinishedTurn } from "./unfinished-turn";

export const CONVERSATION_RULES: readonly Rule[] = [
  unansweredToolCall,
  orphanedToolResult,
  misplacedToolResult,
  invalidToolResult,
  invalidMessage,
  unfinishedTurn,
  ignoredPause,
  firstBlockNotText,
  staleHandler,
  partialToolInput,
];
