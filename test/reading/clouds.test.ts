import { describe, expect, test } from "vitest";
import { analyse, findings } from "../support/check";
import { BASH, BASIC, twins } from "./support";

const CODE = '{ "type": "code_execution_20260120", "name": "code_execution" }';
const SCREEN = '{ "type": "computer_20251124", "name": "computer", "display_width_px": 8, "display_height_px": 6 }';
const SCREEN_BETA = '"computer-use-2025-11-24"';
const ON_BEDROCK = '"us.anthropic.claude-sonnet-4-6"';

describe("the SDKs' cloud clients", () => {
  test.each([
    ["AnthropicBedrock", "bedrock-sdk", ["bedrock_runtime"]],
    ["AnthropicBedrockMantle", "bedrock-sdk", ["bedrock_mantle"]],
    ["AnthropicVertex", "vertex-sdk", ["google_cloud_google_managed"]],
    ["AnthropicFoundry", "foundry-sdk", ["foundry_hosted_on_anthropic", "foundry_hosted_on_azure"]],
    ["AnthropicAWS", "aws-sdk", ["claude_platform_on_aws"]],
  ])("%s shows its platform", (name, library, platforms) => {
    const programs = {
      ts: `import { ${name} } from "@anthropic-ai/${library}";\nnew ${name}({ region }).messages.create({ model });`,
      py: `from anthropic import Async${name}\nAsync${name}(region=region).messages.create(model=model)`,
    };
    for (const [extension, text] of Object.entries(programs))
      expect(analyse(extension, text).analysis.requests.map((one) => one.platforms[0].value)).toEqual([platforms]);
  });

  twins(
    "error unsupported-platform",
    {
      "an import under another name": {
        ts: `import Claude from "@anthropic-ai/«sdk¦bedrock-sdk»"; new Claude().messages.create({ model, tools: [${BASIC}] });`,
        py: `from anthropic import «Anthropic¦AnthropicBedrock as Anthropic»\nAnthropic().messages.create(model=model, tools=[${BASIC}])`,
      },
      Vertex: {
        ts: `import { AnthropicVertex } from "@anthropic-ai/vertex-sdk"; new AnthropicVertex().messages.create({ model: SONNET, tools: [«${BASIC}¦${CODE}»] });`,
        py: `anthropic.AnthropicVertex(region=region).messages.create(model="claude-haiku-4-5@20251001", tools=[«${BASIC}¦${CODE.replace("20260120", "20250825")}»])`,
      },
      "a client and its tools chosen together": {
        ts: `
        import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
        (onAws ? new AnthropicBedrock() : client).messages.create({ model, tools: «onAws¦!onAws» ? [] : [${BASIC}] });`,
        py: `
        claude = anthropic.AnthropicBedrock() if cloud == "aws" else client
        claude.messages.create(model=model, tools=[] if cloud «==¦!=» "aws" else [${BASIC}])`,
      },
      "a test of the client's class": {
        py: `
        def ask(claude):
            tools = [] if isinstance(claude, anthropic.AnthropicBedrock) else [${BASIC}]
            return claude.messages.create(model=model, tools=«tools¦[${BASIC}]»)
        ask(anthropic.AnthropicBedrock())`,
        ts: `
        import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
        const claude = new AnthropicBedrock();
        claude.messages.create({ model, tools: «claude instanceof AnthropicBedrock¦offline» ? [] : [${BASIC}] });`,
      },
      "a client of the model's spelling": {
        py: `get_client().messages.create(model=«SONNET¦${ON_BEDROCK}», tools=[${BASIC}])`,
      },
    },
    { noFix: true },
  );

  twins("error missing-beta", {
    "Bedrock's client takes `betas`": {
      py: `anthropic.AnthropicBedrock().beta.messages.create(model=${ON_BEDROCK}, tools=[${SCREEN}]«, betas=[${SCREEN_BETA}]¦»)`,
    },
    "or betas in the body": {
      py: `anthropic.AnthropicBedrock().messages.create(model=${ON_BEDROCK}, tools=[${SCREEN}]«, extra_body={"anthropic_beta": [${SCREEN_BETA}]}¦»)`,
    },
    "Vertex over HTTP": {
      sh: `curl "https://$REGION-aiplatform.googleapis.com/v1/projects/$ID/locations/$REGION/publishers/anthropic/models/claude-sonnet-4-6:rawPredict" «-H "anthropic-beta: computer-use-2025-11-24"¦» -d '{ "anthropic_version": "vertex-2023-10-16", "messages": [], "tools": [${SCREEN}] }'`,
    },
  });

  twins("error retired-model", {
    "a Foundry deployment may have any name": {
      py: `anthropic.AnthropicFoundry().messages.create(model="«anthropic.claude-sonnet-4-5-20250929-v1:0¦claude-sonnet-4-5»")`,
    },
    "a cloud keeps its own schedule": {
      py: `«anthropic.AnthropicVertex()¦client».messages.create(model="claude-sonnet-4«@¦-»20250514", tools=[${BASH}])`,
    },
  });

  test("a header is needless only where the platform is known", () => {
    const call = (client) =>
      `import anthropic\n${client}.beta.messages.create(model="claude-sonnet-4-6", tools=[{"type": "web_fetch_20250910", "name": "web_fetch"}], betas=["web-fetch-2025-09-10"])`;
    expect(findings("py", call("anthropic.Anthropic()"))).toEqual(['hint needless-beta: "web-fetch-2025-09-10"']);
    expect(findings("py", call("get_client()"))).toEqual([]);
  });
});

describe("boto3 and the AWS SDK", () => {
  const body = (tool, betas = "") =>
    `{ "anthropic_version": "bedrock-2023-05-31", "messages": log, "tools": [${tool}]${betas} }`;
  const betas = `«, "anthropic_beta": [${SCREEN_BETA}]¦»`;
  const commands = 'import { InvokeModelCommand, ConverseStreamCommand } from "@aws-sdk/client-bedrock-runtime";';
  twins("error missing-beta", {
    InvokeModel: {
      ts: `${commands} runtime.send(new InvokeModelCommand({ modelId: ${ON_BEDROCK}, body: new TextEncoder().encode(JSON.stringify(${body(SCREEN, betas)})) }));`,
      py: `import boto3\nboto3.client("bedrock-runtime").invoke_model_with_response_stream(modelId=${ON_BEDROCK}, body=json.dumps(${body(SCREEN, betas)}))`,
    },
    Converse: {
      ts: `${commands} runtime.send(new ConverseStreamCommand({ modelId: ${ON_BEDROCK}, additionalModelRequestFields: { "tools": [${SCREEN}]${betas} } }));`,
      py: `runtime.converse(modelId=${ON_BEDROCK}, toolConfig={"tools": [{"toolSpec": {"name": "a", "inputSchema": {"json": {"type": "object"}}}}]}, additionalModelRequestFields={"tools": [${SCREEN}]${betas}})`,
    },
    "an event hook that adds them": {
      py: `
        «runtime.meta.events.register("before-call.*", add_betas)¦»
        runtime.invoke_model(modelId=${ON_BEDROCK}, body=json.dumps(${body(SCREEN)}))`,
    },
  });

  const old = SCREEN.replace("20251124", "20250124");
  twins("error unsupported-model", {
    "a region's prefix, but not an ARN": {
      py: `runtime.invoke_model(modelId="«arn:aws:bedrock:eu-west-1:1:application-inference-profile/abc¦eu.anthropic.claude-sonnet-4-6»", body=json.dumps(${body(old, ', "anthropic_beta": ["computer-use-2025-01-24"]')}))`,
    },
  });

  twins("error foreign-tool-format", {
    "another vendor's model on Bedrock": {
      py: `runtime.invoke_model(modelId=«"mistral.mistral-large-2407-v1:0"¦${ON_BEDROCK}», body=json.dumps({"messages": log, "tools": [{"type": "function", "function": {"name": "a", "parameters": {"type": "object"}}}]}))`,
    },
  });
});
