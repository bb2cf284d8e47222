"""From tagged words to clauses. Each module adds the rules of one part of the grammar."""
