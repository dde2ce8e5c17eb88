"""What the clock decides. A job sweeps, and so does any request that sees a deadline pass."""

from datetime import datetime
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from freecell_site.support.prepared import prepared
from ratings.club_history import club_lock
from tournaments import frames, knockout
from tournaments.models import Ending, Frame, Phase, Seat, Status, Table
from tournaments.news import redraw, tell


def settle(table_id: int) -> None:
    """Bring a table up to date. It costs one read when nothing is due."""
    now = timezone.now()
    if not any(moment and moment <= now for pair in _moments(table_id) for moment in pair):
        return
    with club_lock():
        now = timezone.now()
        # One frame's end never ends another that has begun, so this list can't go stale.
        for frame in _due_frames(now).filter(table=table_id).distinct().order_by("pk"):
            _advance(frame, now)


@prepared
def _moments(table_id: int) -> QuerySet[Frame, Any]:
    live = Frame.objects.filter(table=table_id, deadline__isnull=False)
    return live.values_list("deadline", "racers__won_at")


def _advance(frame: Frame, now: datetime) -> None:
    if frame.phase == Phase.COUNTDOWN:
        frames.start(frame, now)
        redraw(frame.table_id)
        return
    if frame.phase == Phase.READY:
        ready = [racer.is_ready for racer in frame.racers.all()]
        frames.forfeit(frame, ready, Ending.NOT_READY, now)
    else:
        frames.stop(frame, now)
    knockout.follow(frame, now)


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


def tables_due() -> set[int]:
    return set(_due_frames(timezone.now()).values_list("table", flat=True))


def oldest_due() -> datetime | None:
    now = timezone.now()
    moments = (
        Frame.objects.filter(deadline__lte=now).aggregate(at=Min("deadline"))["at"],
        _idle_seats(now).aggregate(at=Min("idle_at"))["at"],
        _stale_tables(now).aggregate(at=Min("expires_at"))["at"],
    )
    return min(filter(None, moments), default=None)


def _due_frames(now: datetime) -> QuerySet[Frame]:
    return Frame.objects.filter(
        Q(deadline__lte=now) | Q(racers__won_at__lte=now), deadline__isnull=False
    )


def _idle_seats(now: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(idle_at__lte=now).order_by("idle_at")


def _stale_tables(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(status=Status.OPEN, expires_at__lte=now)
