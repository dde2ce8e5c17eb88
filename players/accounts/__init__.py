"""Signing up, logging in, and a person's own details."""
