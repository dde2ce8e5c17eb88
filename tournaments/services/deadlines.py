"""Enforcing frames' deadlines: by a timer, by a sweep, and by any request that finds one passed.

A move or an "I'm ready" is judged by when it arrived, and may still be waiting for the database
when its frame falls due. So the first to get the lock only sets the frame's `settle_at`, a grace
period ahead, and whoever comes after that decides it. The grace can't be counted from the
deadline: the request that decides may have waited behind the same writer, and got in first.
"""

import logging
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Q
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from common import derived
from games.rules.deals import CLASSIC
from games.services import pools
from ratings.club.services import club_lock
from tournaments import selectors
from tournaments.models import Ending, Frame, Phase
from tournaments.services import frames, knockout
from tournaments.services.updates import invalidate_table

logger = logging.getLogger(__name__)

# A writer that finds SQLite busy looks again every 100 ms.
GRACE = timedelta(milliseconds=500)
# No request waits this long for SQLite, so a site that stays busy can't put a verdict off for ever.
LONGEST_DELAY = timedelta(seconds=30)
# Built once, since the timer asks several times a second.
_NEXT_DUE = (
    Frame.objects.filter(deadline__isnull=False)
    .annotate(at=Coalesce("settle_at", Least("deadline", Coalesce("racers__won_at", "deadline"))))
    .order_by("at")
    .values_list("at", flat=True)
)


def enforce(table_id: int) -> None:
    """Bring a table up to date. It costs one read when nothing is due.

    It may have to search for a deal, so never call it under a lock or in a transaction. Each frame
    has a transaction of its own, since a practice table may have dozens to get through.
    """
    spare_deal = None
    for due in derived.with_pauses(iter(lambda: _due_frames(table_id), [])):
        try:
            _enforce_frame(due[0], spare_deal)
            spare_deal = None
        except frames.EmptyPoolError:
            spare_deal = pools.draw(CLASSIC)


def any_due(progress: selectors.TableProgress, now: datetime) -> bool:
    """Whether `enforce` has anything to do for this table. It makes no query."""
    return any(_is_due(now, each.deadline, each.won_at, each.settle_at) for each in progress.racers)


def _is_due(
    now: datetime, deadline: datetime | None, won_at: datetime | None, settle_at: datetime | None
) -> bool:
    moments = (settle_at,) if settle_at else (deadline, won_at)
    return any(moment and moment <= now for moment in moments)


def _due_frames(table_id: int) -> list[int]:
    now = timezone.now()
    live = Frame.objects.filter(table=table_id, deadline__isnull=False)
    rows = live.values_list("pk", "deadline", "racers__won_at", "settle_at")
    return sorted({pk for pk, *moments in rows if _is_due(now, *moments)})


def _enforce_frame(frame_id: int, spare_deal: pools.SecretDeal | None) -> None:
    asked_at = timezone.now()
    with club_lock():
        now = timezone.now()
        frame = Frame.objects.select_related("table", "match").get(pk=frame_id)
        due_at = frames.due_at(frame)
        if due_at is None or now < (frame.settle_at or due_at):
            return
        was_delayed = now - asked_at > GRACE and now - due_at < LONGEST_DELAY
        if (frame.settle_at is None or was_delayed) and _may_yet_change(frame, now):
            frame.settle_at = now + GRACE
            frame.save(update_fields=["settle_at"])
        else:
            _advance(frame, now, spare_deal)


def _may_yet_change(frame: Frame, now: datetime) -> bool:
    """Whether a request that arrived in time, and isn't saved yet, could change the result."""
    if frame.phase == Phase.COUNTDOWN:
        return False
    return frame.racers.filter(seat__player__isnull=False, won_at=None).exists()


def _advance(frame: Frame, now: datetime, spare_deal: pools.SecretDeal | None) -> None:
    if frame.phase == Phase.COUNTDOWN:
        frames.start(frame, now, spare_deal)
        invalidate_table(frame.table_id)
        assert frame.deadline
        if frame.deadline > now:  # Only a frame between two computers is over already.
            return
    if frame.phase == Phase.READY:
        ready = [racer.is_ready for racer in frame.racers.all()]
        frames.forfeit(frame, ready, Ending.NOT_READY, now)
    else:
        frames.stop(frame, now)
    knockout.advance(frame, now)


def enforce_all() -> None:
    for table_id in tables_due():
        try:
            enforce(table_id)
        except OperationalError:
            raise
        except Exception:
            # One table's error must not hold up the others. The next run tries it again.
            logger.exception("Could not enforce the deadlines of table %s", table_id)


def next_due() -> datetime | None:
    return _NEXT_DUE.first()


def tables_due() -> set[int]:
    """Those in their grace period too."""
    now = timezone.now()
    due = Frame.objects.filter(
        Q(deadline__lte=now) | Q(racers__won_at__lte=now), deadline__isnull=False
    )
    return set(due.values_list("table", flat=True))


def oldest_due() -> datetime | None:
    passed = Frame.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return passed.values_list("deadline", flat=True).first()
