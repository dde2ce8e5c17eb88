"""The championship's games: posts, records, leads and freezing."""
