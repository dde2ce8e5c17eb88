"""The board and games in progress."""
