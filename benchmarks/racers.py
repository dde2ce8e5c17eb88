"""Racers on the real site, each with a stream, and sending a legal move every two seconds.

    .venv/bin/python -m benchmarks.racers [--racers 500] [--seconds 60]

Pairs play best-of-five duels. Each pair joins its first frame at a random point of the solution, so
that frames are won and rated, and new ones dealt, throughout. A request is timed from when it was
due, not from when it could be sent; a move that is overdue goes with the next, as the board's does.
`progress` runs from the sending of a move to the rival's hearing of it, and `countdown` from the
end of one to a racer's hearing that the frame is on. It exits with 1 after any error or lost move.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import defaultdict

from benchmarks.clients import AS_HTMX, Connection, Record, listen, parts_of
from benchmarks.machine import reporting_steal
from freecell_site.serve import open_files
from games.rules.moves import HOME
from tests.running_site import WITHOUT_SOLVER, RunningSite

PERIOD = 2.0
ARRIVAL_SECONDS = 16
SETTINGS = {"FREECELL_CLUB_COUNTDOWN_SECONDS": "2", "FREECELL_CLUB_READY_SECONDS": "600"}

PREPARE = """
import json, random
from django.db import transaction
from games.models import PooledDeal
from games.rules.deals import CLASSIC, shuffled_deck, write_deck
from games.rules.moves import write_moves
from games.rules.position import Position
from games.rules.replay import play_through
from games.solver import fast
from players.models import Player
from tournaments.services import racing
from tournaments.services import seating
from tournaments.tests.club import log_in_many, racer_of

source, solutions, tables = random.Random(1), {{}}, []
while len(solutions) < 2 * {count}:
    deck = shuffled_deck(source)
    start = Position.dealt(deck, CLASSIC)
    outcome = fast.search(start, max_positions=50_000)
    if outcome.verdict == "won":
        solutions[write_deck(deck)] = write_moves(play_through(start, outcome.moves).line)
with transaction.atomic():
    PooledDeal.objects.bulk_create(
        PooledDeal(columns=8, cells=4, deck=deck, solution=line) for deck, line in solutions.items()
    )
    sessions = log_in_many({count})
    field = list(Player.objects.order_by("pk"))
    for host, guest in zip(field[::2], field[1::2]):
        table = seating.open_table(host, 2, 5)
        seating.sit(guest, table.pk)
        racing.declare_ready(racer_of(host))
        racing.declare_ready(racer_of(guest))
        tables += [table.pk] * 2
print(json.dumps([list(zip(sessions, tables)), solutions]))
"""
STORED = """
import json
from django.db import connection
from games.models import Play
from ratings.models import ClubResult
plays = dict(Play.objects.values_list("pk", "solution"))
print(json.dumps([plays, ClubResult.objects.count(), connection.vendor]))
"""


class RaceRecord(Record):
    def __init__(self):
        super().__init__()
        self.accepted = {}  # For each game, the last line sent while it was open.
        self.sent_at = defaultdict(dict)  # For each racer, when each count of cards home was sent.


class Racer:
    """Does what the table's page does in a browser."""

    def __init__(self, port, session, table, solutions, record, source):
        self.pages, self.moves = (Connection(port, session, record) for _ in range(2))
        self.table, self.topic = f"/club/tables/{table}/", f"table:{table}"
        self.solutions, self.record, self.source = solutions, record, source
        self.frame = self.made = self.own = self.rival = 0
        self.line, self.address, self.parts = [], "", {}
        self.stream, self.stale, self.heard = None, set(), asyncio.Event()
        self.starts_at = None

    async def run(self, start, end):
        await asyncio.sleep(start - time.monotonic())
        await self.load_page()
        self.made = random.Random(self.table).randrange(max(len(self.line), 1))
        refreshing = asyncio.create_task(self.refresh())
        due = time.monotonic() + self.source.uniform(0, PERIOD)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            await self.move(due)
            due += PERIOD
            while due + PERIOD < time.monotonic():
                self.made, due = min(self.made + 1, max(len(self.line) - 1, 0)), due + PERIOD
        for task in filter(None, (refreshing, self.stream)):
            task.cancel()

    async def load_page(self):
        page = await self.pages.insist("page", self.table)
        if not page:
            return
        if self.stream:
            self.stream.cancel()
        self.stream = asyncio.create_task(listen(page, self.hear))
        self.parts = parts_of(page)
        self.note_countdown(page)
        if frame := re.search(r'data-board-of="(\d+)"', page):
            layout = re.search(r"layout&quot;:&quot;(\w+)", page)[1]
            self.address = re.search(r'data-moves-url="([^"]+)"', page)[1]
            self.frame, self.line, self.made = frame[1], self.solutions[layout].split(), 0
            self.rival, *both = map(int, re.findall(r'data-racer="(\d+)"', page))
            self.own = sum(both) - self.rival

    def note_countdown(self, html):
        if countdown := re.search(r'data-until="(\d+)"[^>]*data-style="seconds"', html):
            self.starts_at = int(countdown[1]) / 1000

    def hear(self, message):
        for _, payload in message.get("payloads", ()):
            sent_at = self.record.sent_at[payload["racer"]].get(payload["cards"])
            if payload["racer"] == self.rival and sent_at:
                self.record.note_delay("progress", time.monotonic() - sent_at)
        changed = message.get("changed", ())
        if self.topic in changed and self.starts_at and time.time() > self.starts_at:
            self.record.note_delay("countdown", time.time() - self.starts_at)
            self.starts_at = None
        self.stale |= {name for name, part in self.parts.items() if part["topics"][0] in changed}
        if self.stale:
            self.heard.set()

    async def refresh(self):
        while await self.heard.wait():
            stale, self.stale = self.stale, set()
            self.heard.clear()
            if "alerts" in stale:
                part = self.parts["alerts"]
                address = f"{part['url']}&seen={part['version']}"
                await self.pages.insist("part", address, extra=AS_HTMX)
            if "sheet" in stale:
                await self.refresh_table()

    async def refresh_table(self):
        html = await self.pages.insist("part", self.table, extra=AS_HTMX)
        self.note_countdown(html)
        if ready := re.search(r"/club/frames/\d+/ready/", html):
            await self.pages.insist("page", ready[0], {})
            await self.load_page()
        elif (racing := re.search(r'data-racing="(\d+)"', html)) and racing[1] != self.frame:
            await self.load_page()

    async def move(self, due):
        if self.made >= len(self.line):
            return
        self.made += 1
        frame, made = self.frame, self.line[: self.made]
        cards_home = sum(move[1] == HOME for move in made)
        self.record.sent_at[self.own].setdefault(cards_home, time.monotonic())
        fields = {"writer": "bench", "number": self.made, "revision": 0, "turns": " ".join(made)}
        body = await self.moves.ask("move", self.address, fields, due=due)
        if frame == self.frame and not body and self.made == len(self.line):
            self.made -= 1  # The win is sent again.
        if body:
            state = json.loads(body)
            if state["status"] != "closed":
                self.record.accepted[str(state["play"])] = fields["turns"]
            if state["status"] != "open" and frame == self.frame:
                self.line = []


async def race(site, seats, solutions, seconds):
    record, source, start = RaceRecord(), random.Random(2), time.monotonic()
    warm = ARRIVAL_SECONDS + 2 * PERIOD
    asyncio.get_running_loop().call_later(warm, setattr, record, "timing", True)
    await asyncio.gather(
        *(
            Racer(site.port, session, table, solutions, record, source).run(
                start + ARRIVAL_SECONDS * number / len(seats), start + warm + seconds
            )
            for number, (session, table) in enumerate(seats)
        )
    )
    return record


def lost_moves(accepted, stored):
    lost = 0
    for play, line in accepted.items():
        sent, kept = line.split(), stored.get(play, "").split()
        lost += len(sent) - sum(one == other for one, other in zip(sent, kept, strict=False))
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--racers", type=int, default=500, help="an even number, 2 to 2,500")
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure, 4 to 300")
    options = parser.parse_args()
    if options.racers not in range(2, 2501, 2) or options.seconds not in range(4, 301):
        parser.error("--racers is an even number from 2 to 2,500, and --seconds from 4 to 300.")

    open_files.raise_limit()
    with RunningSite(roles=WITHOUT_SOLVER, env=SETTINGS) as site:
        seats, solutions = json.loads(site.python(PREPARE.format(count=options.racers)))
        with reporting_steal():
            record = asyncio.run(race(site, seats, solutions, options.seconds))
        stored, rated, database = json.loads(site.python(STORED))
        rebuild = site.command("rebuild_standings", "--check", check=False)

    print(f"{options.racers} racers for {options.seconds} s on {database}; {rated} frames rated")
    record.show(options.seconds)
    lost = lost_moves(record.accepted, stored)
    print(f"lost moves: {lost}")
    print("a rebuild", "differs" if rebuild.returncode else "agrees")
    return int(bool(record.errors or lost or rebuild.returncode or not record.accepted))


if __name__ == "__main__":
    sys.exit(main())
