"""From a search's winning node back to moves that `games.rules` has played and accepted."""

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import DECK
from games.rules.moves import CELLS, COLUMNS, HOME, Move
from games.rules.position import Position
from games.solver.board import (
    TO_CELL,
    TO_EMPTY_COLUMN,
    TO_HOME,
    Board,
    autoplay_safe,
    built_upon,
    pack,
    play,
    safe_for_home,
    start_of,
)
from games.solver.cardsets import lowest
from games.solver.compiling import entry, inner, outlined
from games.solver.layout import FIRST_CELL, Layout
from games.solver.steps import Steps, list_steps, new_steps
from games.solver.store import NONE, Store, key_of

# Compiled code gives each move as its index in this table.
_PLACES = COLUMNS + CELLS + HOME
_SIZES = (None, None, *range(2, 14))
_MOVES = [Move(source, target, size) for size in _SIZES for source in _PLACES for target in _PLACES]
_HOME = _PLACES.index(HOME)
_PLACE_COUNT = len(_PLACES)


def winning_line(start: Position, layout: Layout, store: Store) -> tuple[Move, ...]:
    """Every move from `start` to the last king, by way of the newest node of the store."""
    line = line_to_newest(layout, store)
    position = start.play_all(line)
    rest = position.finish()
    if position.cards_home + len(rest) != len(DECK):
        raise RuntimeError("The solver's line doesn't win.")
    return (*line, *rest)


def line_to_newest(layout: Layout, store: Store) -> tuple[Move, ...]:
    """Up to its last move that doesn't go home. The rules haven't seen it yet."""
    path = np.empty(len(store.nodes), np.int32)
    codes = np.empty(len(path) + len(DECK), np.int16)
    written = _name_moves(layout, store, new_steps(), path, layout["place"].copy(), codes)
    return tuple([_MOVES[code] for code in codes[:written].tolist()])


@entry
def _name_moves(
    layout: Layout,
    store: Store,
    steps: Steps,
    path: NDArray[np.int32],
    place: NDArray[np.int64],
    codes: NDArray[np.int16],
) -> int:
    """Fill `codes`, and say how many there are up to the last that isn't a move home."""
    node, left = store.counters.stored, 0
    while store.nodes[node].parent != NONE:
        path[left], node, left = node, store.nodes[node].parent, left + 1
    board, written, needed = start_of(layout), 0, 0
    while left:
        card, target = lowest(safe_for_home(board) | 1 << TO_CELL), TO_HOME
        if card == TO_CELL:
            left -= 1
            card, target = _step_to(layout, board, steps, store, path[left])
        codes[written] = _name(board, card, target, place)
        board, written = play(layout, board, card, target), written + 1
        if target != TO_HOME:
            needed = written
    return needed


@outlined
def _step_to(
    layout: Layout, board: Board, steps: Steps, store: Store, node: int
) -> tuple[int, int]:
    """Moves home are listed last and tried first, since another might cost 1 for the same end."""
    for index in range(list_steps(layout, board, steps) - 1, -1, -1):
        card, target = int(steps[index, 0]), int(steps[index, 1])
        if pack(autoplay_safe(layout, play(layout, board, card, target))) == key_of(store, node):
            break
    return card, target


@inner
def _name(board: Board, card: int, target: int, place: NDArray[np.int64]) -> int:
    """The code of a move, with `place` brought up to date."""
    taken, holders = 0, board.cells | board.bottoms
    while holders:
        taken |= 1 << place[lowest(holders)]
        holders &= holders - 1
    if target == TO_HOME:
        destination = _HOME
    elif target == TO_CELL:
        destination = FIRST_CELL + lowest(~taken >> FIRST_CELL)
    elif target == TO_EMPTY_COLUMN:
        destination = lowest(~taken)
    else:
        destination = place[target]
    source, size, moved = place[card], 0, 1 << card
    while moved:
        place[lowest(moved)] = destination
        size, moved = size + 1, built_upon(board.on_first, board.on_second, moved)
    size *= target == TO_EMPTY_COLUMN
    return int((size * _PLACE_COUNT + source) * _PLACE_COUNT + destination)
