"""What the clock decides in a frame. A job sweeps, as does any request that finds one overdue."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from freecell_site.support.prepared import prepared
from ratings.club_history import club_lock
from tournaments import frames, knockout
from tournaments.models import Ending, Frame, Phase
from tournaments.news import redraw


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


def tables_due() -> set[int]:
    return set(_due_frames(timezone.now()).values_list("table", flat=True))


def oldest_due() -> datetime | None:
    passed = Frame.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return passed.values_list("deadline", flat=True).first()


def _due_frames(now: datetime) -> QuerySet[Frame]:
    return Frame.objects.filter(
        Q(deadline__lte=now) | Q(racers__won_at__lte=now), deadline__isnull=False
    )
