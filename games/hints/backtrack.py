"""Finding the last position of a game from which it could be won."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.rules.moves import Move
from games.rules.position import Position
from games.solver.results import Outcome, Verdict

# A search from a position, which may store so many more.
Search = Callable[[Position, int], Outcome]


class Finding(NamedTuple):
    """If the verdict is "won", `plan` wins from the position numbered `at`."""

    verdict: Verdict
    at: int = 0
    plan: tuple[Move, ...] = ()
    next_is_lost: bool = False
    is_settled: bool = True  # No longer search could say more.


def last_winnable(positions: Sequence[Position], search: Search, budget: int) -> Finding:
    """Bisect the game: every position before a winnable one is winnable too."""
    won, beyond = -1, len(positions)
    plan: tuple[Move, ...] = ()
    verdict: Verdict = "unknown"
    probe = len(positions) - 1
    while beyond - won > 1:
        # Most searches end at once, so each may have more than an equal share of what is left.
        share = max(budget // min((beyond - won - 1).bit_length(), 3), 1)
        outcome = search(positions[probe], share)
        budget -= outcome.positions
        if outcome.verdict == "won":
            won, plan = probe, outcome.moves
        else:
            beyond, verdict = probe, outcome.verdict
        probe = (won + beyond) // 2
    is_settled = verdict == "lost" or beyond == len(positions)
    if won < 0:
        return Finding(verdict, is_settled=is_settled)
    return Finding("won", won, plan, verdict == "lost", is_settled)
