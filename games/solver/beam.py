"""A beam search: layer by layer in moves made, it follows only the most promising positions.

It finds short wins, and proves nothing.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver import children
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
from games.solver.heuristic import MAX_SCORE, Weights, heuristic
from games.solver.layout import Layout
from games.solver.store import EXHAUSTED, PAUSED, WON

BYTES_PER_POSITION = children.BYTES_PER_POSITION + 2

STATE = np.dtype(
    [
        ("width", np.int64),
        ("moves_left", np.int64),  # To a win from this layer, or it is of no interest.
        ("next", np.int64),  # The next node of this layer.
        ("end", np.int64),  # The first node of the next.
        ("unscored", np.int64),
        ("cutoff", np.int64),  # This layer's nodes with a lower score are followed,
        ("ties", np.int64),  # and so many more of those with just that score.
    ]
)


class Beam(NamedTuple):
    state: Any
    scores: NDArray[np.int16]  # Of each node.
    tally: NDArray[np.int32]  # How many of the next layer have each score.


def new_beam(graph: Graph, width: int, most_moves: int) -> Beam:
    state = np.array([(width, most_moves + 1, 1, 1, 1, 0, 0)], STATE)[0]
    return Beam(state, np.empty(len(graph.bounds), np.int16), np.zeros(MAX_SCORE + 1, np.int32))


@entry
def advance(layout: Layout, graph: Graph, beam: Beam, weights: Weights, batches: int) -> int:
    """Begin or continue a search, for at most so many batches. A win is the newest node."""
    state, counters = beam.state, graph.store.counters
    if counters.stored == 0 and begin(layout, graph) == 0:
        return WON
    for _ in range(batches):
        waiting = 0
        while waiting < BATCH:
            # A move home costs nothing, so its position joins the same layer.
            if state.unscored <= counters.stored:
                node = state.unscored
                state.unscored += 1
                board = board_at(layout, graph, node)
                score = weights.move * graph.bounds[node] + heuristic(layout, board, weights)
                beam.scores[node] = min(score, MAX_SCORE)
                beam.tally[beam.scores[node]] += 1
                waiting = batch_moves_home(layout, graph, node, board, waiting)
            elif state.next < state.end:
                node = state.next
                state.next += 1
                if _is_followed(beam, node):
                    board = board_at(layout, graph, node)
                    slack = state.moves_left - graph.bounds[node]
                    waiting = batch_other_moves(layout, graph, node, board, 0, slack, waiting)
            else:
                break
        if waiting:
            status = store_batch(graph, waiting)
            if status != PAUSED:
                return status
        elif state.end > counters.stored:
            return EXHAUSTED
        else:
            state.end, state.moves_left = counters.stored + 1, state.moves_left - 1
            _choose_cutoff(beam)
    return PAUSED


@inner
def _choose_cutoff(beam: Beam) -> None:
    state = beam.state
    state.cutoff, state.ties = 0, state.width
    while state.cutoff < MAX_SCORE and beam.tally[state.cutoff] < state.ties:
        state.ties -= beam.tally[state.cutoff]
        state.cutoff += 1
    for score in range(len(beam.tally)):
        beam.tally[score] = 0


@inner
def _is_followed(beam: Beam, node: int) -> bool:
    state = beam.state
    if beam.scores[node] == state.cutoff:
        state.ties -= 1
        return bool(state.ties >= 0)
    return bool(beam.scores[node] < state.cutoff)
