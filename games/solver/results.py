"""What the searches answer, in the standard library alone."""

from dataclasses import dataclass
from typing import Literal

from games.rules.cards import Card
from games.rules.moves import Move
from games.rules.replay import Win

Verdict = Literal["won", "lost", "unknown"]


@dataclass(frozen=True, order=True)
class Bounds:
    """No win has fewer cells, and none with just that many cells has fewer moves."""

    cells_at_least: int = 1
    moves_at_least: int = 52


@dataclass(frozen=True)
class ParResult:
    """`win` is par if `proven`, and otherwise the best win found, if any.

    `positions` is how many were stored, summed over every search that was made.
    """

    proven: bool
    bounds: Bounds
    win: Win | None
    positions: int
    unwinnable: bool = False


@dataclass(frozen=True)
class Outcome:
    """When the verdict is "won", `moves` lead from the position to the last king."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    positions: int = 0
    never_home: Card | None = None  # Of a lost game: the lowest card that no line gets home.


@dataclass(frozen=True)
class Shortest:
    """The best win found with a position's own cells, and the moves that no win can beat."""

    win: Win | None
    impossible: bool
    moves_at_least: int
    positions: int

    @property
    def proven(self) -> bool:
        return self.win is not None and self.win.moves == self.moves_at_least
