"""Selection, deflation and the bootstrap, as pure functions."""
