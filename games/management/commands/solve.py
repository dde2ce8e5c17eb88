from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from games.management.deal_range import Answer, DealRangeCommand
from games.rules.deals import CELL_COUNTS, CLASSIC, COLUMN_COUNTS, Variant, numbered_deck
from games.rules.position import Position
from games.solver import Limits, Shortest


class Command(DealRangeCommand):
    help = (
        "Find short wins of numbered deals. Each gets a line of five tab-separated fields: deal, "
        "cells, moves, proven or unproven, solution. Proven means that no win with at most --cells "
        "has fewer moves."
    )
    default_seconds = 1

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for name, allowed in (("cells", CELL_COUNTS), ("columns", COLUMN_COUNTS)):
            parser.add_argument(
                f"--{name}",
                metavar="N",
                type=int,
                choices=allowed,
                default=getattr(CLASSIC, name),
                help=f"{allowed[0]} to {allowed[-1]} (default: %(default)s)",
            )

    def searcher(self, jobs: int, options: dict[str, Any]) -> Callable[[int, Limits], Answer]:
        from games.solver import near_best

        near_best.warm_up()
        variant = Variant(options["columns"], options["cells"])

        def search(deal: int, limits: Limits) -> Answer:
            # This search uses whatever memory it is given, so each job has a fixed share.
            share = replace(limits, memory=limits.memory // jobs)
            found = near_best.search(Position.dealt(numbered_deck(deal), variant), share)
            return Answer(
                found.win, found.proven, _summary(found, variant), found.positions, found.impossible
            )

        return search


def _summary(found: Shortest, variant: Variant) -> str:
    if found.impossible:
        return f"it can't be won at {variant}"
    if not found.win:
        return "no win was found, but there may be one"
    if found.proven:
        return f"the fewest moves are {found.win.moves}"
    return f"the fewest moves are between {found.moves_at_least} and {found.win.moves}"
