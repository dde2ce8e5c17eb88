"""The compiled part of the fast search: best-first search with a weighted heuristic.

The heuristic only orders the queue. No position is dropped, so an empty queue proves a loss.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.board import TO_HOME, autoplay_safe, pack, play, start_of, unpack
from games.solver.cardsets import ALL_CARDS, lowest
from games.solver.compiling import entry, inner
from games.solver.heuristic import MAX_SCORE, Weights, heuristic
from games.solver.layout import Layout
from games.solver.steps import Steps, list_steps, new_steps
from games.solver.store import (
    BYTES_PER_NODE,
    EXHAUSTED,
    FULL,
    NONE,
    PAUSED,
    WON,
    Store,
    add,
    expect,
    is_full,
    key_of,
)

MAX_COST = 255  # Further moves are no longer counted.
IN_CACHE = 100_000  # With more positions than this, it pays to fetch their slots ahead.
BYTES_PER_POSITION = BYTES_PER_NODE + 5


class Queue(NamedTuple):
    """A stack of nodes for each score."""

    newest: NDArray[np.int32]  # Of each score; and then a score below which all are empty.
    behind: NDArray[np.int32]  # For each node, the next in its stack.
    costs: NDArray[np.uint8]  # For each node, the moves to it that didn't go home.
    steps: Steps


def new_queue(store: Store) -> Queue:
    size, newest = len(store.nodes), np.zeros(MAX_SCORE + 2, np.int32)
    return Queue(newest, np.empty(size, np.int32), np.empty(size, np.uint8), new_steps())


@entry
def advance(layout: Layout, store: Store, queue: Queue, weights: Weights, expansions: int) -> int:
    """Begin or continue a search, for at most so many expansions. A win is the newest node."""
    if store.counters.stored == 0:
        start = autoplay_safe(layout, start_of(layout))
        _push(queue, add(store, pack(start), NONE), 0, 0)
        if start.home == ALL_CARDS:
            return WON
    for _ in range(expansions):
        node = _pop(queue)
        if node == NONE:
            return EXHAUSTED
        board = unpack(layout, key_of(store, node))
        steps = list_steps(layout, board, queue.steps)
        for index in range(steps if store.counters.stored > IN_CACHE else 0):
            card, target = int(queue.steps[index, 0]), int(queue.steps[index, 1])
            expect(store, pack(play(layout, board, card, target)))
        for index in range(steps):
            card, target = int(queue.steps[index, 0]), int(queue.steps[index, 1])
            after = autoplay_safe(layout, play(layout, board, card, target))
            if is_full(store):
                return FULL
            child = add(store, pack(after), node)
            if child == NONE:
                continue
            if after.home == ALL_CARDS:
                return WON
            cost = min(int(queue.costs[node]) & MAX_COST, MAX_COST - 1) + (target != TO_HOME)
            score = weights.move * cost + heuristic(layout, after, weights)
            _push(queue, child, cost, min(score, MAX_SCORE))
    return PAUSED


@entry
def lowest_never_home(layout: Layout, store: Store) -> int:
    """The lowest card that is home in no stored position; -1 if each is home in some."""
    never = ALL_CARDS
    for node in range(1, store.counters.stored + 1):
        never &= ~unpack(layout, key_of(store, node)).home
    return lowest(never) if never else -1


@inner
def _push(queue: Queue, node: int, cost: int, score: int) -> None:
    queue.behind[node], queue.costs[node] = queue.newest[score], cost
    queue.newest[score] = node
    queue.newest[-1] = min(queue.newest[-1], score)


@inner
def _pop(queue: Queue) -> int:
    """The newest node of the lowest score, or `NONE`."""
    for score in range(queue.newest[-1], MAX_SCORE + 1):
        node: int = queue.newest[score]
        if node != NONE:
            queue.newest[score], queue.newest[-1] = queue.behind[node], score
            return node
    return NONE
