"""A lower bound on the moves still needed, which knows that cells are scarce.

It is the exact cost of an easier game. Its positions, *outlines*, say only which breaks are in
place. A card that isn't under a break goes home as soon as its turn comes; until then it is
*loose*, unless it is a break, and needs either a parent or a *slot*: a cell, or a column without
breaks. A card that has gone home still serves as a parent. The outline fixes the fewest slots
that must be in use, and the *surplus* counts how many more are. docs/solver.md shows why no real
move lowers the bound by more than it costs.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import Card
from games.rules.position import Position
from games.solver.board import Board, board_of
from games.solver.cardsets import (
    ALL_CARDS,
    RANK,
    CardSet,
    count,
    first_opposites,
    lowest,
    parents,
    second_opposites,
    set_of,
    twins,
    wanted,
)
from games.solver.compiling import inner
from games.solver.layout import Layout

HOPELESS = 63  # The bound where even the easier game is lost. Any other bound is lower.
SURPLUSES = 4  # A greater surplus is taken for the greatest of these, which only lowers the bound.
_UNKNOWN = 0  # An outline that has a break costs at least one move.
_MAX_PENDING = 52 * 10  # Every outline has fewer breaks than the last, and at most 10 successors.


class Outline(NamedTuple):
    number: int  # Its row in the table of costs.
    breaks: CardSet
    buried: CardSet  # Under a break.
    home: CardSet


class Bound(NamedTuple):
    costs: NDArray[np.int8]  # By outline and surplus; filled as they are needed.
    worth: NDArray[np.int64]  # What each break adds to an outline's number.
    pending: NDArray[np.int64]  # A stack of outlines whose costs are being worked out.
    floor: CardSet  # The bottom card of each column, at the start.


def new_bound(position: Position) -> Bound:
    board = board_of(position)
    worth = np.zeros(52, np.int64)
    outlines = 1
    for column in position.columns:
        breaks = [card for card in column if board.breaks >> card & 1]
        worth[breaks] = outlines
        outlines *= len(breaks) + 1
    costs = np.zeros((outlines, SURPLUSES), np.int8)
    pending = np.empty((_MAX_PENDING, len(Outline._fields)), np.int64)
    return Bound(costs, worth, pending, board.floor)


@inner
def outline_of(layout: Layout, bound: Bound, board: Board) -> Outline:
    number = buried = 0
    rest = board.breaks
    while rest:
        number += bound.worth[lowest(rest)]
        buried |= layout.uncovers[lowest(rest)]
        rest &= rest - 1
    return _without(layout, bound, Outline(number, board.breaks, buried, board.home), 0)


@inner
def estimate(layout: Layout, bound: Bound, earlier: Outline, board: Board) -> int:
    """The bound for a board, given its own outline or that of the board one step before."""
    outline = earlier
    if earlier.breaks & ~board.breaks:
        outline = _without(layout, bound, earlier, earlier.breaks & ~board.breaks)
    if not outline.breaks:
        return 0
    if bound.costs[outline.number, 0] == _UNKNOWN:
        _work_out(layout, bound, outline)
    loose = _loose(outline)
    surplus = count(loose & (board.cells | board.floor)) - _slots_needed(loose, outline.buried)
    return int(bound.costs[outline.number, min(surplus, SURPLUSES - 1)])


@inner
def _loose(outline: Outline) -> CardSet:
    return ALL_CARDS & ~(outline.breaks | outline.buried | outline.home)


@inner
def _slots_needed(loose: CardSet, buried: CardSet) -> int:
    """How many loose cards must go without a parent. Twins compete for the same two."""
    first = first_opposites(ALL_CARDS & ~buried) >> RANK
    second = second_opposites(ALL_CARDS & ~buried) >> RANK
    without_any = loose & ~(first | second)
    sharing_one = loose & twins(loose) & (first ^ second)
    return count(without_any) + (count(sharing_one) >> 1)


@inner
def _without(layout: Layout, bound: Bound, outline: Outline, leaving: CardSet) -> Outline:
    """The outline once these breaks have left, and all that can has gone home."""
    number, breaks, buried, home = outline
    while True:
        while leaving:
            card = lowest(leaving)
            number -= bound.worth[card]
            breaks &= ~(1 << card)
            buried &= ~layout.uncovers[card]
            leaving &= leaving - 1
        ready = wanted(home) & ~buried
        if not ready:
            return Outline(number, breaks, buried, home)
        home |= ready
        leaving = ready & breaks


@inner
def _work_out(layout: Layout, bound: Bound, first: Outline) -> None:
    """Fill in an outline's costs, and before them those of every outline that it leads to."""
    costs, pending = bound.costs, bound.pending
    depth = _put(pending, 0, first)
    while depth:
        row = pending[depth - 1]
        outline = Outline(row[0], row[1], row[2], row[3])
        if costs[outline.number, 0] != _UNKNOWN:
            depth -= 1
            continue
        waiting_from = depth
        for surplus in range(SURPLUSES):
            costs[outline.number, surplus] = HOPELESS
        loose = _loose(outline)
        needed = _slots_needed(loose, outline.buried)
        slots = layout.cells + layout.columns - count(bound.floor & outline.buried)
        movable = outline.breaks & ~outline.buried
        while movable:
            moved = movable & -movable
            movable &= movable - 1
            needed_with = _slots_needed(loose | moved, outline.buried)
            if needed_with > slots:
                continue
            after = _without(layout, bound, outline, moved)
            if after.breaks and costs[after.number, 0] == _UNKNOWN:
                depth = _put(pending, depth, after)
            if depth > waiting_from:
                continue
            orphan = parents(moved) & ~outline.buried == 0
            freed = count((loose | moved) & after.home)
            staying = _slots_needed((loose | moved) & ~after.home, outline.buried)
            new_floor = count(bound.floor & outline.buried & _loose(after))
            needed_after = _slots_needed(_loose(after), after.buried)
            for surplus in range(SURPLUSES):
                in_use = max(needed + surplus + orphan, needed_with)
                if in_use <= slots:
                    left = max(in_use - freed, staying) + new_floor - needed_after
                    cost = 1 + costs[after.number, min(left, SURPLUSES - 1)]
                    costs[outline.number, surplus] = min(costs[outline.number, surplus], cost)
        if depth > waiting_from:
            costs[outline.number, 0] = _UNKNOWN
            continue
        for surplus in range(1, SURPLUSES):
            tidied = costs[outline.number, surplus - 1] + 1
            costs[outline.number, surplus] = min(costs[outline.number, surplus], tidied)
        depth -= 1


@inner
def _put(pending: NDArray[np.int64], depth: int, outline: Outline) -> int:
    pending[depth, 0], pending[depth, 1], pending[depth, 2], pending[depth, 3] = outline
    return depth + 1
