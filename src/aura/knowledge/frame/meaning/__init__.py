"""From clauses to quantities and relations. Each module reads one part of their meaning."""
