import anthropic

client = anthropic.Anthropic()

WEATHER = {
    "name": "get_weather",
    "description": "Returns today's weather in one city, as a sentence.",
    "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
}


def answer(question: str, look_up):
    messages = [{"role": "user", "content": question}]
    while True:
        reply = client.messages.create(model="claude-sonnet-5", max_tokens=1024, tools=[WEATHER], messages=messages)
        if reply.stop_reason != "tool_use":
            return reply
        # Asked about two cities, Claude makes two calls in one turn. This answers only the first.
        call = next(block for block in reply.content if block.type == "tool_use")
        result = {"type": "tool_result", "tool_use_id": call.id, "content": look_up(call.input["city"])}
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": [result]}]
