"""A race on the real site: everyone opens a deal at the start, and then moves every two seconds.

    python -m benchmarks.event [--players 500] [--seconds 60]

`first deal` runs from the start to having the board's page. Each player then joins the solution at
a random point, so that deals are won throughout, and opens the next after a win. Twenty more pages
watch the standings: `standings` runs from the sending of a win to such a page's showing it.
Joining so makes about a third of them win with their first move. Timing starts 5 s later, and the
wins of that rush that no page has shown by then are listed apart.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time

from benchmarks.clients import AS_HTMX, Connection, Record, listen, parts_of
from benchmarks.machine import reporting_steal
from freecell_site.serve import open_files
from tests.running_site import WITHOUT_SOLVER, RunningSite

PERIOD = 2.0
WATCHERS = 20
ARRIVAL_SECONDS = 12
PREPARE = """
import json
from datetime import timedelta
from django.db import transaction
from events.models import Entry
from events.tests.helpers import coming, solution_of
from players.models import Player
from tournaments.tests.club import log_in_many

with transaction.atomic():
    sessions = log_in_many({count})
    event = coming(Player.objects.first(), deal_count=4, starts_in=timedelta(seconds={lead}))
    Entry.objects.bulk_create(Entry(event=event, player=each) for each in Player.objects.all())
solutions = [solution_of(event, number) for number in range(1, 5)]
print(json.dumps([sessions, event.pk, event.starts_at.timestamp(), solutions]))
"""


class Race:
    def __init__(self, port, event, start, solutions, seconds):
        self.port, self.page, self.solutions = port, f"/events/{event}/", solutions
        self.start = time.monotonic() + start - time.time()
        self.playing_from = self.start + 10
        self.end = self.playing_from + seconds
        self.record, self.dice, self.wins_sent_at = Record(), random.Random(1), []
        self.first_deals = []

    async def play(self, session, arrival):
        site = Connection(self.port, session, self.record)
        await asyncio.sleep(arrival - time.monotonic())
        await site.insist("page", self.page)
        await asyncio.sleep(self.start - time.monotonic())
        for number, solution in enumerate(self.solutions, 1):
            board = f"{self.page}deals/{number}/play/"
            await site.insist("open", board, {})
            page = await site.insist("page", board)
            if not page:
                return
            line, made = solution.split(), 0
            if number == 1:
                self.first_deals.append(time.monotonic() - self.start)
                made = self.dice.randrange(len(line))
                await asyncio.sleep(self.start + 5 - time.monotonic())
            stream = asyncio.create_task(listen(page, lambda message: None))
            await self.move(site, re.search(r'data-moves-url="([^"]+)"', page)[1], line, made)
            stream.cancel()
            if time.monotonic() > self.end - PERIOD:
                return

    async def move(self, site, address, line, made):
        due = time.monotonic() + self.dice.uniform(0, PERIOD)
        while due < self.end:
            await asyncio.sleep(due - time.monotonic())
            made = min(made + 1, len(line))
            fields = {"writer": "b", "number": made, "revision": 0, "turns": " ".join(line[:made])}
            sent_at = time.monotonic()
            body = await site.ask("move", address, fields, due=due)
            if body and json.loads(body)["status"] != "open":
                self.wins_sent_at.append(sent_at)
                return
            due = max(due + PERIOD, time.monotonic() - PERIOD)

    async def watch(self):
        """While nobody joins, the event's version rises by one with each win."""
        site, changed = Connection(self.port, "", self.record), asyncio.Event()
        await asyncio.sleep(self.start - 2 - time.monotonic())
        page = await site.insist("page", self.page)
        first = shown = int(parts_of(page)["live"]["version"].split("-")[0])
        stream = asyncio.create_task(listen(page, lambda message: changed.set()))
        await asyncio.sleep(self.start + 5 - time.monotonic())
        while time.monotonic() < self.end and await changed.wait():
            changed.clear()
            asked_at = time.monotonic()
            part = parts_of(await site.insist("part", self.page, extra=AS_HTMX))["live"]
            version = int(part["version"].split("-")[0])
            for sent_at in self.wins_sent_at[shown - first : version - first]:
                kind = "standings" if sent_at >= self.playing_from else "standings, rush"
                self.record.note_delay(kind, time.monotonic() - sent_at)
            shown = version
            await asyncio.sleep(asked_at + part["pace"] - time.monotonic())
        stream.cancel()

    async def run(self, sessions):
        now = time.monotonic()
        loop = asyncio.get_running_loop()
        loop.call_later(self.playing_from - now, setattr, self.record, "timing", True)
        watchers = [asyncio.create_task(self.watch()) for _ in range(WATCHERS)]
        step = ARRIVAL_SECONDS / 2 / len(sessions)
        await asyncio.gather(
            *(self.play(each, now + at * step) for at, each in enumerate(sessions))
        )
        for watcher in watchers:
            watcher.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=500, help="1 to 2,000")
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure, 4 to 300")
    options = parser.parse_args()
    if options.players not in range(1, 2001) or options.seconds not in range(4, 301):
        parser.error("--players is from 1 to 2,000, and --seconds from 4 to 300.")

    open_files.raise_limit()
    with RunningSite(roles=WITHOUT_SOLVER) as site:
        prepared = site.python(PREPARE.format(count=options.players, lead=ARRIVAL_SECONDS))
        sessions, *event = json.loads(prepared)
        race = Race(site.port, *event, options.seconds)
        with reporting_steal():
            asyncio.run(race.run(sessions))
        rebuild = site.command("rebuild_standings", "--check", check=False)

    first = race.first_deals
    print(f"{len(first)} had their first deal, the last after {max(first):.1f} s")
    race.record.show(options.seconds)
    print(
        f"{len(race.wins_sent_at)} wins; a rebuild", "differs" if rebuild.returncode else "agrees"
    )
    return int(bool(race.record.errors or rebuild.returncode))


if __name__ == "__main__":
    sys.exit(main())
