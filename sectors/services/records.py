"""Replaying games' posts to find their takes and records."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.conf import settings
from django.db.models import F, Min, Q, QuerySet, Window

from common import derived
from common.derived import Difference, among
from sectors.hooks import PointsChange
from sectors.models import Game, Post, Take
from sectors.rules import points
from sectors.services import ledger

_TAKE_FIELDS = ("game_id", "player_id", "previous_holder_id", "points")
_NO_RECORD = (None,) * len(points.Record._fields)


def replay(
    deals: Collection[int], *, write: bool, toggled: Collection[int] = ()
) -> list[Difference]:
    """Where the stored takes and records differ from the ledger. Writing needs the lock.

    The `toggled` posts are read as void if they stand, and as standing if they are void.
    """
    posts: dict[int, list[points.Entry]] = defaultdict(list)
    contenders = _unbeaten_on_arrival(deals, toggled)
    for deal, *entry in contenders.values_list("game", *points.Entry._fields):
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
        store(wrong_takes + wrong_games)
    return wrong_takes + wrong_games


def store(differences: Sequence[Difference]) -> None:
    """Write what `replay` found. The championship lock must have been held since before it ran."""
    takes = [found for found in differences if found.model is Take]
    games = [found for found in differences if found.model is Game]
    derived.correct(takes)
    derived.correct(games)
    ledger.points_changed(
        PointsChange(take.key, row["player_id"], sign * row["points"])
        for take in takes
        for sign, row in ((-1, take.stored), (1, take.right))
        if row
    )
    deals = [game.key for game in games]
    ledger.publish_if_frozen(deals)
    ledger.games_changed(deals + [(take.right or take.stored)["game_id"] for take in takes])


def counting_posts(toggled: Collection[int] = ()) -> QuerySet[Post]:
    """Those that can take a game or count as a win: not void, and made while moves were private."""
    stands = Q(voided_at=None) ^ Q(pk__in=toggled) if toggled else Q(voided_at=None)
    return Post.objects.filter(stands, was_public=False)


def _unbeaten_on_arrival(deals: Collection[int], toggled: Collection[int]) -> QuerySet[Post]:
    """The posts that no earlier one beats. The rest, which are most, can take nothing."""
    score = F("cells") * 2**16 + F("moves")
    standing = counting_posts(toggled).filter(among("game", deals)).annotate(score=score)
    best_so_far = Window(Min(score), partition_by="game", order_by="pk")
    return standing.filter(score=best_so_far).order_by("game", "pk")
