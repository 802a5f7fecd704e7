/** The API's rules for a history, written from its documentation and apart from Toolvet's own. */

const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const idsOf = (blocks, type, key) => blocks.filter((block) => block.type === type).map((block) => block[key]);

/** Why the API refuses this body, or undefined. */
export function refusalOf(body): string | undefined {
  const turns = [];
  for (const message of body.messages) {
    if (message.role !== "user" && message.role !== "assistant") return "unknown role";
    const blocks = blocksOf(message);
    if (!Array.isArray(blocks) || blocks.length === 0) return "no content";
    if (turns.at(-1)?.role === message.role) turns.at(-1).blocks.push(...blocks);
    else turns.push({ role: message.role, blocks: [...blocks] });
  }
  for (const [index, { role, blocks }] of turns.entries()) {
    const refusal = role === "user" ? ofAnswer(turns[index - 1]?.blocks ?? [], blocks) : undefined;
    if (refusal) return refusal;
  }
  const last = turns.findLastIndex(({ role }) => role === "assistant");
  return last < 0 ? undefined : ofLastTurn(turns[last].blocks, turns[last + 1]?.blocks, body);
}

function ofAnswer(asked, blocks) {
  const calls = idsOf(asked, "tool_use", "id");
  const results = blocks.filter(({ type }) => type === "tool_result");
  if (new Set(calls).size < calls.length) return "an id twice";
  if (String(calls.toSorted()) !== String(idsOf(blocks, "tool_result", "tool_use_id").toSorted()))
    return "calls and results differ";
  if (calls.length !== results.length) return "a result without an id";
  if (blocks.slice(0, results.length).some(({ type }) => type !== "tool_result")) return "results do not come first";
  const isContent = (content) =>
    typeof content === "string" || (Array.isArray(content) && content.every((block) => block?.type));
  return results.every(({ content = "" }) => isContent(content)) ? undefined : "data as content";
}

function ofLastTurn(asked, answer, { container }) {
  if (!answer) return idsOf(asked, "tool_use", "id").length > 0 ? "a call comes last" : undefined;
  const isPaused = idsOf(asked, "server_tool_use", "id").some((id) => !asked.some((block) => block.tool_use_id === id));
  if (isPaused && answer.some(({ type }) => type !== "tool_result")) return "speaks into an open turn";
  return asked.some(({ caller }) => caller && caller.type !== "direct") && !container ? "no container" : undefined;
}
