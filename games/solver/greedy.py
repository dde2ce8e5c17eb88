"""The compiled part of the fast search: always expand the position that looks best.

Looks only order the queue. No position is dropped, so an empty queue proves a loss.
"""

from typing import NamedTuple

from games.solver.board import TO_HOME, Board, built_on, pack, play, settle, unpack
from games.solver.cardsets import ALL_CARDS, RANK, count, lowest, wanted
from games.solver.compiling import entry, inner
from games.solver.layout import Layout
from games.solver.steps import Steps, list_steps
from games.solver.store import (
    EXHAUSTED,
    FULL,
    NONE,
    PAUSED,
    PRIORITIES,
    WON,
    Store,
    add,
    begin,
    find,
    is_full,
    key_of,
    pop,
    push,
)

MAX_COST = 2000  # Further moves are no longer counted, so that `cost` can't overflow.


class Taste(NamedTuple):
    """How much each of these counts against a position. None may be negative."""

    move: int  # A move made so far.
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
def _dislike(layout: Layout, board: Board, taste: Taste) -> int:
    total = taste.card * count(ALL_CARDS & ~board.home)
    total += taste.break_ * count(board.breaks)
    total += taste.blocker * count(board.breaks & layout.blockers)
    total += taste.full_cell * count(board.cells) + taste.full_column * count(board.floor)
    if count(board.cells | board.floor) == layout.cells + layout.columns:
        total += taste.no_room

    in_the_way = next_cards = wanted(board.home)
    while next_cards:
        card = lowest(next_cards)
        in_the_way |= layout.above[card]
        total += taste.over_next * count(board.breaks & layout.above[card])
        if card + RANK < len(layout.above):
            total += taste.over_second * count(board.breaks & layout.above[card + RANK])
        next_cards &= next_cards - 1

    heads, built = built_on(board, board.tops), 1
    while heads:
        total += built * taste.built_on_break * count(heads & board.breaks)
        total += built * taste.built_over_next * count(heads & in_the_way)
        heads, built = built_on(board, heads), built + 1
    return total


@entry
def advance(
    layout: Layout, start: Board, store: Store, steps: Steps, taste: Taste, expansions: int
) -> int:
    """Begin or continue a search, for at most so many expansions. A win is the newest node."""
    if store.tally.stored == 0:
        start = settle(layout, start)
        begin(store, start)
        if start.home == ALL_CARDS:
            return WON
    for _ in range(expansions):
        node = pop(store)
        if node == NONE:
            return EXHAUSTED
        board = unpack(layout, key_of(store, node))
        for index in range(list_steps(layout, board, steps)):
            card, target = int(steps[index, 0]), int(steps[index, 1])
            after = settle(layout, play(layout, board, card, target))
            key = pack(after)
            slot = find(store, key)
            if store.lookup[slot] != NONE:
                continue
            if is_full(store):
                return FULL
            cost = min(store.nodes[node].cost + (target != TO_HOME), MAX_COST)
            child = add(store, slot, key, node, cost, (card, target))
            if after.home == ALL_CARDS:
                return WON
            priority = taste.move * cost + _dislike(layout, after, taste)
            push(store, child, min(priority, PRIORITIES - 1))
    return PAUSED
