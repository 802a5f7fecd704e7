import type { Json } from "../values/value";

/** A request file for a rule's docs. `fields` adds to it and replaces its model. */
export function example(tools: readonly Json[], fields: Readonly<Record<string, Json>> = {}): Json {
  return { model: "claude-opus-5", max_tokens: 1024, ...fields, tools, messages: fields.messages ?? [] };
}

/** The same with its headers and platform in sight. */
export function envelope(body: Json, beta?: string): Json {
  return { url: "https://api.anthropic.com/v1/messages", headers: beta ? { "anthropic-beta": beta } : {}, body };
}

export function customTool(name: string, fields: Readonly<Record<string, Json>> = {}): Json {
  return {
    name,
    description: `Runs ${name} and returns JSON.`,
    input_schema: { type: "object", properties: {} },
    ...fields,
  };
}

export function builtin(type: string, name: string | null, fields: Readonly<Record<string, Json>> = {}): Json {
  return name === null ? { type, ...fields } : { type, name, ...fields };
}

export const DISPLAY = { display_width_px: 1280, display_height_px: 800 };
