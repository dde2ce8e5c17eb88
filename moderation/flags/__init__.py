"""Automatic flags. Each opens a case for a moderator, and does nothing to the player."""
