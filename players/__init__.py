"""Accounts, Gold, lookup and the player page."""
