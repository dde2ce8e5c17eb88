"""The compiled part of the proof: A* with partial expansion, for one number of cells.

A position's *total* is its cost so far plus its bound. Totals are tried in rising order, and a
position is stored only once its total has come up. Until then its parent waits in the queue for
it. The bound is consistent, so a position is first reached at its lowest cost.
"""

from games.solver.board import TO_HOME, Board, pack, play, settle, unpack
from games.solver.bound import Bound, is_within
from games.solver.cardsets import ALL_CARDS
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

PER_TOTAL = 64  # More than a bound can be, with the 2 by which one move can raise a total.
MAX_TOTAL = PRIORITIES // PER_TOTAL - 1


@inner
def _priority(total: int, cost: int) -> int:
    """Among equal totals the deepest goes first, as the nearest to a win."""
    return total * PER_TOTAL + total - cost


@entry
def advance(
    layout: Layout, start: Board, store: Store, steps: Steps, bound: Bound, expansions: int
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
        total = store.tally.priority // PER_TOTAL
        board = unpack(layout, key_of(store, node))
        waiting = False
        for index in range(list_steps(layout, board, steps)):
            card, target = int(steps[index, 0]), int(steps[index, 1])
            after = settle(layout, play(layout, board, card, target))
            key = pack(after)
            slot = find(store, key)
            if store.lookup[slot] != NONE:
                continue
            cost = store.nodes[node].cost + (target != TO_HOME)
            if not is_within(layout, bound, after, total - cost):
                waiting = True
                continue
            if is_full(store):
                return FULL
            child = add(store, slot, key, node, cost, (card, target))
            if after.home == ALL_CARDS:
                return WON
            push(store, child, _priority(total, cost))
        if waiting:
            if total == MAX_TOTAL:
                return FULL
            push(store, node, _priority(total + 1, store.nodes[node].cost))
    return PAUSED
