"""Sit&Go tables, matches and frames."""
