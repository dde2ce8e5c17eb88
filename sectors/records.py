"""Replaying games' posts to find their takes and records."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.conf import settings

from freecell_site.support import derived
from freecell_site.support.derived import Difference
from sectors import ledger, points
from sectors.models import Game, Post, Take

_TAKE_FIELDS = ("game_id", "player_id", "previous_holder_id", "points")
_NO_RECORD = (None,) * len(points.Record._fields)


def replay(deals: Collection[int], *, write: bool) -> list[Difference]:
    """Where the stored takes and records differ from the ledger. Writing needs its turn."""
    posts: dict[int, list[points.Entry]] = defaultdict(list)
    standing = Post.objects.filter(game__in=deals, voided_at=None).order_by("game", "pk")
    for deal, *entry in standing.values_list("game", *points.Entry._fields):
        posts[deal].append(points.Entry(*entry))

    games = derived.stored(Game.objects.filter(pk__in=deals), points.Record._fields)
    records: dict[int, tuple[Any, ...]] = dict.fromkeys(games, _NO_RECORD)
    takes = {}
    for deal, entries in posts.items():
        for record, previous_holder, earned in points.takings(
            entries, settings.FREECELL_PAID_TAKES
        ):
            takes[record.record_id] = (deal, record.holder_id, previous_holder, earned)
            records[deal] = record

    stored_takes = derived.stored(Take.objects.filter(game__in=deals), _TAKE_FIELDS)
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
