"""Searches for wins: `par` for the best, `near_best` for a short one, and `fast` for any.

Those modules load numba. This one, `limits` and `results` don't, so a web process may import them.
"""

from games.solver.limits import Limits
from games.solver.results import Bounds, Outcome, ParResult, Shortest

__all__ = ["Bounds", "Limits", "Outcome", "ParResult", "Shortest"]
