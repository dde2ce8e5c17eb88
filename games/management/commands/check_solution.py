from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from common.formatting import score_words
from games.management.files import read_solution
from games.rules import SolutionError, layouts
from games.rules.deals import CELL_COUNTS, COLUMN_COUNTS


class Command(BaseCommand):
    help = "Score a written solution, or say why it doesn't win."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "deal", metavar="DEAL", nargs="?", help="if left out, as the solution's heading says"
        )
        parser.add_argument("file", metavar="FILE", nargs="?", help="standard input if left out")
        parser.add_argument("--layout", metavar="FILE", help="the cards, in place of DEAL")
        parser.add_argument("--columns", metavar="N", type=int, choices=COLUMN_COUNTS)
        parser.add_argument(
            "--cells", metavar="N", type=int, choices=CELL_COUNTS, help="the most that it may use"
        )

    def handle(self, *args: Any, deal: str | None, file: str | None, **options: Any) -> None:
        number = None
        try:
            number = None if deal is None else int(deal)
        except ValueError:
            if file is not None:
                raise CommandError(f"DEAL must be a whole number, not {deal!r}.") from None
            file = deal
        try:
            checked = layouts.check(
                read_solution(file or "-"),
                deal=number,
                layout=options["layout"] and read_solution(options["layout"]),
                columns=options["columns"],
                cells=options["cells"],
            )
        except SolutionError as error:
            raise CommandError(str(error)) from None
        game = f"Deal {checked.deal}" if checked.deal else "The layout"
        self.stdout.write(f"{game} is won with {score_words(*checked.win.score)}.")
