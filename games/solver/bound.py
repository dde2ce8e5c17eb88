"""The lower bound on the moves that a board still needs: the fewest cuts that undo its tangle.

The proof only asks whether the bound is within a budget, which is much cheaper than its value.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.board import Board
from games.solver.cardsets import CardSet, count, scatter
from games.solver.compiling import inner
from games.solver.layout import Layout
from games.solver.tangle import Tangle, cut, deadlock, tangle_of

MAX_CUTS = 52  # There are fewer ties than cards.
MEMO_SIZE = 1 << 18

# What is known of one tangle: it takes at least `least` cuts, and at most `most`.
FACT = np.dtype([("ties", np.int64, 3), ("least", np.int32), ("most", np.int32)])


class Bound(NamedTuple):
    memo: NDArray[Any]  # A newcomer evicts whichever fact was in its place.
    trail: NDArray[np.int64]  # A row for each cut being tried: see `_remember`.


def new_bound(memo_size: int = MEMO_SIZE) -> Bound:
    trail = np.empty((MAX_CUTS, len(Tangle._fields) + 2), np.int64)
    return Bound(np.zeros(memo_size, FACT), trail)


@inner
def is_within(layout: Layout, bound: Bound, board: Board, budget: int) -> bool:
    """Whether the board's bound is at most `budget`. If it isn't, no win is that short.

    A depth-first search, with its own stack because numba can't cache a recursive function.
    A cut that has failed is *futile* in the branches beside it: had it helped later on, it would
    have helped at once.
    """
    budget -= count(board.breaks & layout.doomed)
    tangle = tangle_of(layout, board)
    depth = futile = 0
    while True:
        ways = 0
        if not tangle.breaks:
            if depth <= budget:
                break
        elif depth < budget:
            fact = _fact(bound, tangle)
            if depth + fact.most <= budget:
                break
            if depth + fact.least <= budget:
                ways = deadlock(layout, tangle, futile)
        while not ways:
            if depth == 0:
                return False
            depth -= 1
            tangle, ways, futile = _recall(bound, depth)
            if not ways:
                _fact(bound, tangle).least = budget - depth + 1
        # Cutting a break is the likelier way to succeed, so those go first.
        choices = ways & tangle.breaks or ways
        chosen = choices & -choices
        _remember(bound, depth, tangle, ways & ~chosen, futile | chosen)
        tangle = cut(layout, tangle, chosen)
        depth += 1
    for earlier in range(depth):
        _fact(bound, _recall(bound, earlier)[0]).most = budget - earlier
    return True


@inner
def _fact(bound: Bound, tangle: Tangle) -> Any:
    ties = tangle.breaks, tangle.on_first, tangle.on_second
    fact = bound.memo[scatter(ties, len(bound.memo))]
    if fact.ties[0] != ties[0] or fact.ties[1] != ties[1] or fact.ties[2] != ties[2]:
        fact.ties[0], fact.ties[1], fact.ties[2] = ties
        fact.least, fact.most = 1, MAX_CUTS
    return fact


@inner
def _remember(bound: Bound, depth: int, tangle: Tangle, ways: CardSet, futile: CardSet) -> None:
    """Keep what to go on with if the cut that is made at this depth fails."""
    row = bound.trail[depth]
    row[0], row[1], row[2], row[3], row[4] = tangle
    row[5], row[6] = ways, futile


@inner
def _recall(bound: Bound, depth: int) -> tuple[Tangle, CardSet, CardSet]:
    row = bound.trail[depth]
    return Tangle(row[0], row[1], row[2], row[3], row[4]), row[5], row[6]
