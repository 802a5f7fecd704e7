import type { Rule } from "../rule";
import { invalidMessage } from "./invalid-message";
import { invalidToolResult } from "./invalid-tool-result";
import { misplacedToolResult } from "./misplaced-tool-result";
import { orphanedToolResult } from "./orphaned-tool-result";
import { unansweredToolCall } from "./unanswered-tool-call";
import { unfinishedTurn } from "./unfinished-turn";

export const CONVERSATION_RULES: readonly Rule[] = [
  unansweredToolCall,
  orphanedToolResult,
  misplacedToolResult,
  invalidToolResult,
  invalidMessage,
  unfinishedTurn,
];
