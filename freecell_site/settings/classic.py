"""Streaks, the deal of the day, pools and hints."""
