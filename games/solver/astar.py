"""The proof: A* with partial expansion, for one number of cells.

F-costs are tried in rising order, and a position is stored only once the search reaches its
f-cost. The bound is consistent, so a position is first reached at its lowest cost.

The nodes of one f-cost, a *layer*, therefore lie side by side in the store, and need no queue. A
move raises the f-cost by 2 at most, so a layer is found by sweeping the two before it, and by
following the moves that stay within it.
"""

from typing import Any

import numpy as np

from games.solver.children import (
    BATCH,
    Graph,
    batch_moves_home,
    batch_other_moves,
    begin,
    board_at,
    store_batch,
)
from games.solver.compiling import entry, inner
from games.solver.layout import Layout
from games.solver.store import EXHAUSTED, NONE, PAUSED, WON

State = Any  # One record of type STATE.

STATE = np.dtype(
    [
        ("f_cost", np.int64),  # No win has fewer moves, not counting moves home.
        ("older", np.int64),  # The first node of the layer before last,
        ("previous", np.int64),  # of the last,
        ("layer", np.int64),  # and of this one.
        ("unexpanded", np.int64),  # The next node of this layer to expand.
        # The sweep takes the nodes nearest to a win first: it makes a pass for each bound.
        ("swept", np.int64),
        ("pass_bound", np.int64),
        ("highest_bound", np.int64),
    ]
)


def new_state() -> State:
    return np.zeros(1, STATE)[0]


@entry
def advance(layout: Layout, graph: Graph, state: State, batches: int) -> int:
    """Begin or continue a search, for at most so many batches. A win is the newest node."""
    counters = graph.store.counters
    if counters.stored == 0:
        state.f_cost = begin(layout, graph)
        state.older = state.previous = state.layer = state.unexpanded = state.swept = 1
        if state.f_cost == 0:
            return WON
    for _ in range(batches):
        waiting = 0
        while waiting < BATCH:
            node, rise = _next_node(graph, state)
            if node == NONE:
                break
            board = board_at(layout, graph, node)
            if rise == 0:
                waiting = batch_moves_home(layout, graph, node, board, waiting)
            waiting = batch_other_moves(layout, graph, node, board, rise, rise, waiting)
        if waiting:
            status = store_batch(graph, waiting)
            if status != PAUSED:
                return status
        elif state.previous > counters.stored:
            return EXHAUSTED
        else:
            state.older, state.previous = state.previous, state.layer
            state.layer, state.swept, state.pass_bound = counters.stored + 1, state.older, 1
            state.f_cost += 1
    return PAUSED


@inner
def _next_node(graph: Graph, state: State) -> tuple[int, int]:
    """A node, and how far this layer's f-cost is above its own; or `NONE` if the layer is done."""
    if state.unexpanded <= graph.store.counters.stored:
        node = state.unexpanded
        state.unexpanded += 1
        state.highest_bound = max(state.highest_bound, graph.bounds[node])
        return node, 0
    while state.pass_bound <= state.highest_bound:
        for node in range(state.swept, state.layer):
            if graph.bounds[node] == state.pass_bound:
                state.swept = node + 1
                return node, 2 if node < state.previous else 1
        state.swept, state.pass_bound = state.older, state.pass_bound + 1
    return NONE, 0
