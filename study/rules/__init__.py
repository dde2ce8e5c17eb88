"""What can be said of moves and ratings with neither Django nor the solver."""
