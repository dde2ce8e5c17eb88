"""Every write to the club rating: a frame, idleness, a correction and a rebuild."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime

from django.db.models import Min, Q, QuerySet

from freecell_site.support import locks
from ratings.club_book import Book
from ratings.club_replay import reach, replay, save
from ratings.models.club import ClubChange, ClubResult, ClubStanding

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
IDLE_BATCH = 200
MOST_NAMED = 10_000  # Players in one query. A correction that reaches more rebuilds everything.


def club_lock() -> AbstractContextManager[None]:
    """One lock covers ratings, seats and brackets, so there is no order of locks to get wrong."""
    return locks.hold(locks.CLUB)


def record(winner_id: int, loser_id: int, match_id: int, now: datetime) -> ClubResult:
    """Rate a frame."""
    with club_lock():
        changes: list[ClubChange] = []
        book = Book(ClubStanding.objects.filter(pk__in=(winner_id, loser_id)), changes.append)
        book.recall_gains(result__match=match_id)
        # A clock that steps back must not file this before a change that it builds on.
        at = max([now, *(each.changed_at or now for each in book.standings.values())])
        result = ClubResult.objects.create(
            winner_id=winner_id, loser_id=loser_id, match=match_id, at=at
        )
        book.enter(result)
        save(book.standings.values(), changes)
    return result


def reduce_idle(now: datetime) -> None:
    """Make every reduction that has fallen due, each dated when it did."""
    due = ClubStanding.objects.filter(idle_due__lte=now)
    while due.exists():
        with club_lock():
            changes: list[ClubChange] = []
            book = Book(due[:IDLE_BATCH], changes.append)
            book.pass_time(now)
            save(book.standings.values(), changes)


def set_voided(results: QuerySet[ClubResult], voided: bool) -> int:
    """Void or restore results, and rate again whoever that reaches. Returns how many changed."""
    with club_lock():
        changing = results.filter(voided=not voided)
        changed = set(changing.values_list("pk", flat=True))
        if not changed:
            return 0
        since = changing.aggregate(first=Min("at"))["first"]
        changing.update(voided=voided)
        starts, reached = reach(changed, since)
        if len(starts) > MOST_NAMED:
            _replay_all(mend=True)
        else:
            replay(reached, Q(player__in=starts), since, starts, mend=True)
    return len(changed)


def rebuild(check: bool) -> list[str]:
    """How the stored ratings differ from the results. Unless only checking, put them right."""
    # Mending holds up the club, and on SQLite every writer, so first see whether there is need.
    with locks.snapshot():
        differences = _replay_all(mend=False)
    if check or not differences:
        return differences
    with club_lock():
        return _replay_all(mend=True)


def _replay_all(*, mend: bool) -> list[str]:
    results = ClubResult.objects.filter(voided=False).order_by("at", "pk").iterator()
    return replay(results, Q(), BEGINNING, {}, mend=mend)
