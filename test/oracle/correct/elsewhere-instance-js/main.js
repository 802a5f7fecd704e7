import { Agent } from "./llm.js";
const a = new Agent();
a.items.push("advisor-tool-2026-03-01");
a.ask();
