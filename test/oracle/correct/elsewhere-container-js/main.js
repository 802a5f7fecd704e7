import { boot } from "./boot.js";
import { ask } from "./llm.js";
boot("advisor-tool-2026-03-01"); ask();
