"""Every legal move from a board, but for those that only rename a column or a cell."""

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import Card
from games.solver.board import TO_CELL, TO_EMPTY_COLUMN, TO_HOME, Board, built_on, ready_for_home
from games.solver.cardsets import count, lowest, parents
from games.solver.compiling import inner
from games.solver.layout import Layout

Steps = NDArray[np.int8]  # Rows of (card, target).

# Each card could go to two parents, a cell, an empty column or home.
MAX_STEPS = 52 * 5


def new_steps() -> Steps:
    return np.empty((MAX_STEPS, 2), np.int8)


@inner
def list_steps(layout: Layout, board: Board, steps: Steps) -> int:
    """Fill `steps` from its start, and say how many there are."""
    free_cells = layout.cells - count(board.cells)
    empty_columns = layout.columns - count(board.bottoms)
    limit = (free_cells + 1) << empty_columns
    limit_to_empty = limit >> 1 if empty_columns else 0

    found = 0
    if free_cells:
        found = _add_each(steps, found, board.tops, TO_CELL)
    heads = board.tops | board.cells  # The cards that head a run of `size`.
    size = 1
    while heads and size <= limit:
        if size <= limit_to_empty:
            found = _add_each(steps, found, heads & ~board.bottoms, TO_EMPTY_COLUMN)
        targets = parents(heads) & board.tops
        while targets:
            target = lowest(targets)
            found = _add_each(steps, found, heads & _children(target), target)
            targets &= targets - 1
        heads = built_on(board, heads)
        size += 1
    return _add_each(steps, found, ready_for_home(board), TO_HOME)


@inner
def _children(parent: Card) -> int:
    return 1 << (parent ^ 1) - 4 | 1 << (parent ^ 2) - 4


@inner
def _add_each(steps: Steps, found: int, cards: int, target: int) -> int:
    while cards:
        steps[found, 0] = lowest(cards)
        steps[found, 1] = target
        found += 1
        cards &= cards - 1
    return found
