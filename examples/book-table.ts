import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";

const bookTable = betaZodTool({
  name: "book_table",
  description: "Books a table at the restaurant for tonight.",
  strict: true,
  inputSchema: z.object({
    name: z.string().describe("Who the table is for."),
    guests: z.number().int().describe("How many will come."),
  }),
  run: ({ name, guests }) => `Booked for ${name}: ${guests} guests.`,
});

export const reply = await new Anthropic().beta.messages.toolRunner({
  model: "claude-opus-5-6",
  max_tokens: 1024,
  tools: [bookTable],
  messages: [{ role: "user", content: "A table for four, please." }],
});
