import { items } from "./state.js";
import { add } from "./util.js";
import { ask } from "./llm.js";
add(items, "advisor-tool-2026-03-01"); ask();
