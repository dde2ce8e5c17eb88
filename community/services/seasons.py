"""Keeping each month's points and giving its trophies, under the championship's lock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from django.db.models import DateField, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone

from common import derived, locks
from community.models import SeasonScore
from community.models.season import month_after, month_of, start_of, this_month
from community.notifications import SeasonTrophy
from community.selectors import seasons
from players.services import invalidate_pages, notify
from sectors.hooks import PointsChange
from sectors.models import Post, Take
from sectors.services.ledger import championship_lock

TROPHIES = 3
# The job has this long after a month's end before missing trophies count as a fault.
SETTLED_AFTER = timedelta(minutes=5)


def add_points(changes: Sequence[PointsChange]) -> None:
    made_at: dict[int, datetime] = {}
    for batch in derived.batches({change.post_id for change in changes}):
        made_at.update(Post.objects.filter(pk__in=batch).values_list("pk", "created_at"))
    added: Counter[tuple[date, int]] = Counter()
    for post_id, player_id, points in changes:
        added[month_of(made_at[post_id]), player_id] += points
    for month in sorted({month for month, _ in added}):
        _add(month, {player: points for (at, player), points in added.items() if at == month})


def give_due_trophies() -> None:
    awarded = SeasonScore.objects.filter(trophy=1).values_list("month", flat=True)
    for month in set(seasons.past_months()) - set(awarded):
        if SeasonScore.objects.filter(month=month).exists():
            with championship_lock():
                _give_trophies(month)


def rebuild(*, write: bool) -> Iterator[str]:
    """The takes have been rebuilt by now. They are read and compared with no lock held."""
    with locks.snapshot():
        month = TruncMonth("post__created_at", DateField(), tzinfo=UTC)
        sums = Take.objects.values_list(month, "player").annotate(Sum("points"))
        right = {(at, player): points for at, player, points in sums}
        rows = SeasonScore.objects.values_list("month", "player", "points")
        stored = {(at, player): points for at, player, points in rows}
    for at, player in sorted(right.keys() | stored.keys()):
        was, should_be = stored.get((at, player), 0), right.get((at, player), 0)
        if was != should_be:
            if write:
                with championship_lock():
                    _add(at, {player: should_be - was})
            yield f"season {at:%Y-%m}, player {player}: points is {was} but should be {should_be}"
    for at in seasons.past_months():
        if timezone.now() < start_of(month_after(at)) + SETTLED_AFTER:
            continue
        with championship_lock() if write else locks.snapshot():
            is_wrong = bool(_trophy_changes(at))
            if write:
                _give_trophies(at)
        if is_wrong:
            yield f"season {at:%Y-%m}: its trophies are wrong"


def _add(month: date, added: dict[int, int]) -> None:
    for batch in derived.batches(added):
        rows = SeasonScore.objects.filter(month=month, player__in=batch)
        before = dict(rows.values_list("player", "points"))
        scores = [
            SeasonScore(month=month, player_id=pk, points=before.get(pk, 0) + added[pk])
            for pk in batch
        ]
        SeasonScore.objects.bulk_create(
            scores,
            update_conflicts=True,
            unique_fields=["player", "month"],
            update_fields=["points"],
        )
        if emptied := [score.player_id for score in scores if score.points <= 0]:
            rows.filter(player__in=emptied).delete()
            invalidate_pages(*emptied)
    if month < this_month():
        _give_trophies(month)


def _trophy_changes(month: date) -> dict[int, int | None]:
    """By player."""
    first = seasons.table(month).values_list("player", flat=True)[:TROPHIES]
    right = {player: place for place, player in enumerate(first, 1)}
    awarded = SeasonScore.objects.filter(month=month, trophy__isnull=False)
    stored = dict(awarded.values_list("player", "trophy"))
    return {pk: right.get(pk) for pk in {*right, *stored} if right.get(pk) != stored.get(pk)}


def _give_trophies(month: date) -> None:
    for player_id, place in _trophy_changes(month).items():
        SeasonScore.objects.filter(month=month, player=player_id).update(trophy=place)
        invalidate_pages(player_id)
        if place:
            notify(player_id, SeasonTrophy(month.isoformat(), place))
