from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from common import batches
from common.hooks import Maintenance
from common.timers import Timer
from ratings.models.club import ClubStanding
from tournaments import tasks
from tournaments.models import Status, Table
from tournaments.services import deadlines, seat_flags, waiting

KEEP_CANCELLED = timedelta(days=7)


class ClubMaintenance(Maintenance):
    def pending_work(self) -> dict[str, datetime | None]:
        # A reduction isn't late until the periodic job has had time to run.
        interval = timedelta(seconds=tasks.REDUCE_EVERY_SECONDS)
        late = ClubStanding.objects.filter(idle_due__lte=timezone.now() - interval)
        due = late.aggregate(at=Min("idle_due"))["at"]
        oldest = min(filter(None, (deadlines.oldest_due(), waiting.oldest_due())), default=None)
        return {"club deadlines": oldest, "idle club ratings": due and due + interval}

    def prune(self, now: datetime) -> None:
        cutoff = now - KEEP_CANCELLED
        batches.delete(Table.objects.filter(status=Status.CANCELLED, finished_at__lt=cutoff))
        seat_flags.clear_unused_flags()


class FrameTimer(Timer):
    look_seconds = 0.25

    def next_due(self) -> datetime | None:
        return deadlines.next_due()

    def fire(self) -> None:
        deadlines.enforce_all()


class TableTimer(Timer):
    look_seconds = 10

    def next_due(self) -> datetime | None:
        return waiting.next_closing()

    def fire(self) -> None:
        waiting.expire_overdue()
