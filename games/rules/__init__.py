"""The rules of FreeCell, in the standard library alone.

`score` and `SolutionError` are the public names. The modules beneath serve the site itself.
"""

from games.rules.errors import SolutionError
from games.rules.readings import score

__all__ = ["SolutionError", "score"]
