"""Every write to the club rating: a frame, idleness, a correction and a rebuild."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter

from django.db import transaction
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone

from freecell_site.support import locks
from players.models import Player
from players.services import touch
from ratings import club
from ratings.club_book import Book, next_reduction
from ratings.models.club import ClubChange, ClubResult, ClubStanding

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
IDLE_BATCH = 200
STANDING = ("rating", "best", "won", "lost", "changed_at", "idle_due", "legend_since")
_facts = attrgetter("result_id", "opponent_id", "at", "rating", "change", "base", "win", "upset")


def club_lock() -> AbstractContextManager[None]:
    """One lock covers ratings, seats and brackets, so there is no order of locks to get wrong."""
    return locks.hold("club")


def record(winner_id: int, loser_id: int, match_id: int, now: datetime) -> ClubResult:
    """Rate a frame."""
    with club_lock():
        book = Book(ClubStanding.objects.filter(pk__in=(winner_id, loser_id)))
        book.recall_gains(result__match=match_id)
        # A clock that steps back must not file this before a change that it builds on.
        at = max([now, *(each.changed_at or now for each in book.standings.values())])
        result = ClubResult.objects.create(
            winner_id=winner_id, loser_id=loser_id, match=match_id, at=at
        )
        book.enter(result)
        _save(book.standings.values(), book.changes)
    return result


def reduce_idle(now: datetime) -> None:
    """Make every reduction that has fallen due, each dated when it did."""
    due = ClubStanding.objects.filter(idle_due__lte=now)
    while due.exists():
        with club_lock():
            book = Book(due[:IDLE_BATCH])
            book.pass_time(now)
            _save(book.standings.values(), book.changes)


def set_voided(results: QuerySet[ClubResult], voided: bool) -> int:
    """Void or restore results, and rate everything since again. Returns how many changed."""
    with club_lock():
        changing = results.filter(voided=not voided)
        since = changing.aggregate(first=Min("at"))["first"]
        if since is None:
            return 0
        count = changing.update(voided=voided)
        _replay(since, mend=True)
    return count


def rebuild(check: bool) -> list[str]:
    """How the stored ratings differ from the results. Unless only checking, put them right."""
    with locks.snapshot() if check else club_lock():
        return _replay(BEGINNING, mend=not check)


def _replay(since: datetime, *, mend: bool) -> list[str]:
    now = timezone.now()
    results = ClubResult.objects.filter(at__gte=since)
    involved = Q(player__in=results.values("winner")) | Q(player__in=results.values("loser"))
    if since == BEGINNING:
        involved = Q()
    history = ClubChange.objects.filter(involved)

    right = Book(_standings_after(history.filter(at__lt=since)))
    right.recall_gains(at__lt=since, result__match__in=results.values("match"))
    for result in results.filter(voided=False).order_by("at", "pk").iterator():
        right.enter(result)
    right.pass_time(now)

    stored = Book(ClubStanding.objects.filter(involved))
    stored.changes += history.filter(at__gte=since).order_by("at", "pk")
    # A reduction that the job has yet to make is owed work, not a difference.
    stored.pass_time(now)

    differences = []
    stored_changes, changes = _by_player(stored.changes), _by_player(right.changes)
    for player_id in sorted({*stored.standings, *stored_changes, *right.standings}):
        standing = right.standings.get(player_id)
        faults = _compare(stored.standings.get(player_id), standing)
        if [*map(_facts, stored_changes[player_id])] != [*map(_facts, changes[player_id])]:
            faults.append("history doesn't follow from the results")
        if faults:
            name = Player.objects.get(pk=player_id).username
            differences += [f"{name}: club {fault}" for fault in faults]
        if faults and mend:
            ClubChange.objects.filter(player=player_id, at__gte=since).delete()
            if standing:
                _save([standing], changes[player_id])
            else:
                ClubStanding.objects.filter(pk=player_id).delete()
                _touch(player_id)
    return differences


def _by_player(changes: list[ClubChange]) -> dict[int, list[ClubChange]]:
    grouped = defaultdict(list)
    for change in changes:
        grouped[change.player_id].append(change)
    return grouped


def _standings_after(history: QuerySet[ClubChange]) -> Iterable[ClubStanding]:
    for row in history.values("player").annotate(
        total=Sum("change"),
        best=Max("rating"),
        won=Count("result", filter=Q(win__gt=0)),
        lost=Count("result", filter=Q(win=0)),
        changed_at=Max("at"),
        legend_since=Min("at", filter=Q(rating__gte=club.LEGEND)),
    ):
        yield ClubStanding(
            player_id=row["player"],
            rating=row["total"],
            best=row["best"],
            won=row["won"],
            lost=row["lost"],
            changed_at=row["changed_at"],
            idle_due=next_reduction(row["total"], row["changed_at"]),
            legend_since=row["legend_since"],
        )


def _compare(stored: ClubStanding | None, rebuilt: ClubStanding | None) -> list[str]:
    pairs = ((name, getattr(stored, name, None), getattr(rebuilt, name, None)) for name in STANDING)
    return [f"{name} is {was}, should be {right}" for name, was, right in pairs if was != right]


def _save(standings: Iterable[ClubStanding], changes: list[ClubChange]) -> None:
    ClubChange.objects.bulk_create(changes, batch_size=500)
    for standing in ClubStanding.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["player"], update_fields=STANDING
    ):
        _touch(standing.pk)


def _touch(player_id: int) -> None:
    # After the commit, so that the club's lock is never held while waiting for a player's row.
    transaction.on_commit(partial(touch, player_id))
