/** Parts that the rules' docs share. */
import { builtin, customTool } from "../examples";

export const LOOKUP = customTool("look_up_order");
export const SCRIPTED_LOOKUP = customTool("look_up_order", { allowed_callers: ["code_execution_20260120"] });
export const DEFERRED_LOOKUP = customTool("look_up_order", { defer_loading: true });
export const CODE_EXECUTION = builtin("code_execution_20260120", "code_execution");
export const TOOL_SEARCH = builtin("tool_search_tool_bm25_20251119", "tool_search_tool_bm25");
export const MCP_SERVER = { type: "url", name: "tickets", url: "https://mcp.example.com/sse" };
export const MCP_TOOLS = { type: "mcp_toolset", mcp_server_name: "tickets" };
export const MCP_REQUEST = { betas: ["mcp-client-2025-11-20"], mcp_servers: [MCP_SERVER] };
export const QUESTION = { role: "user", content: "Where is my order?" };
