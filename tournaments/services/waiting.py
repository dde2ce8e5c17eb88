"""Tables that have yet to start: keeping seats, freeing them, and closing the table."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min, QuerySet
from django.utils import timezone

from players import presence
from players.models import Player
from ratings.club.services import club_lock
from tournaments.models import Closure, Seat, Status, Table
from tournaments.notifications import SeatFreed
from tournaments.services import updates


def note_presence(viewer: Player | None) -> None:
    """A visitor is looking at open tables. Renew any seat of theirs, then expire idle ones."""
    if viewer:
        # Most calls change nothing, so that polling seldom writes.
        fresh = idle_at(timezone.now())
        slack = timedelta(seconds=settings.FREECELL_CLUB_SEAT_SECONDS / 10)
        renewable = Seat.objects.filter(player=viewer, held=True, idle_at__lt=fresh - slack)
        if renewable.exists():
            renewable.update(idle_at=fresh)
    expire_overdue()


def idle_at(now: datetime) -> datetime:
    return now + timedelta(seconds=settings.FREECELL_CLUB_SEAT_SECONDS)


def expire_overdue() -> None:
    """Free the seats of players who have gone, and close tables that never filled.

    Each has a transaction of its own, since an outage may leave a great many.
    """
    now = timezone.now()
    while _stale_tables(now).exists():
        with club_lock():
            if table := _stale_tables(now).first():
                cancel(table, Closure.LAPSED if table.invited_id else Closure.UNFILLED)
    while _idle_seats(now).exists():
        with club_lock():
            if seat := _idle_seats(now).first():
                _renew_or_free(seat, now)


def _renew_or_free(seat: Seat, now: datetime) -> None:
    assert seat.player_id
    seen_at = presence.last_seen(seat.player_id)
    if seen_at and idle_at(seen_at) > now:
        Seat.objects.filter(pk=seat.pk).update(idle_at=idle_at(seen_at))
    else:
        updates.notify_on_commit(seat.player_id, SeatFreed())
        vacate(seat, Closure.HOST_AWAY if seat.table.invited_id else Closure.DESERTED)


def vacate(seat: Seat, if_empty: Closure) -> None:
    """Free a seat at a table that hasn't started. An empty table closes, for that reason."""
    updates.invalidate_table(seat.table_id)
    seat.delete()
    if not seat.table.seats.exists():
        cancel(seat.table, if_empty)


def cancel(table: Table, why: Closure) -> None:
    table.status, table.closure, table.finished_at = Status.CANCELLED, why, timezone.now()
    table.save(update_fields=["status", "closure", "finished_at"])
    updates.notify_of_closure(table)
    updates.invalidate_table(table.pk)
    table.seats.all().delete()
    for earlier_id in Table.objects.filter(rematch=table).values_list("pk", flat=True):
        updates.invalidate_table(earlier_id)


def next_closing() -> datetime | None:
    return Table.objects.filter(status=Status.OPEN).aggregate(at=Min("expires_at"))["at"]


def oldest_due() -> datetime | None:
    now = timezone.now()
    moments = (
        _idle_seats(now).aggregate(at=Min("idle_at"))["at"],
        _stale_tables(now).aggregate(at=Min("expires_at"))["at"],
    )
    return min(filter(None, moments), default=None)


def _idle_seats(now: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(idle_at__lte=now).order_by("idle_at")


def _stale_tables(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(status=Status.OPEN, expires_at__lte=now)
