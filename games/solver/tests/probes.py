"""Ways into compiled functions that the product calls only from other compiled functions."""

from games.solver.board import Board, autoplay_safe, pack, play, unpack
from games.solver.bound import bound_of
from games.solver.children import batch_other_moves, new_graph
from games.solver.compiling import entry
from games.solver.layout import layout_of
from games.solver.steps import list_steps, new_steps
from games.solver.store import NONE, add


def board_of(position):
    return Board(*layout_of(position)["start"].tolist())


@entry
def lower_bound(layout, memo, board):
    return bound_of(layout, memo, board)


@entry
def repacked(layout, board):
    return unpack(layout, pack(board))


@entry
def autoplayed(layout, board):
    return autoplay_safe(layout, board)


@entry
def stored_as(store, key):
    return add(store, key, NONE)


@entry
def _list_steps(layout, board, steps):
    return list_steps(layout, board, steps)


@entry
def _play(layout, board, card, target):
    return play(layout, board, card, target)


@entry
def _batch(layout, graph, board, rise):
    return batch_other_moves(layout, graph, 1, board, rise, rise, 0)


@entry
def unpacked(layout, key):
    return unpack(layout, key)


def next_boards(layout, position):
    board, steps = board_of(position), new_steps()
    found = _list_steps(layout, board, steps)
    return {_play(layout, board, card, target) for card, target in steps[:found].tolist()}


def children_by_rise(layout, memo, board, rise):
    """Each child whose f-cost is that much higher, with the bound that it was given."""
    graph = new_graph(1, memo)
    graph.bounds[1] = lower_bound(layout, memo, board)
    rows = graph.batch[: _batch(layout, graph, board, rise)].tolist()
    return {(unpacked(layout, tuple(row[:3])), row[4]) for row in rows}
