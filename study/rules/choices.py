"""The moves that really differ in a position, and those that can be taken straight back."""

from games.lines.positions import key_of
from games.rules.errors import IllegalMoveError
from games.rules.moves import HOME, Move
from games.rules.position import Position


def distinct_moves(position: Position) -> list[Move]:
    """One of each set that differ only in which cell or empty column they use."""
    by_result: dict[int, Move] = {}
    for move in position.legal_moves():
        by_result.setdefault(key_of(position.play(move)), move)
    by_result.pop(key_of(position), None)
    return list(by_result.values())


def is_same(position: Position, one: Move, other: Move) -> bool:
    return key_of(position.play(one)) == key_of(position.play(other))


def undoing(position: Position, move: Move) -> Move | None:
    """The legal move that takes this one straight back, if there is one."""
    if move.target == HOME:
        return None
    size, after = len(position.cards_moved(move)), position.play(move)
    back = Move(
        move.target, move.source, size if size > 1 and not after.pile(move.source) else None
    )
    try:
        return back if after.play(back) == position else None
    except IllegalMoveError:
        return None
