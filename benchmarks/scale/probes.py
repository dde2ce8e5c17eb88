"""What the benchmark runs inside a synthetic site."""

import random
import statistics
import time

from django.test import Client

from players.models import Player
from ratings import selectors, standings
from sectors.corrections import set_voided
from sectors.models import Game, Sector, Take
from sectors.tests.wins import post

SPREAD = 3_000


def cookie():
    """The session of a player who holds games."""
    client = Client()
    client.force_login(selectors.rating_list()[100], "django.contrib.auth.backends.ModelBackend")
    return f"sessionid={client.cookies['sessionid'].value}"


def paths():
    """Addresses for each kind of page, spread over the whole site."""
    dice = random.Random(1)
    names = list(Player.objects.order_by("pk").values_list("username", flat=True))
    rated = list(selectors.rating_list().values_list("rating", "pk", "username"))
    deals = dice.sample(range(1, Game.objects.count() + 1), SPREAD)
    deep = [dice.randrange(len(rated) // 2, len(rated) - 60) for _ in range(SPREAD)]
    return {
        "floor": [f"/floor/{deal}/" for deal in deals],
        "home": ["/"],
        "sector": [f"/sectors/{number}/" for number in Sector.objects.values_list("pk", flat=True)],
        "game": [f"/games/{deal}/" for deal in deals],
        "player": [f"/players/{name}/" for name in dice.sample(names, SPREAD)],
        "rated player": [f"/players/{row[2]}/" for row in dice.sample(rated, SPREAD)],
        "lookup": [
            f"/players/?q={name[: dice.randint(1, 6)]}" for name in dice.sample(names, SPREAD)
        ],
        "ratings": ["/ratings/"],
        "deep ratings": [f"/ratings/?from={at + 1}-{rated[at][0]}-{rated[at][1]}" for at in deep],
    }


def time_writes(seed, count=60):
    """Median milliseconds for a post that takes a game, and for a void, each with what follows."""
    dice = random.Random(seed)
    games = list(Game.objects.filter(pk__gt=300, cells__gt=0).values_list("pk", "cells", "moves"))
    players = dice.sample(list(Player.objects.values_list("pk", flat=True)), count)
    Player.objects.filter(pk__in=players).update(gold_granted=True)
    takes = dice.sample(list(Take.objects.values_list("pk", flat=True)), count)
    posts = zip(Player.objects.filter(pk__in=players), dice.sample(games, count), strict=True)
    return {
        "post": _median_ms(lambda p=p, g=g: post(p, g[0], g[1], g[2] - 1) for p, g in list(posts)),
        "void": _median_ms(lambda pk=pk: set_voided([pk], voided=True) for pk in takes),
    }


def _median_ms(actions):
    times = []
    for action in actions:
        started = time.perf_counter()
        action()
        standings.settle()
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)
