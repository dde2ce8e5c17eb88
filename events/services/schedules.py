"""The site's own events. Each schedule always has its next one on the calendar."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common import locks
from events.models import Schedule
from events.models.event import Terms
from events.services import deals, updates
from events.services.errors import Refused

logger = logging.getLogger(__name__)


def make_next_events() -> None:
    now = timezone.now()
    for schedule in Schedule.objects.exclude(events__starts_at__gt=now):
        try:
            _make_next(schedule)
        except Refused as refusal:
            logger.warning("The site's event %r can't be made: %s", schedule.name, refusal)


def withdraw_next(schedule: Schedule) -> None:
    """Its terms have changed, or it is going. An event that players have joined is kept."""
    for event in schedule.events.filter(starts_at__gt=timezone.now(), entries=None):
        with locks.hold_row(event):
            deals.release(event)
            updates.invalidate(event, on_calendar=True)
            event.delete()


def _make_next(schedule: Schedule) -> None:
    with deals.secured(schedule.variant, schedule.deal_count) as secured, transaction.atomic():
        start = schedule.next_start(timezone.now())
        terms = {field.name: getattr(schedule, field.name) for field in Terms._meta.fields}
        event, is_new = schedule.events.get_or_create(
            starts_at=start,
            defaults={**terms, "ends_at": start + timedelta(minutes=schedule.minutes)},
        )
        if is_new:
            deals.assign(event, secured)
            updates.invalidate(event, on_calendar=True)
