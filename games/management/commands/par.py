from collections.abc import Callable
from typing import Any

from common.formatting import score_words
from games.management.deal_range import Answer, DealRangeCommand
from games.solver import Limits, ParResult


class Command(DealRangeCommand):
    help = (
        "Prove par for numbered deals. Each gets a line of five tab-separated fields: deal, cells, "
        "moves, proven or unproven, solution. An unproven line has the best win found, if any."
    )
    default_seconds = 300

    def searcher(self, jobs: int, options: dict[str, Any]) -> Callable[[int, Limits], Answer]:
        from games.solver import near_best, par

        near_best.warm_up()

        def search(deal: int, limits: Limits) -> Answer:
            result = par.prove(deal, limits)
            return Answer(
                result.win, result.proven, _summary(result), result.positions, result.unwinnable
            )

        return search


def _summary(result: ParResult) -> str:
    if result.unwinnable:
        return "no win with up to 8 cells"
    score = score_words(result.bounds.cells_at_least, result.bounds.moves_at_least)
    return (
        f"par is {score}"
        if result.proven
        else f"out of memory or time; no win is better than {score}"
    )
