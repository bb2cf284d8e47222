"""One module a block: its slots in a process, and its record in a result."""
