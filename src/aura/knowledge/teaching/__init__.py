"""A memory that only review can extend: questions, candidates, contemplation and the corpus."""
