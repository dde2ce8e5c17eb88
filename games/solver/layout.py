"""What never changes during a search: the variant, and how the cards lay at the start.

A *break* is a card that rests on one on which it could not be built. No move makes a break, so
while one is in place, everything beneath it is as it was at the start.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules import cards
from games.rules.deals import COLUMN_COUNTS, Variant
from games.rules.position import Position
from games.solver.cardsets import ALL_CARDS, CLUBS, RANK, CardSet, count, lowest
from games.solver.compiling import entry, inner

Layout = Any  # One record of type LAYOUT.

# Places are numbered: the columns from 0, and the cells from this.
FIRST_CELL = COLUMN_COUNTS[-1]
NO_CARD = 52  # Nothing lies above this, or above a card of the rank after it.

LAYOUT = np.dtype(
    [
        ("columns", np.int64),
        ("cells", np.int64),
        ("start", np.int64, 7),  # The fields of the first `Board`.
        ("blockers", np.int64),  # The breaks that lie over a card of lower rank.
        ("must_move", np.int64),  # Those over a lower card of their own suit, which must move.
        ("rests_on", np.int64, 52),  # For a break, the set of the one card that it rests on.
        ("uncovers", np.int64, 52),  # For a break, the run that it rests on.
        ("under", np.int64, 52),  # For a break, every card under it.
        ("above", np.int64, NO_CARD + RANK + 1),  # For any card, the breaks over it.
        ("place", np.int64, 52),  # For any card, where it lay.
        ("column_breaks", np.int64, FIRST_CELL),
        # For a column and how many of its breaks are left, the cards under them.
        ("buried", np.int64, (FIRST_CELL, 52)),
    ]
)
_DECK = list(cards.DECK)
_END = 255  # Of a column or a cell.


def layout_of(position: Position) -> Layout:
    _check(position)
    piles = (*position.columns, *(() if card is None else (card,) for card in position.cells))
    listed = np.frombuffer(bytes([_END]).join(map(bytes, (*piles, ()))), np.uint8)
    layout = np.zeros(1, LAYOUT)[0]
    _fill(layout, listed, len(position.columns), len(position.cells))
    return layout


@inner
def buried_by(layout: Layout, breaks: CardSet) -> CardSet:
    """The cards that lie somewhere under the breaks of a position."""
    buried = 0
    for column in range(layout.columns):
        buried |= layout.buried[column, count(breaks & layout.column_breaks[column])]
    return buried


@entry
def _fill(layout: Layout, listed: NDArray[np.uint8], columns: int, cells: int) -> None:
    """`listed` has the cards of each column from the bottom, and then of each cell."""
    layout.columns, layout.cells = columns, cells
    in_play = in_cells = bottoms = breaks = on_first = on_second = tops = 0
    pile = beneath = run = below = 0
    for index in range(len(listed)):
        card = int(listed[index]) & _END
        if card == _END:
            tops |= beneath & 1 << below & ~in_cells
            pile, beneath, run = pile + 1, 0, 0
            continue
        this = 1 << card
        layout.place[card] = pile if pile < columns else pile - columns + FIRST_CELL
        if pile >= columns:
            in_cells |= this
        elif not beneath:
            bottoms |= this
        elif below == (card ^ 1) + RANK:
            on_first |= this
        elif below == (card ^ 2) + RANK:
            on_second |= this
        else:
            _add_break(layout, pile, card, below, run, beneath)
            breaks, run = breaks | this, 0
        in_play, beneath, run, below = in_play | this, beneath | this, run | this, card
    sets = ALL_CARDS & ~in_play, in_cells, bottoms, breaks, on_first, on_second, tops
    for index, each in enumerate(sets):
        layout.start[index] = each


@inner
def _add_break(
    layout: Layout, column: int, card: int, below: int, run: CardSet, beneath: CardSet
) -> None:
    this, suit = 1 << card, card % RANK
    layout.rests_on[card], layout.uncovers[card], layout.under[card] = 1 << below, run, beneath
    layout.column_breaks[column] |= this
    layout.buried[column, count(layout.column_breaks[column])] = beneath
    lower = beneath & (1 << card - suit) - 1
    layout.blockers |= this * (lower != 0)
    layout.must_move |= this * (lower & CLUBS << suit != 0)
    while beneath:
        layout.above[lowest(beneath)] |= this
        beneath &= beneath - 1


def _check(position: Position) -> None:
    """Compiled code checks no index, so nothing but a real position may reach it."""
    Variant(len(position.columns), len(position.cells))
    found = [card for card in position.cells if card is not None]
    for column in position.columns:
        found += column
    for suit, height in enumerate(position.home):
        found += range(suit, height * 4, 4)
    if len(position.home) != len(cards.SUITS) or min(position.home) < 0 or sorted(found) != _DECK:
        raise ValueError("A position holds each of the 52 cards once.")
