"""Runs documents: stages, verdicts and stored results."""
