"""What follows an event's end."""

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from common import batches, locks
from events.models import Event
from events.services import deals, results
from games.models import Play

# A move that arrived in time may wait this long for the database.
GRACE = timedelta(seconds=20)


def close_all_due() -> None:
    for event in _due():
        _close(event)


def oldest_due() -> datetime | None:
    ends = (each.cancelled_at or each.ends_at for each in _due())
    return min((end + GRACE for end in ends), default=None)


def _due() -> QuerySet[Event]:
    cutoff = timezone.now() - GRACE
    return Event.objects.filter(
        Q(ends_at__lte=cutoff) | Q(cancelled_at__lte=cutoff), closed_at=None
    )


def _close(event: Event) -> None:
    unfinished = Play.objects.filter(event_opening__deal__event=event, status=Play.Status.OPEN)
    batches.update(
        unfinished, status=Play.Status.CLOSED, ended_at=timezone.now(), revision=F("revision") + 1
    )
    with locks.hold_row(event):
        # A cancelled one stays, or its schedule would make it again.
        if event.host_id is None and not event.cancelled_at and not event.entries.exists():
            deals.release(event)
            event.delete()
            return
        event.closed_at = timezone.now()
        event.save(update_fields=["closed_at"])
        results.give_places(event)
