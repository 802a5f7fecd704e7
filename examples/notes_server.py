from mcp.server.fastmcp import FastMCP

server = FastMCP("notes")


# MCP allows a dot in a tool's name. Claude does not.
@server.tool(name="notes.search")
def search(query: str, limit: int = 10) -> list[str]:
    """Searches the user's notes. Returns the titles of the best matches."""
    return []
