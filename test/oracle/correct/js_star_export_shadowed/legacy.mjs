export const model = "claude-3-opus-20240229";
export const tools = [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}];
export default model;
