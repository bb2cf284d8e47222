"""A strategy, bars and parameter points in; run reports out."""
