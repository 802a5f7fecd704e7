import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();

export async function main_1() {
  const key_2 = "current";
  const config_2 = { [key_2]: {"type":"auto"} };
  [1, 2].some(() => {
    try {
      const parameters_5 = { tool_choice: {"type":"any"} };
      Object.assign(parameters_5, { tool_choice: config_2.current, max_tokens: 1024, messages: [{"role":"user","content":"Hi"}], model: "claude-fable-5-1", tools: [{"name":"find","description":"Runs find.","input_schema":{"type":"object"}}] });
      client.beta.messages.create(parameters_5);
    } finally {
      config_2[key_2] = {"type":"any"};
    }
    return true;
  });
}
await main_1();
