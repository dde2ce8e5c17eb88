"""Replaying games' posts to find their takes and records."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db.models import F, Min, QuerySet, Window

from freecell_site.support import derived
from freecell_site.support.derived import Difference, among
from sectors import ledger, points
from sectors.models import Game, Post, Take

_TAKE_FIELDS = ("game_id", "player_id", "previous_holder_id", "points")
_NO_RECORD = (None,) * len(points.Record._fields)


def replay(deals: Collection[int], *, write: bool) -> list[Difference]:
    """Where the stored takes and records differ from the ledger. Writing needs its turn."""
    posts: dict[int, list[points.Entry]] = defaultdict(list)
    for deal, *entry in _unbeaten_on_arrival(deals).values_list("game", *points.Entry._fields):
        posts[deal].append(points.Entry(*entry))

    games = derived.stored(Game.objects.filter(among("pk", deals)), points.Record._fields)
    records: dict[int, tuple[Any, ...]] = dict.fromkeys(games, _NO_RECORD)
    takes = {}
    for deal, entries in posts.items():
        for record, previous_holder, earned in points.takings(
            entries, settings.FREECELL_PAID_TAKES
        ):
            takes[record.record_id] = (deal, record.holder_id, previous_holder, earned)
            records[deal] = record

    stored_takes = derived.stored(Take.objects.filter(among("game", deals)), _TAKE_FIELDS)
    wrong_takes = derived.compare(Take, _TAKE_FIELDS, stored_takes, takes)
    wrong_games = derived.compare(Game, points.Record._fields, games, records)
    if write:
        derived.correct(wrong_takes)
        derived.correct(wrong_games)
        ledger.games_changed(
            [game.key for game in wrong_games]
            + [(take.right or take.stored)["game_id"] for take in wrong_takes]
        )
    return wrong_takes + wrong_games


def _unbeaten_on_arrival(deals: Collection[int]) -> QuerySet[Post]:
    """The standing posts that no earlier one beats. The rest, which are most, can take nothing."""
    score = F("cells") * 2**16 + F("moves")
    standing = Post.objects.filter(among("game", deals), voided_at=None).annotate(score=score)
    best_so_far = Window(Min(score), partition_by="game", order_by="pk")
    return standing.filter(score=best_so_far).order_by("game", "pk")
