"""A position's children, each with its bound, for the searches that count moves.

A position's *f-cost* is the moves that led to it plus its bound. A move home leaves that as it
was. Any other adds 1, less 1 if lifting the card lowers the bound, and 1 more if putting it down
raises the bound again. So a child's bound follows from its parent's by two questions at most.

Children wait in a batch before they are stored, so that their memory can be fetched meanwhile.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.board import (
    TO_CELL,
    TO_HOME,
    Board,
    autoplay_safe,
    pack,
    play,
    ready_for_home,
    start_of,
    unpack,
)
from games.solver.bound import bound_of, is_within
from games.solver.cardsets import lowest
from games.solver.compiling import inner
from games.solver.layout import Layout
from games.solver.memo import Memo
from games.solver.steps import MAX_STEPS, Steps, list_steps, new_steps
from games.solver.store import (
    BYTES_PER_NODE,
    FULL,
    NONE,
    PAUSED,
    WON,
    Store,
    add,
    expect,
    is_full,
    key_of,
    new_store,
)

BATCH = 32
BYTES_PER_POSITION = BYTES_PER_NODE + 1


class Graph(NamedTuple):
    store: Store
    bounds: NDArray[np.int8]  # Of each node.
    memo: Memo
    steps: Steps
    batch: NDArray[np.int64]  # Rows of a key, a parent and a bound.


def new_graph(capacity: int, memo: Memo) -> Graph:
    store = new_store(capacity)
    batch = np.empty((BATCH + MAX_STEPS, 5), np.int64)
    return Graph(store, np.empty(len(store.nodes), np.int8), memo, new_steps(), batch)


@inner
def begin(layout: Layout, graph: Graph) -> int:
    """Store the first position, and give its bound."""
    start = autoplay_safe(layout, start_of(layout))
    bound = bound_of(layout, graph.memo, start)
    graph.bounds[add(graph.store, pack(start), NONE)] = bound
    return bound


@inner
def board_at(layout: Layout, graph: Graph, node: int) -> Board:
    return unpack(layout, key_of(graph.store, node))


@inner
def batch_moves_home(layout: Layout, graph: Graph, node: int, board: Board, waiting: int) -> int:
    """Add to the `waiting` children of the batch, and say how many there are now."""
    ready = ready_for_home(board)
    while ready:
        after = play(layout, board, lowest(ready), TO_HOME)
        _wait(layout, graph, waiting, after, node, graph.bounds[node])
        ready, waiting = ready & ready - 1, waiting + 1
    return waiting


@inner
def batch_other_moves(
    layout: Layout, graph: Graph, node: int, board: Board, least: int, most: int, waiting: int
) -> int:
    """As `batch_moves_home`, for the other moves that raise the f-cost by `least` to `most`."""
    bound = int(graph.bounds[node])
    linked = board.breaks | board.on_first | board.on_second
    lowers = board.breaks & layout.must_move
    unasked = linked & ~lowers
    for index in range(list_steps(layout, board, graph.steps)):
        card, target = int(graph.steps[index, 0]), int(graph.steps[index, 1])
        builds = target < TO_CELL
        if target == TO_HOME or least > 1 + builds:
            continue
        if unasked >> card & 1:
            unasked &= ~(1 << card)
            lifted = play(layout, board, card, TO_CELL)
            lowers |= is_within(layout, graph.memo, lifted, bound - 1) << card
        rise = 1 - (lowers >> card & 1)
        if rise > most or rise + builds < least:
            continue
        after = play(layout, board, card, target)
        if builds and not is_within(layout, graph.memo, after, bound + rise - 1):
            rise += 1
        if least <= rise <= most:
            _wait(layout, graph, waiting, after, node, bound + rise - 1)
            waiting += 1
    return waiting


@inner
def store_batch(graph: Graph, waiting: int) -> int:
    """Store those that are new. A bound of 0 is a win, which is then the newest node."""
    for index in range(waiting):
        if is_full(graph.store):
            return FULL
        row = graph.batch[index]
        child = add(graph.store, (row[0], row[1], row[2]), row[3])
        if child != NONE:
            graph.bounds[child] = row[4]
            if row[4] == 0:
                return WON
    return PAUSED


@inner
def _wait(layout: Layout, graph: Graph, index: int, board: Board, parent: int, bound: int) -> None:
    key = pack(autoplay_safe(layout, board))
    expect(graph.store, key)
    row = graph.batch[index]
    row[0], row[1], row[2] = key
    row[3], row[4] = parent, bound
