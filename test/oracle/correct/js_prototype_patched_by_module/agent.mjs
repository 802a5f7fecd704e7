export class Agent { model() { return "claude-3-opus-20240229"; } }
