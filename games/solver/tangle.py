"""The easier game that gives the lower bound.

Each card that rests on another is *tied* to it. A card goes home, free of charge, when its turn
has come and nothing is tied to it. The only move is to cut a tie that isn't under a break. It
costs 1, and the card then floats, with whatever is built on it, and needs no cell. A real move
cuts one such tie at most, so it can do no better.
"""

from typing import NamedTuple

from games.solver.board import Board
from games.solver.cardsets import (
    ALL_CARDS,
    RANK,
    CardSet,
    count,
    first_opposites,
    lowest,
    second_opposites,
    wanted,
)
from games.solver.compiling import inner
from games.solver.layout import Layout

_SUIT = 3  # The bits of a card that give its suit.
_CARD_BITS = 6


class Tangle(NamedTuple):
    """The first three sets are the tied cards, as in `Board`. The other two follow from them."""

    breaks: CardSet
    on_first: CardSet
    on_second: CardSet
    buried: CardSet  # Somewhere under a break.
    home: CardSet


@inner
def tangle_of(layout: Layout, board: Board) -> Tangle:
    buried, rest = 0, board.breaks
    while rest:
        buried |= layout.uncovers[lowest(rest)]
        rest &= rest - 1
    tangle = Tangle(board.breaks, board.on_first, board.on_second, buried, board.home)
    return cut(layout, tangle, board.breaks & layout.doomed & ~buried)


@inner
def cut(layout: Layout, tangle: Tangle, loosed: CardSet) -> Tangle:
    """Cut these cards' ties, and let everything follow that costs nothing more.

    A doomed break must be cut in any case. It is paid for in advance, and cut once uncovered.
    """
    breaks, on_first, on_second, buried, home = tangle
    while True:
        leaving = loosed & breaks
        breaks, on_first, on_second = breaks & ~loosed, on_first & ~loosed, on_second & ~loosed
        while leaving:
            buried &= ~layout.uncovers[lowest(leaving)]
            leaving &= leaving - 1
        built_on = (first_opposites(on_first) | second_opposites(on_second)) << RANK
        ready = wanted(home) & ~buried & ~built_on
        home |= ready
        loosed = ready | breaks & layout.doomed & ~buried
        if not loosed:
            return Tangle(breaks, on_first, on_second, buried, home)


@inner
def deadlock(layout: Layout, tangle: Tangle, futile: CardSet) -> CardSet:
    """A few cards, of which at least one must be cut. The tangle must still have a break.

    Each suit waits for one card to get out of the way, and that card waits for its own suit.
    With four suits, the waiting goes round in a circle. Cuts known to be `futile` are left out.
    """
    obstacles = 0  # A card for each suit, packed side by side.
    rest = wanted(tangle.home)
    while rest:
        card = lowest(rest)
        obstacles |= _obstacle(layout, tangle, card) << (card & _SUIT) * _CARD_BITS
        rest &= rest - 1

    smallest = ALL_CARDS
    rest = wanted(tangle.home)
    while rest:
        card, circle = lowest(rest), 0
        while True:
            card = obstacles >> (card & _SUIT) * _CARD_BITS & (1 << _CARD_BITS) - 1
            if circle >> card & 1:
                break
            circle |= 1 << card
        if count(circle & ~futile) < count(smallest):
            smallest = circle & ~futile
        rest &= rest - 1
    return smallest


@inner
def _obstacle(layout: Layout, tangle: Tangle, card: int) -> int:
    """The topmost break over a card whose turn has come, or else the card that is built on it."""
    if tangle.buried >> card & 1:
        return lowest(layout.above[card] & tangle.breaks & ~tangle.buried)
    first, second = first_opposites(1 << card) >> RANK, second_opposites(1 << card) >> RANK
    return lowest(first & tangle.on_first | second & tangle.on_second)
