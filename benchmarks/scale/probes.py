"""What the benchmark runs inside a synthetic site."""

import random
import sys
import time

from players.models import Player
from ratings.championship import selectors
from ratings.championship import services as standings
from sectors.models import Game, Sector, Take
from sectors.services.corrections import set_voided
from sectors.tests.wins import post
from tests.cast import client_of

SPREAD = 3_000


def cookie():
    """The session of a player who holds games."""
    client = client_of(selectors.rating_list()[100])
    return f"sessionid={client.cookies['sessionid'].value}"


def paths():
    """Addresses for each kind of page, spread over the whole site."""
    rng = random.Random(1)
    names = list(Player.objects.order_by("pk").values_list("username", flat=True))
    rated = list(selectors.rating_list().values_list("rating", "pk", "username"))
    sectors = Sector.objects.values_list("pk", flat=True)
    deals = rng.sample(range(1, Game.objects.count() + 1), SPREAD)
    deep = [rng.randrange(len(rated) // 2, len(rated) - 60) for _ in range(SPREAD)]
    return {
        "floor": [f"/floor/{deal}/" for deal in deals],
        "home": ["/"],
        "sector": [f"/sectors/{number}/" for number in sectors],
        "sector, just changed": [f"/uncached/{number}/" for number in sectors],
        "game": [f"/games/{deal}/" for deal in deals],
        "player": [f"/players/{name}/" for name in rng.sample(names, SPREAD)],
        "rated player": [f"/players/{row[2]}/" for row in rng.sample(rated, SPREAD)],
        "lookup": [
            f"/players/?q={name[: rng.randint(1, 6)]}" for name in rng.sample(names, SPREAD)
        ],
        "targets": [f"/targets/?sort={sort}" for sort in ("", "gap", "oldest", "holder")],
        "targets, for a lead": ["/targets/?goal=lead"],
        "ratings": ["/ratings/"],
        "deep ratings": [f"/ratings/?from={at + 1}-{rated[at][0]}-{rated[at][1]}" for at in deep],
        "comments": [f"/games/{deal}/comments/" for deal in deals],
        "teams": ["/teams/"],
        "team": ["/teams/1/"],
        "team's members": [f"/teams/1/members/?page={page}" for page in range(1, 101)],
        "league": ["/teams/1/leagues/1/"],
        "ratings of a team": ["/ratings/?among=team-1"],
        "ratings of those followed": ["/ratings/?among=following"],
        "season": ["/seasons/"],
        "feed": ["/feed/"],
        "events": ["/events/"],
        "event": ["/events/1/"],
    }


def write_on_demand(count):
    """For each line of input, make a post that takes a game, or a void, and update the standings.

    The answer is the milliseconds that took.
    """
    rng = random.Random(1)
    games = list(Game.objects.filter(pk__gt=300, cells__gt=0).values_list("pk", "cells", "moves"))
    ids = rng.sample(list(Player.objects.values_list("pk", flat=True)), count)
    Player.objects.filter(pk__in=ids).update(gold_granted=True)
    players, games = list(Player.objects.filter(pk__in=ids)), rng.sample(games, count)
    takes = rng.sample(list(Take.objects.values_list("pk", flat=True)), count)
    for kind in sys.stdin:
        started = time.perf_counter()
        if kind.strip() == "post":
            deal, cells, moves = games.pop()
            post(players.pop(), deal, cells, moves - 1)
        else:
            set_voided([takes.pop()], voided=True)
        standings.update_standings()
        print((time.perf_counter() - started) * 1000, flush=True)
