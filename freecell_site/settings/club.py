"""Sit&Go tables and the club rating."""
