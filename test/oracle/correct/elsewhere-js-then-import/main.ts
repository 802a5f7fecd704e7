import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import {cfg} from "./config";
import {go} from "./boot";
await go(); 
await client.messages.create({ model: cfg.model, max_tokens: 1024, messages: [{"role": "user", "content": "Hi"}], tools: [{"name": "ping", "description": "Looks up a record.", "input_schema": {"type": "object", "properties": {}}}] });

