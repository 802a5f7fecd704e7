import { Base } from "./base";
class Agent extends Base { value = "claude-sonnet-4-6"; }
new Agent().run();
