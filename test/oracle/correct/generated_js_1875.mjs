import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();

function main_1() {
  const config_2 = { current: "claude-3-opus-20240229" };
  function* steps_3() {
    Reflect.set(config_2, "current", "claude-opus-5");
    yield 1;
    Reflect.set(config_2, "current", "claude-opus-5");
  }
  for (const step_3 of steps_3()) {
    function ask_4(overrides_4) { return client.beta.messages.create({ model: "claude-3-opus-20240229", ...overrides_4 }); }
    ask_4({ model: config_2.current, max_tokens: 1024, messages: [{"role":"user","content":"Hi"}] });
  }
}
main_1();
