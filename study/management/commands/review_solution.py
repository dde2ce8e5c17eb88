import json
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.lines.cells import refit
from games.management.files import read_solution
from games.rules import SolutionError, checking
from games.rules.deals import CELL_COUNTS, COLUMN_COUNTS
from games.rules.errors import UnfinishedError
from games.rules.moves import write_moves
from games.rules.position import Position
from study import wording
from study.rules.findings import Findings, Mistake, ReviewedLine


class Command(BaseCommand):
    help = "Review a written line, won or not: the move that lost it, and those that cost most."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deal", metavar="DEAL", type=int)
        parser.add_argument("file", metavar="FILE", nargs="?", help="standard input if left out")
        parser.add_argument("--columns", metavar="N", type=int, choices=COLUMN_COUNTS)
        parser.add_argument(
            "--cells",
            metavar="N",
            type=int,
            choices=CELL_COUNTS,
            help="those of its board (default: 4, or as many as its heading or its moves need)",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, deal: int, file: str | None, **options: Any) -> None:
        line = _read(read_solution(file or "-"), deal, options["columns"], options["cells"])

        from study.reviewing import Reviewer  # Only now, so that errors come at once.

        Reviewer(line).finish()
        if options["json"]:
            self.stdout.write(json.dumps({"deal": deal, **_as_json(line)}))
            return
        for sentence in wording.summary(line):
            self.stdout.write(sentence)
        for made in line.mistakes:
            words = wording.mistake(line, made, number=made.at + 1)
            self.stdout.write(f"\n{words.heading} ({line.turns[made.at][0]}). {words.sentence}")
            self.stdout.write(f"Instead, for a win in {made.finish}: {write_moves(made.better)}")


def _read(text: bytes, deal: int, columns: int | None, cells: int | None) -> ReviewedLine:
    """A turn for each written move."""
    read: checking.Checked | checking.Stop
    try:
        read = checking.check(text, deal=deal, columns=columns, cells=cells)
    except SolutionError as error:
        if not (isinstance(error, UnfinishedError) and error.stop):
            raise CommandError(str(error)) from None
        read = error.stop
    start = Position.dealt(read.deck, replace(read.variant, cells=cells or read.variant.cells))
    return ReviewedLine(start, refit(start, read.turns).turns, Findings())


def _as_json(line: ReviewedLine) -> dict[str, Any]:
    found, lost = line.findings, line.losing_move

    def described(made: Mistake) -> dict[str, Any]:
        return {
            "move": made.at + 1,
            "cost": made.cost,
            "proved": made.is_proved,
            "why": wording.fact(made.fact),
            "better": write_moves(made.better),
            "finish": made.finish,
        }

    return {
        "cells": len(line.start.cells),
        "won": line.played.won,
        "lost_at": lost.at + 1 if lost and lost.is_proved else None,
        "moves_over_best": line.moves_over_best,
        "fewest_cells": found.fewest_cells,
        "fewest_cells_proved": found.are_fewest_proved,
        "mistakes": [described(made) for made in line.mistakes],
        "positions": [
            {"verdict": found.verdict(at), "finish": line.finish(at), "proved": found.is_proved(at)}
            for at in range(len(line.positions))
        ],
    }
