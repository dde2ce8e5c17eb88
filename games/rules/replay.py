"""Verifying and scoring a list of explicit moves. Every win is checked here."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.errors import IllegalMoveError, UnfinishedError
from games.rules.moves import CELLS, HOME, Move, write_moves
from games.rules.position import Position


@dataclass(frozen=True)
class Win:
    """A verified win. `line` is every move to the last king, using the lowest free cells."""

    cells: int
    moves: int
    line: tuple[Move, ...]

    @property
    def score(self) -> tuple[int, int]:
        """Lower is better."""
        return self.cells, self.moves

    @property
    def solution(self) -> str:
        return write_moves(self.line)


@dataclass(frozen=True)
class Progress:
    """A game so far, and the score that it would have if it were won now."""

    position: Position
    cells: int
    moves: int
    won: bool
    line: tuple[Move, ...]


def play_through(start: Position, moves: Iterable[Move]) -> Progress:
    """Play explicit moves, with no autoplay, up to the win if they reach one."""
    position, cells, counted = start, 1, 52
    line = []
    won = position.is_won()
    for number, move in enumerate(moves, 1):
        if won:
            break
        try:
            after = position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(
                code="illegal_move", number=number, move=str(move), reason=error
            ) from None
        cells = max(cells, position.cells_needed(move))
        line.append(move)
        position = after
        # A move home neither counts nor changes whether the rest can follow.
        if move.target != HOME:
            counted += 1
            won = position.is_won()
    return Progress(position, cells, counted, won, tuple(line))


def replay(start: Position, moves: Iterable[Move]) -> Win:
    """The score of explicit moves, or a `SolutionError` that says why they don't win."""
    progress = play_through(start, moves)
    if not progress.won:
        raise unfinished_error(progress.position, len(progress.line))
    line = _in_lowest_cells(start, progress.line)
    finish = start.play_all(line).finish()
    return Win(progress.cells, progress.moves, line + finish)


def unfinished_error(position: Position, moves_made: int) -> UnfinishedError:
    return UnfinishedError(
        code="unfinished", number=moves_made, cards_left=52 - position.cards_home
    )


def _in_lowest_cells(start: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """Rename the cells, so that a win with two of them replays on a board that has just two."""
    names = {CELLS[at]: CELLS[at] for at, card in enumerate(start.cells) if card is not None}
    line = []
    for source, target, size in moves:
        renamed = target
        if target in CELLS:
            renamed = names[target] = next(cell for cell in CELLS if cell not in names.values())
        line.append(Move(names.pop(source, source), renamed, size))
    return tuple(line)
