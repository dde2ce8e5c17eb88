"""The compiled part of the proof: A* with partial expansion, for one number of cells.

A position's *total* is its cost so far plus its bound. Totals are tried in rising order, and a
position is stored only once its total has come up. Until then its parent waits in the queue for
it. The bound is consistent, so a position is first reached at its lowest cost.
"""

from games.solver.board import TO_HOME, Board, pack, play, settle, unpack
from games.solver.bound import HOPELESS, Bound, estimate, outline_of
from games.solver.cardsets import ALL_CARDS
from games.solver.compiling import entry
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
    find,
    is_full,
    key_of,
    pop,
    push,
)

# A priority is a total and then, to break ties, a bound: the nearest to a win goes first.
PER_TOTAL = HOPELESS + 1


@entry
def advance(
    layout: Layout, start: Board, store: Store, steps: Steps, bound: Bound, expansions: int
) -> int:
    """Begin or continue a search, for at most so many expansions. A win is the newest node."""
    if store.tally.stored == 0:
        start = settle(layout, start)
        key = pack(start)
        push(store, add(store, find(store, key), key, NONE, 0, (0, 0)), 0)
        if start.home == ALL_CARDS:
            return WON
    for _ in range(expansions):
        node = pop(store)
        if node == NONE:
            return EXHAUSTED
        total = store.tally.priority // PER_TOTAL
        board = unpack(layout, key_of(store, node))
        outline = outline_of(layout, bound, board)
        comeback = PRIORITIES
        for index in range(list_steps(layout, board, steps)):
            card, target = int(steps[index, 0]), int(steps[index, 1])
            after = settle(layout, play(layout, board, card, target))
            ahead = estimate(layout, bound, outline, after)
            cost = store.nodes[node].cost + (target != TO_HOME)
            if ahead == HOPELESS or cost + ahead < total:
                continue
            priority = (cost + ahead) * PER_TOTAL + ahead
            if priority >= PRIORITIES:
                return FULL
            if cost + ahead > total:
                comeback = min(comeback, priority)
                continue
            key = pack(after)
            slot = find(store, key)
            if store.lookup[slot] != NONE:
                continue
            if is_full(store):
                return FULL
            child = add(store, slot, key, node, cost, (card, target))
            if after.home == ALL_CARDS:
                return WON
            push(store, child, priority)
        if comeback < PRIORITIES:
            push(store, node, comeback)
    return PAUSED
