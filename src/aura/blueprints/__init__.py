"""Between blueprint documents and the expressions that the engine runs."""
