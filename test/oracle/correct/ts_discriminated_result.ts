import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
type Result = { ok: true; model: string } | { ok: false; model: string; reason: string };
const check = (model: string): Result => (Number(model.split("-")[1]) < 4 ? { ok: false, model, reason: "old" } : { ok: true, model });
const usable = ["claude-3-opus-20240229", "claude-opus-5"].map(check).filter((r): r is Extract<Result, { ok: true }> => r.ok);
for (const { model } of usable) await client.messages.create({ model: model, max_tokens: 256, messages: [{ role: "user", content: "Hi" }] });
