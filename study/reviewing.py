"""Working out a review, a step at a time. This loads the solver."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from games.hints import backtrack, plans
from games.rules.cards import DECK
from games.rules.moves import Move, read_moves, write_moves
from games.rules.position import Position
from games.rules.replay import replay
from games.solver import Limits, Outcome, fast, near_best
from games.solver.limits import Checkpoint
from study.rules import choices
from study.rules.findings import ReviewedLine

# Budgets are in positions, so that a review says the same however busy the machine is.
FOR_VERDICTS = 9_000_000
FOR_A_LATER_LOSS = 300_000
FOR_ALL_LINES, FOR_ONE_LINE = 20_000_000, 500_000
FOR_A_CELL_COUNT = 1_000_000


class Reviewer:
    """Each step adds to `line.findings`, from which another reviewer can go on."""

    def __init__(self, line: ReviewedLine, checkpoint: Checkpoint = Limits.checkpoint) -> None:
        self.line, self.found, self.limits = line, line.findings, Limits(checkpoint=checkpoint)

    def step(self) -> None:
        found = self.found
        if not found.has_verdicts:
            self._find_verdicts()
        elif None in found.best:
            self._search_from(len(found.best) - 1 - found.best[::-1].index(None))
        else:
            self._find_fewest_cells()
            found.is_complete = True
            named = {0, *(mistake.at for mistake in self.line.mistakes)}
            found.lines = [text if at in named else "" for at, text in enumerate(found.lines)]

    def finish(self) -> ReviewedLine:
        while not self.found.is_complete:
            self.step()
        return self.line

    def any_win(self, position: Position, positions: int) -> Outcome:
        return fast.search_within(position, replace(self.limits, positions=positions))

    def _find_verdicts(self) -> None:
        found, positions = self.found, self.line.positions
        last = backtrack.last_winnable(positions, self.any_win, FOR_VERDICTS)
        if last.verdict == "won":
            found.last_won, count = last.at, last.at + 1
            found.best, found.least = [None] * count, [0] * count
            found.lines = [""] * last.at + [write_moves(last.plan)]
        first = found.last_won + 1
        if not last.is_settled:
            first = bisect_left(
                positions,
                True,
                lo=first,
                key=lambda each: self.any_win(each, FOR_A_LATER_LOSS).verdict == "lost",
            )
        if first < len(positions):
            found.first_lost = first
            found.never_home = self.any_win(positions[first], FOR_A_LATER_LOSS).never_home
        found.has_verdicts = True

    def _search_from(self, at: int) -> None:
        """Positions are taken from the last back, so the game's own move gives a line to beat."""
        found, position = self.found, self.line.positions[at]
        known = read_moves(found.lines[at]) if at == found.last_won else self._as_played(at)
        limits = replace(self.limits, positions=min(FOR_ALL_LINES // len(found.best), FOR_ONE_LINE))
        result = near_best.search(position, limits, known=replay(position, known))
        assert result.win
        self._offer(at, result.win.line)
        found.least[at] = result.moves_at_least - len(DECK)
        self._pass_on(at)

    def _pass_on(self, first: int) -> None:
        """What is found for one position may improve on what was found for those after it."""
        found, line = self.found, self.line
        for at in range(first, found.last_won):
            cost, before = line.spent[at + 1] - line.spent[at], line.positions[at]
            is_higher = found.least[at] - cost > found.least[at + 1]
            found.least[at + 1] = max(found.least[at + 1], found.least[at] - cost)
            plan, turn = read_moves(found.lines[at]), line.turns[at]
            onward = plans.follow(plans.steps_of(before, plan), line.positions[at + 1])
            is_better = onward is not None and self._offer(at + 1, onward)
            if len(turn) == 1 and (back := choices.undoing(before, turn[0])):
                is_better |= self._offer(at + 1, (back, *plan))
            if not (is_better or is_higher):
                break
        for at in reversed(range(first, found.last_won)):
            if (line.finish(at) or 0) > (line.finish(at + 1) or 0):
                self._offer(at, self._as_played(at))

    def _as_played(self, at: int) -> tuple[Move, ...]:
        return self.line.turns[at] + read_moves(self.found.lines[at + 1])

    def _offer(self, at: int, moves: Sequence[Move]) -> bool:
        """Keep a win from that position if it is the shortest yet, as the rules score it."""
        win, best = replay(self.line.positions[at], moves), self.found.best[at]
        if best is not None and win.moves - len(DECK) >= best:
            return False
        self.found.best[at], self.found.lines[at] = win.moves - len(DECK), win.solution
        return True

    def _find_fewest_cells(self) -> None:
        found, start, played = self.found, self.line.start, self.line.played
        if found.last_won < 0:
            return
        fewest = played.cells if played.won else len(start.cells)
        verdict = "lost"
        while fewest > 1:
            outcome = self.any_win(replace(start, cells=(None,) * (fewest - 1)), FOR_A_CELL_COUNT)
            if outcome.verdict != "won":
                verdict = outcome.verdict
                break
            fewest -= 1
        found.fewest_cells, found.are_fewest_proved = fewest, verdict == "lost"
