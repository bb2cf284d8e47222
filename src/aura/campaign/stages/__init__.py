"""One module a block: each turns the candidates so far into those left, and a record."""
