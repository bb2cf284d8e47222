"""Sealed data and its verifying loader."""
