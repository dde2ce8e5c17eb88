"""Getting better: reviews of games, puzzles, levels of difficulty and progress."""
