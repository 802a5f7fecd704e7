import { boot } from "./boot.js";
import { ask } from "./llm.js";
boot(); ask();

