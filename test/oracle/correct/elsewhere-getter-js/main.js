import { boot } from "./boot.js";
import { ask } from "./llm.js";
boot("claude-sonnet-4-6"); ask();
