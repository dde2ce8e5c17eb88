import time
from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import ngettext

from common.hooks import maintenance
from ratings.championship import rebuild
from ratings.club import services as club_ratings

MOST_LISTED = 200


class Command(BaseCommand):
    help = "Replay the ledgers, and correct records, ranks, ratings, standings and trophies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing; exit with 1 on any difference"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        self.last_shown = time.monotonic()
        championship = rebuild.differences(write=not check, progress=self.show_progress)
        self.stderr.write("club ratings", style_func=str)
        found = 0
        others = (each.rebuild(write=not check) for each in maintenance)
        differences = chain(club_ratings.rebuild(check), championship, chain.from_iterable(others))
        for found, difference in enumerate(differences, 1):
            if found <= MOST_LISTED:
                self.stdout.write(str(difference))
        count = ngettext("{:,} difference", "{:,} differences", found).format(found)
        if found > MOST_LISTED:
            count += f" (the first {MOST_LISTED} are listed)"
        if found and check:
            raise CommandError(f"{count}. Run rebuild_standings without --check to correct them.")
        self.stdout.write(f"Corrected {count}." if found else "No differences.")

    def show_progress(self, layer: str, done: int, total: int) -> None:
        if done == total or time.monotonic() - self.last_shown >= 2:
            self.last_shown = time.monotonic()
            self.stderr.write(f"{layer}: {done:,} of {total:,}", style_func=str)
