"""What some players have done lately. It is read from the ledgers, so a void takes an item away."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from community.models import SeasonScore
from community.models.season import month_of
from events.models import Entry, Visibility
from players.selectors import is_listed
from ratings.models import Promotion
from sectors import selectors as championship
from sectors.models import Post, Take
from streaks.models import OVERALL, StreakRecord

LENGTH = 10
RECENT = timedelta(days=30)
# Takes are looked for among so many of the latest posts, so that the cost stays the same.
RECENT_POSTS = 20_000
SHORTEST_STREAK = 3


class Item(NamedTuple):
    at: datetime
    kind: str
    row: Any


def recent_takes(player_ids: QuerySet[Any]) -> QuerySet[Take]:
    latest = Post.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    theirs = Take.objects.filter(player__in=player_ids, post__gt=latest - RECENT_POSTS)
    ids = sorted(theirs.values_list("pk", flat=True))[-LENGTH:]
    return championship.takes().filter(is_listed("player"), pk__in=ids)


def feed(player_ids: QuerySet[Any]) -> list[Item]:
    """The latest first."""
    return sorted(_items(player_ids), key=lambda item: item.at, reverse=True)[:LENGTH]


def _items(player_ids: QuerySet[Any]) -> Iterator[Item]:
    since, theirs = timezone.now() - RECENT, Q(player__in=player_ids) & is_listed("player")

    def latest(rows: QuerySet[Any], field: str) -> QuerySet[Any]:
        return rows.filter(theirs).select_related("player").order_by(f"-{field}")[:LENGTH]

    for take in recent_takes(player_ids):
        yield Item(take.post.created_at, "take", take)
    promotions = Promotion.objects.filter(at__gte=since, rank__lte=F("player__best_rank"))
    for promotion in latest(promotions, "at"):
        yield Item(promotion.at, "promotion", promotion)
    streaks = StreakRecord.objects.filter(best_at__gte=since, best__gte=SHORTEST_STREAK)
    for record in latest(streaks.exclude(columns=OVERALL[0]), "best_at"):
        yield Item(record.best_at, "streak", record)
    trophies = Entry.objects.filter(
        has_trophy=True, event__visibility=Visibility.PUBLIC, event__ends_at__gte=since
    )
    for entry in latest(trophies.select_related("event"), "event__ends_at"):
        yield Item(entry.event.ends_at, "event", entry)
    seasons = SeasonScore.objects.filter(trophy__isnull=False, month__gte=month_of(since))
    for score in latest(seasons, "month"):
        yield Item(score.ended_at, "season", score)
