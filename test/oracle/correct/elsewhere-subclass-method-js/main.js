import { Agent } from "./impl.js";
new Agent().run();
