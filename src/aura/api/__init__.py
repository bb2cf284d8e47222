"""What `import aura` offers, and what the command line and the MCP server call."""
