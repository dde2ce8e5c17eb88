"""Classic play: streaks, the deal of the day, hints and history."""
