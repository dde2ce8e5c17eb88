"""Par: the fewest cells that win a deal, and then the fewest moves, with proof."""

import math
from dataclasses import replace

from games.rules.deals import Deck, Variant, numbered_deck
from games.rules.position import Position
from games.rules.replay import Win
from games.solver import near_best
from games.solver.limits import Limits
from games.solver.results import Bounds, ParResult
from games.solver.shortest import shortest

COLUMNS = 8
MAX_CELLS = 8

# The part of the budget that is kept for finding a good win, should the proof run out.
FALLBACK_SHARE = 0.25
MAX_FALLBACK_POSITIONS = 4_000_000


def prove(deal: int, limits: Limits | None = None, known: Bounds | None = None) -> ParResult:
    """Prove a deal's par, or as much of it as the limits allow.

    At the deadline the proof stops, and only the short look for a good win remains.
    `known` must be the bounds of an earlier result for this deal: it is believed.
    """
    deck, limits, bounds = numbered_deck(deal), limits or Limits(), known or Bounds()
    if bounds.cells_at_least < 1:
        raise ValueError("A win has at least one cell.")
    spare = int(min(limits.positions * FALLBACK_SHARE, MAX_FALLBACK_POSITIONS))
    stored, win = 0, None
    for cells in range(bounds.cells_at_least, MAX_CELLS + 1):
        if (left := limits.after(spare + stored)).is_spent:
            break
        found = shortest(_dealt(deck, cells), left)
        stored, win = stored + found.positions, found.win
        if not found.impossible:
            bounds = max(bounds, Bounds(cells, found.moves_at_least))
            break
        bounds = Bounds(cells + 1)
    else:
        return ParResult(False, bounds, None, stored, unwinnable=True)
    if not win:
        fallback = replace(limits, positions=spare, deadline=math.inf)
        win, positions = _good_win(deck, bounds.cells_at_least, fallback)
        stored += positions
    if win and Bounds(*win.score) < bounds:
        raise ValueError(f"The deal has a win that is better than {bounds}: {win.solution}")
    return ParResult(bool(win and Bounds(*win.score) == bounds), bounds, win, stored)


def _good_win(deck: Deck, fewest_cells: int, limits: Limits) -> tuple[Win | None, int]:
    """A short win with as few cells as can be managed, and the positions that it took."""
    stored = 0
    for cells in range(fewest_cells, MAX_CELLS + 1):
        share = replace(limits, positions=(limits.positions - stored) * 2 // 3)
        if share.is_spent:
            break
        found = near_best.search(_dealt(deck, cells), share, proves=False)
        stored += found.positions
        if found.win:
            return found.win, stored
    return None, stored


def _dealt(deck: Deck, cells: int) -> Position:
    return Position.dealt(deck, Variant(COLUMNS, cells))
