"""What the rules raise. Every message is fit to show to a player."""


class SolutionError(ValueError):
    """Moves that don't amount to a win."""


class UnreadableError(SolutionError):
    """Text that isn't notation, or is past a limit."""


class IllegalMoveError(SolutionError):
    """A readable move that the rules forbid."""


class UnfinishedError(SolutionError):
    """Legal moves that stop short of the win."""


class WrongDealError(SolutionError):
    """A solution that doesn't win, and whose title names another deal."""
