"""A small grammar of arithmetic phrases, for texts about numbers alone. It reads every word."""
