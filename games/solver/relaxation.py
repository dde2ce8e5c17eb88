"""The relaxed game, whose exact cost is the admissible heuristic of the A* search.

Each card that rests on another is *linked* to it. A card goes home at no cost when it is next for
its foundation and nothing is linked to it. The only move is to cut a link that isn't under a break
(see `layout`). It costs 1, and the card, with whatever is built on it, then needs no cell or
column. A real move cuts one such link at most, so it can do no better.
"""

from typing import NamedTuple

from games.solver.board import Board, built_upon
from games.solver.cardsets import (
    ALL_CARDS,
    RANK,
    CardSet,
    count,
    first_opposites,
    lowest,
    next_for_home,
    second_opposites,
)
from games.solver.compiling import inner
from games.solver.layout import Layout, buried_by

_SUIT = 3  # The bits of a card that give its suit.
_CARD_BITS = 6


class RelaxedBoard(NamedTuple):
    """The first three sets are the linked cards, as in `Board`. The other two follow from them."""

    breaks: CardSet
    on_first: CardSet
    on_second: CardSet
    buried: CardSet  # Somewhere under a break.
    home: CardSet


@inner
def relax(layout: Layout, board: Board) -> RelaxedBoard:
    buried = buried_by(layout, board.breaks)
    relaxed = RelaxedBoard(board.breaks, board.on_first, board.on_second, buried, board.home)
    return cut(layout, relaxed, board.breaks & layout.must_move & ~buried)


@inner
def cut(layout: Layout, relaxed: RelaxedBoard, released: CardSet) -> RelaxedBoard:
    """Cut these cards' links, and let everything follow that costs nothing more.

    A break in `layout.must_move` is charged for in advance, and is cut once it is uncovered.
    """
    breaks, on_first, on_second, buried, home = relaxed
    while True:
        leaving = released & breaks
        breaks, on_first, on_second = (
            breaks & ~released,
            on_first & ~released,
            on_second & ~released,
        )
        while leaving:
            buried &= ~layout.uncovers[lowest(leaving)]
            leaving &= leaving - 1
        built_on = (first_opposites(on_first) | second_opposites(on_second)) << RANK
        ready = next_for_home(home) & ~buried & ~built_on
        home |= ready
        released = ready | breaks & layout.must_move & ~buried
        if not released:
            return RelaxedBoard(breaks, on_first, on_second, buried, home)


@inner
def deadlock(layout: Layout, relaxed: RelaxedBoard) -> CardSet:
    """A few cards, of which at least one must be cut. The board must still have a break.

    Each suit waits for one card to get out of the way, and that card waits for its own suit.
    With four suits, the waiting forms a cycle.
    """
    blocking = 0  # A card for each suit, packed side by side.
    rest = next_for_home(relaxed.home)
    while rest:
        card = lowest(rest)
        blocking |= _blocking_card(layout, relaxed, card) << (card & _SUIT) * _CARD_BITS
        rest &= rest - 1

    smallest = ALL_CARDS
    rest = next_for_home(relaxed.home)
    while rest:
        card, cycle = lowest(rest), 0
        while True:
            card = blocking >> (card & _SUIT) * _CARD_BITS & (1 << _CARD_BITS) - 1
            if cycle >> card & 1:
                break
            cycle |= 1 << card
        if count(cycle) < count(smallest):
            smallest = cycle
        rest &= rest - 1
    return smallest


@inner
def _blocking_card(layout: Layout, relaxed: RelaxedBoard, card: int) -> int:
    """The topmost break over a foundation's next card, or else the card that is built on it."""
    if relaxed.buried >> card & 1:
        return lowest(layout.above[card] & relaxed.breaks & ~relaxed.buried)
    return lowest(built_upon(relaxed.on_first, relaxed.on_second, 1 << card))


@inner
def links_cut_by_an_order(layout: Layout, board: Board, cuts: CardSet) -> tuple[CardSet, CardSet]:
    """Send all 52 cards home, the lowest that can first, once `cuts` have freed this board.

    Whatever the links, that order needs no other break cut. The answer is the cards whose link it
    would need cut if they were on their first parent, and on their second.
    """
    breaks = board.breaks & ~layout.must_move & ~cuts
    on_first, on_second = board.on_first & ~cuts, board.on_second & ~cuts
    buried = _under(layout, breaks)
    home = late_for_first = late_for_second = 0
    for _ in range(52):
        built_on = (first_opposites(on_first & ~home) | second_opposites(on_second & ~home)) << RANK
        ready = next_for_home(home) & ~buried & ~built_on
        ready &= -ready
        home |= ready
        late_for_first |= first_opposites(ready) >> RANK & ~home
        late_for_second |= second_opposites(ready) >> RANK & ~home
        if breaks & ready:
            buried = _under(layout, breaks & ~home)
    return late_for_first, late_for_second


@inner
def _under(layout: Layout, breaks: CardSet) -> CardSet:
    cards = 0
    while breaks:
        cards |= layout.under[lowest(breaks)]
        breaks &= breaks - 1
    return cards
