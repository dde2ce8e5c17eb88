"""Letting pages know that an event has changed."""

from django.db.models import F

from common.live.topics import publish
from events.models import Event, Visibility
from events.topics import CALENDAR, event_topic


def invalidate(event: Event, *, on_calendar: bool = False) -> None:
    Event.objects.filter(pk=event.pk).update(version=F("version") + 1)
    is_listed = on_calendar and event.visibility == Visibility.PUBLIC
    publish(event_topic(event.pk), *([CALENDAR] if is_listed else []))
