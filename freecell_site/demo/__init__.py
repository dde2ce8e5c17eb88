"""Simulated players for `serve --demo`. Every win of theirs is a real solution, verified."""
