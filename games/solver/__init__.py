"""Searches for wins: `par.prove` for the best one, `fast.search` for any.

Those two modules load numba. This one and `results` don't, so a web process may import them.
"""

from games.solver.results import Bounds, Outcome, ParResult

__all__ = ["Bounds", "Outcome", "ParResult"]
