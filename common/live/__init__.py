"""Pages that keep themselves up to date. docs/live.md has the whole picture."""
