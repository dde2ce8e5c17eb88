"""The game itself: its rules, the solver, the board and classic play."""
