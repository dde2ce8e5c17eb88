"""Par: the fewest cells that win a deal, and then the fewest moves, with proof."""

import math
from time import monotonic

from games.rules.deals import Deck, Variant, numbered_deck
from games.rules.position import Position
from games.rules.replay import Win, replay
from games.solver import fast
from games.solver.results import Bounds, ParResult
from games.solver.shortest import shortest
from games.solver.store import BYTES_PER_POSITION

COLUMNS = 8
MAX_CELLS = 8

# Kept back from the memory limit for Python, Django, numba's compiler and the bound's table.
RESERVED_MB = 320
MIN_MEMORY_MB = RESERVED_MB + 16

# The part of the budget that is kept for finding some win, should the proof run out.
FALLBACK_SHARE = 0.1
MAX_FALLBACK_POSITIONS = 2_000_000


def prove(
    deal: int,
    *,
    memory_mb: int = 1024,
    max_positions: int | None = None,
    known: Bounds | None = None,
    seconds: float | None = None,
) -> ParResult:
    """Prove a deal's par, or as much of it as the limits allow.

    `memory_mb` is for the whole process, and `max_positions` for all the searches together.
    After `seconds` the proof stops, and only the short look for some win remains.
    `known` must be the bounds of an earlier result for this deal: it is believed.
    """
    deck, bounds = numbered_deck(deal), known or Bounds()
    _check(memory_mb, max_positions, bounds)
    room = (memory_mb - RESERVED_MB) * 2**20 // BYTES_PER_POSITION
    spare = min(int((max_positions or room) * FALLBACK_SHARE), MAX_FALLBACK_POSITIONS, room)
    deadline = math.inf if seconds is None else monotonic() + seconds
    stored = 0
    while bounds.cells_at_least <= MAX_CELLS:
        cells = bounds.cells_at_least
        capacity = room if max_positions is None else min(room, max_positions - spare - stored)
        if capacity < 1:
            break
        found = shortest(_dealt(deck, cells), capacity, deadline)
        stored += found.positions
        if found.win:
            _check_against(bounds, found.win)
            return ParResult(True, Bounds(*found.win.score), found.win, stored)
        if not found.impossible:
            bounds = max(bounds, Bounds(cells, found.moves_at_least))
            break
        bounds = Bounds(cells + 1)
    else:
        return ParResult(False, bounds, None, stored, unwinnable=True)
    win, positions = _any_win(deck, bounds.cells_at_least, spare)
    if win:
        _check_against(bounds, win)
    return ParResult(False, bounds, win, stored + positions)


def _any_win(deck: Deck, fewest_cells: int, budget: int) -> tuple[Win | None, int]:
    """A win with as few cells as the fast search can manage, and the positions that it took."""
    stored = 0
    for cells in range(fewest_cells, MAX_CELLS + 1):
        allowance = (budget - stored) // 2
        if allowance < 1:
            break
        start = _dealt(deck, cells)
        outcome = fast.search(start, max_positions=allowance)
        stored += outcome.positions
        if outcome.verdict == "won":
            return replay(start, outcome.moves), stored
    return None, stored


def _dealt(deck: Deck, cells: int) -> Position:
    return Position.dealt(deck, Variant(COLUMNS, cells))


def _check_against(bounds: Bounds, win: Win) -> None:
    if Bounds(*win.score) < bounds:
        raise ValueError(f"The deal has a win that is better than {bounds}: {win.solution}")


def _check(memory_mb: int, max_positions: int | None, known: Bounds) -> None:
    if memory_mb < MIN_MEMORY_MB:
        raise ValueError(f"A proof needs at least {MIN_MEMORY_MB} MB of memory.")
    if max_positions is not None and max_positions < 1:
        raise ValueError("A proof needs room for at least one position.")
    if known.cells_at_least < 1:
        raise ValueError("A win has at least one cell.")
