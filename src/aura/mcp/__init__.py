"""The MCP server: one project, offered to a language model as tools."""
