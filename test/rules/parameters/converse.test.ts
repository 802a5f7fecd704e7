import { expect, test } from "vitest";
import { alarms } from "../../support/check";

test.each([
  ['{"text": "{"}', ['error unsupported-prefill: "assistant"']],
  ['{"toolUse": call}', []],
])("in Converse, a last message of the assistant with %s", (block, expected) => {
  const text = `import boto3
boto3.client("bedrock-runtime").converse(modelId="global.anthropic.claude-sonnet-4-6",
    messages=[*history, {"role": "assistant", "content": [${block}]}])`;
  expect(alarms("py", text)).toEqual(expected);
});
