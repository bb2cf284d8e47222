"""A story of one stock, read by the part that each amount plays and not by its words."""
