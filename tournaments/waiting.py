"""Tables that have yet to start: keeping seats, freeing them, and closing the table."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min, QuerySet
from django.utils import timezone

from players.models import Player
from ratings.club_history import club_lock
from tournaments.models import Seat, Status, Table
from tournaments.news import redraw, tell


def attend(viewer: Player | None) -> None:
    """Someone is looking at open tables. Keep their seat, if they have one, and free idle ones."""
    if viewer:
        # Most calls change nothing, so that polling seldom writes.
        fresh = idle_at(timezone.now())
        slack = timedelta(seconds=settings.FREECELL_CLUB_SEAT_SECONDS / 10)
        ageing = Seat.objects.filter(player=viewer, held=True, idle_at__lt=fresh - slack)
        if ageing.exists():
            ageing.update(idle_at=fresh)
    clear_lobby()


def idle_at(now: datetime) -> datetime:
    return now + timedelta(seconds=settings.FREECELL_CLUB_SEAT_SECONDS)


def clear_lobby() -> None:
    """Free the seats of players who have gone, and close tables that never filled."""
    now = timezone.now()
    if not (_idle_seats(now).exists() or _stale_tables(now).exists()):
        return
    with club_lock():
        for table in _stale_tables(now):
            cancel(table, "Your club table didn't fill in time, and has closed.")
        for seat in _idle_seats(now):
            assert seat.player_id
            text = "You were away from your club table, so your seat was freed."
            tell(seat.player_id, text, "/club/", "Find a table")
            vacate(seat)


def vacate(seat: Seat) -> None:
    """Free a seat at a table that hasn't started. An empty table closes."""
    seat.delete()
    redraw(seat.table_id)
    if not seat.table.seats.exists():
        cancel(seat.table)


def cancel(table: Table, news: str = "", actor_id: int | None = None) -> None:
    for player_id in table.seats.values_list("player", flat=True):
        tell(player_id, news, "/club/", "Find a table", actor_id)
    table.seats.all().delete()
    table.status, table.finished_at = Status.CANCELLED, timezone.now()
    table.save(update_fields=["status", "finished_at"])
    redraw(table.pk)
    for earlier_id in Table.objects.filter(rematch=table).values_list("pk", flat=True):
        redraw(earlier_id)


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
