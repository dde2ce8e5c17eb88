"""A synthetic site: `SCALE` times 10,000 players, 32 sectors and 100,000 posts.

Activity is uneven, as on a real site: the busiest 1% of players make about a fifth of the posts.
The posts have solutions and timings of a real size, but they are not real wins.
"""

import itertools
import json
import random
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from players.models import NameTail, Player
from ratings.models import ClubResult, RatingChange
from sectors.models import Game, Post, Take
from sectors.services import openings
from streaks.models import StreakRecord

SYLLABLES = [a + b for a in "bdfghklmnprstvz" for b in "aeiou"]


def fill(scale):
    """The ledger and its players. What is derived from them is left to `rebuild_standings`."""
    rng, now = random.Random(scale), timezone.now()
    players, sectors, posts = 10_000 * scale, 32 * scale, 100_000 * scale
    with transaction.atomic():
        names = set()
        while len(names) < players:
            names.add("".join(rng.choices(SYLLABLES, k=3)).title() + str(rng.randrange(100)))
        shuffled = rng.sample(sorted(names), players)
        cast = Player.objects.bulk_create(Player(username=name, password="!") for name in shuffled)
        tails = (tail for player in cast for tail in NameTail.of(player))
        rows = ((tail.player_id, tail.is_whole, tail.tail) for tail in tails)
        insert(NameTail, ("player_id", "is_whole", "tail"), rows)
        for number in range(4, sectors + 1):
            openings.open_sector(number, "general")
        Game.objects.update(par_cells=1, par_moves=60)

        def post(number):
            cells = rng.choices(range(1, 9), (1, 6, 20, 50, 10, 5, 4, 4))[0]
            moves = rng.randint(75, 135)
            when = now - timedelta(seconds=(posts - number) * 30)
            played = rng.random() < 0.7
            return (
                cast[int(rng.random() ** 3 * players)].pk,
                rng.randint(1, sectors * 100),
                *(cells, cells, moves, "played" if played else "pasted", False),
                connection.ops.adapt_datetimefield_value(when),
                " ".join(["12"] * moves),
                timings if played else "[]",
            )

        timings = json.dumps(list(range(0, 300_000, 3_000)))
        columns = ("player_id", "game_id", "cells", "cells_used", "moves", "source", "was_public")
        insert(Post, (*columns, "created_at", "solution", "timings"), map(post, range(posts)))
        StreakRecord.objects.bulk_create(
            StreakRecord(
                player=player,
                columns=size,
                cells=size // 2,
                wins=9,
                losses=3,
                best=4,
                finished_at=now,
                best_at=now,
            )
            for player in cast[::2]
            for size in (0, 8)
        )


def add_histories():
    """After the rebuild: a point on the chart for each take."""
    ratings, rows = {}, []
    for player, points, at in Take.objects.order_by("pk").values_list(
        "player", "points", "post__created_at"
    ):
        ratings[player] = ratings.get(player, 0) + points
        rows.append((player, ratings[player], connection.ops.adapt_datetimefield_value(at)))
    with transaction.atomic():
        RatingChange.objects.all().delete()
        insert(RatingChange, ("player_id", "rating", "at"), iter(rows))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # What autovacuum would have done by now.
            cursor.execute("VACUUM ANALYZE")


def add_club_results(scale):
    """`scale` times 5,000 rated frames and 100 club players, whose ratings are left unmade."""
    rng, now, count = random.Random(scale), timezone.now(), 5_000 * scale
    club = list(Player.objects.order_by("pk").values_list("pk", flat=True)[: 100 * scale])

    def result(number):
        winner, loser = rng.sample(club[: rng.choice((10, len(club)))], 2)
        at = now - timedelta(minutes=count - number)
        return winner, loser, number, connection.ops.adapt_datetimefield_value(at), False

    with transaction.atomic():
        columns = ("winner_id", "loser_id", '"match"', "at", "voided")
        insert(ClubResult, columns, map(result, range(count)))


def insert(model, columns, rows):
    table = f"{model._meta.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        while batch := list(itertools.islice(rows, 20_000)):
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", batch
            )
