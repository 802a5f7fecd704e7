import { tune } from "./boot.js";
import { agent } from "./llm.js";
tune(agent, "claude-sonnet-4-6"); agent.ask();
