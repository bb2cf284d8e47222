"""Import, checking and storage of bars and instruments."""
