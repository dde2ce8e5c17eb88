"""What a review has established about a line, and what follows from that.

Position 0 is the deal, and position n is what turn n leaves. Only moves that don't go home count.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from games.lines.positions import along
from games.rules.cards import DECK, Card
from games.rules.moves import HOME, Move, read_moves
from games.rules.position import Position
from games.rules.replay import Progress, play_through
from games.rules.turns import Turn, flatten
from games.solver.results import Verdict
from study.rules import facts

MOST_COSTLY = 3


@dataclass
class Findings:
    """It is stored as JSON."""

    has_verdicts: bool = False
    last_won: int = -1  # Every position up to this one can be won.
    first_lost: int | None = None  # Every position from this one on is proved lost.
    never_home: Card | None = None  # In that position.
    # For each position up to `last_won`: the fewest moves found to a win, or None until it has
    # been searched; that line; and the moves that no win can beat.
    best: list[int | None] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    least: list[int] = field(default_factory=list)
    # The fewest cells with which the deal has been won, and whether fewer are ruled out.
    fewest_cells: int | None = None
    are_fewest_proved: bool = False
    is_complete: bool = False

    def verdict(self, at: int) -> Verdict:
        if at <= self.last_won:
            return "won"
        return "lost" if self.first_lost is not None and at >= self.first_lost else "unknown"

    def is_proved(self, at: int) -> bool:
        return at <= self.last_won and self.best[at] == self.least[at]

    @property
    def percent_done(self) -> int:
        searched = sum(each is not None for each in self.best)
        return (
            100
            if self.is_complete
            else 5 * self.has_verdicts + 90 * searched // (len(self.best) or 1)
        )


class Mistake(NamedTuple):
    """The turn made from position `at`. `cost` is None for the one that lost the game."""

    at: int
    cost: int | None
    is_proved: bool
    fact: facts.Fact
    better: tuple[Move, ...]  # It wins from that position,
    finish: int  # with this score in moves.


@dataclass(frozen=True)
class ReviewedLine:
    start: Position
    turns: Sequence[Turn]
    findings: Findings

    @cached_property
    def positions(self) -> list[Position]:
        return along(self.start, self.turns)

    @cached_property
    def spent(self) -> list[int]:
        """The moves that led to each position."""
        return list(accumulate((turn[0].target != HOME for turn in self.turns), initial=0))

    @cached_property
    def numbers(self) -> list[int]:
        """How many moves the board shows at each position, where those home count too."""
        return list(accumulate(map(len, self.turns), initial=0))

    @cached_property
    def played(self) -> Progress:
        return play_through(self.start, flatten(self.turns))

    def finish(self, at: int) -> int | None:
        """The best score in moves that was found for a game that goes through this position."""
        best = self.findings.best[at] if at <= self.findings.last_won else None
        return None if best is None else len(DECK) + self.spent[at] + best

    def best_line(self, at: int) -> tuple[Move, ...]:
        """A finished review keeps only those from the deal and from before each mistake."""
        return read_moves(self.findings.lines[at])

    @property
    def has_unknown(self) -> bool:
        after = self.findings.last_won + 1
        return after <= len(self.turns) and self.findings.verdict(after) == "unknown"

    @cached_property
    def losing_move(self) -> Mistake | None:
        """If it isn't proved, it is only the move after which no win was found."""
        found, at = self.findings, self.findings.last_won
        if not 0 <= at < len(self.turns):
            return None
        better = self.best_line(at)
        fact = facts.of_losing_move(self.positions[at], self.turns[at][0], better)
        finish = self.spent[at] + play_through(self.positions[at], better).moves
        return Mistake(at, None, found.first_lost == at + 1, fact, better, finish)

    @cached_property
    def costly_moves(self) -> list[Mistake]:
        """In the order of the game. Of equal ones, those that are proved and earlier are chosen."""
        found, costs = self.findings, {}
        for at in range(found.last_won if found.is_complete else 0):
            before, after = self.finish(at), self.finish(at + 1)
            if before and after and after > before:
                costs[at] = after - before, found.is_proved(at) and found.is_proved(at + 1), before
        worst = sorted(costs, key=lambda at: costs[at][:2], reverse=True)[:MOST_COSTLY]
        mistakes = []
        for at in sorted(worst):
            better, (cost, is_proved, finish) = self.best_line(at), costs[at]
            fact = facts.of_costly_move(self.positions[at], flatten(self.turns[at:]), better)
            mistakes.append(Mistake(at, cost, is_proved, fact, better, finish))
        return mistakes

    @property
    def mistakes(self) -> list[Mistake]:
        return [*filter(None, [self.losing_move]), *self.costly_moves]

    @property
    def moves_over_best(self) -> int | None:
        best = self.finish(0)
        return self.played.moves - best if self.played.won and best else None

    @property
    def cells_over_best(self) -> int | None:
        fewest = self.findings.fewest_cells
        return self.played.cells - fewest if self.played.won and fewest else None
