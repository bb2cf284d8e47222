"""Content-addressed stores, the run log and referential validation."""
