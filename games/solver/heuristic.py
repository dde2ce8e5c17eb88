"""How promising a position looks. It only orders a search, and no proof rests on it."""

from typing import NamedTuple

from games.solver.board import Board, built_on
from games.solver.cardsets import ALL_CARDS, CLUBS, RANK, count, lowest, next_for_home
from games.solver.compiling import inner
from games.solver.layout import NO_CARD, Layout

MAX_SCORE = (1 << 12) - 1  # Searches treat any higher one as this.


class Weights(NamedTuple):
    """How much each of these counts against a position. None may be negative."""

    move: int  # A move: in the fast search one made, and in the beam one that the bound foresees.
    card: int  # A card that isn't home.
    break_: int
    blocker: int  # A break over a lower card.
    over_next: int  # A break over the next card of a foundation.
    over_second: int  # A break over the card after that.
    built_on_break: int  # A card in a run that will have to leave with its break.
    built_over_next: int  # The same, over the next card of a foundation.
    full_cell: int
    full_column: int
    no_room: int  # Having no empty cell or column at all.


@inner
def heuristic(layout: Layout, board: Board, weights: Weights) -> int:
    total = weights.card * count(ALL_CARDS & ~board.home)
    total += weights.break_ * count(board.breaks)
    total += weights.blocker * count(board.breaks & layout.blockers)
    total += weights.full_cell * count(board.cells) + weights.full_column * count(board.bottoms)
    if count(board.cells | board.bottoms) == layout.cells + layout.columns:
        total += weights.no_room

    in_the_way = next_cards = next_for_home(board.home)
    over_next = over_second = 0
    for suit in range(4):
        card = lowest(next_cards & CLUBS << suit | 1 << NO_CARD)
        in_the_way |= layout.above[card]
        over_next += count(board.breaks & layout.above[card])
        over_second += count(board.breaks & layout.above[card + RANK])
    total += weights.over_next * over_next + weights.over_second * over_second

    heads, built = built_on(board, board.tops), 1
    while heads or built < 4:  # A steady number of rounds is easier for the processor to predict.
        total += built * weights.built_on_break * count(heads & board.breaks)
        total += built * weights.built_over_next * count(heads & in_the_way)
        heads, built = built_on(board, heads), built + 1
    return total
