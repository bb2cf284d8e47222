"""The ways to tie a question to the facts. Each writes equations, or gives up."""
