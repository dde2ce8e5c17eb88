"""A position as compiled code sees it: for each card, what it rests on.

That says everything but the order of the columns and of the cells, which doesn't matter.
"""

from typing import NamedTuple

from games.rules.cards import Card
from games.solver.cardsets import (
    ALL_CARDS,
    RANK,
    UP_TO_THREES,
    UP_TO_TWOS,
    CardSet,
    first_opposites,
    lowest,
    next_for_home,
    same_colour,
    second_opposites,
)
from games.solver.compiling import inner
from games.solver.layout import Layout, buried_by

# Where a card can be sent, other than onto one of the cards 0 to 51.
TO_CELL = 52
TO_EMPTY_COLUMN = 53
TO_HOME = 54

Key = tuple[int, int, int]
_SPARE = 64 - 52
_PIECE = (1 << _SPARE) - 1


class Board(NamedTuple):
    """Each card is in exactly one of the first six sets."""

    home: CardSet
    cells: CardSet
    bottoms: CardSet  # At the bottom of a column.
    breaks: CardSet  # Still on the card where it started, which isn't a parent.
    on_first: CardSet  # Built on the first of its two parents.
    on_second: CardSet
    tops: CardSet  # The uncovered card of each column.


@inner
def start_of(layout: Layout) -> Board:
    sets = layout.start
    return Board(sets[0], sets[1], sets[2], sets[3], sets[4], sets[5], sets[6])


@inner
def pack(board: Board) -> Key:
    """Three bits a card, with nothing lost. A card that is home is in none of the three sets.

    The third set is cut into pieces, to fill the spare bits of the other two and then 28 more.
    """
    one = board.cells | board.on_first | board.on_second
    two = board.bottoms | board.on_first
    three = board.breaks | board.on_second
    return one | three << 52, two | three >> _SPARE << 52, three >> 2 * _SPARE


@inner
def unpack(layout: Layout, key: Key) -> Board:
    one, two = key[0] & ALL_CARDS, key[1] & ALL_CARDS
    three = key[0] >> 52 & _PIECE | (key[1] >> 52 & _PIECE) << _SPARE | key[2] << 2 * _SPARE
    on_first, on_second, breaks = one & two, one & three, three & ~one
    cells, in_play = one & ~(two | three), one | two | three
    covered = (first_opposites(on_first) | second_opposites(on_second)) << RANK
    tops = in_play & ~cells & ~covered & ~buried_by(layout, breaks)
    return Board(ALL_CARDS & ~in_play, cells, two & ~one, breaks, on_first, on_second, tops)


@inner
def built_on(board: Board, cards: CardSet) -> CardSet:
    """The parents on which any of these cards are built."""
    opposites = first_opposites(cards & board.on_first) | second_opposites(cards & board.on_second)
    return opposites << RANK


@inner
def built_upon(on_first: CardSet, on_second: CardSet, cards: CardSet) -> CardSet:
    """The cards that are built on any of these."""
    below = cards >> RANK
    return first_opposites(below) & on_first | second_opposites(below) & on_second


@inner
def play(layout: Layout, board: Board, card: Card, target: int) -> Board:
    """Move a card, with whatever is built on it, to a card or to one of the `TO_` places."""
    moved = 1 << card
    tops = board.tops | built_on(board, moved)
    if board.breaks & moved:
        tops |= layout.rests_on[card]
    if target in (TO_CELL, TO_HOME):
        tops &= ~moved
    else:
        tops = (tops | board.cells & moved) & ~(1 << target)
    parent = target if target < TO_CELL else -1
    return Board(
        board.home | moved * (target == TO_HOME),
        board.cells & ~moved | moved * (target == TO_CELL),
        board.bottoms & ~moved | moved * (target == TO_EMPTY_COLUMN),
        board.breaks & ~moved,
        board.on_first & ~moved | moved * (parent == (card ^ 1) + RANK),
        board.on_second & ~moved | moved * (parent == (card ^ 2) + RANK),
        tops,
    )


@inner
def ready_for_home(board: Board) -> CardSet:
    return next_for_home(board.home) & (board.tops | board.cells)


@inner
def safe_for_home(board: Board) -> CardSet:
    """The cards that can go home and that no win needs to keep. docs/solver.md has the argument."""
    opposites_home = first_opposites(board.home) & second_opposites(board.home)
    same_colour_near = same_colour(board.home) << 3 * RANK | UP_TO_THREES
    safe = UP_TO_TWOS | opposites_home << RANK | opposites_home << 2 * RANK & same_colour_near
    return ready_for_home(board) & safe


@inner
def autoplay_safe(layout: Layout, board: Board) -> Board:
    while True:
        safe = safe_for_home(board)
        if not safe:
            return board
        board = play(layout, board, lowest(safe), TO_HOME)
