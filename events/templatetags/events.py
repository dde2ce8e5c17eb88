from django import template
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import ngettext

from common.formatting import time_left
from events import selectors
from events.models import Entry, Event
from players.models import Player

register = template.Library()

TROPHIES_SHOWN = 12


@register.simple_tag
def next_events() -> list[selectors.Listed]:
    events = selectors.not_over(selectors.visible_to(None)).select_related("host")
    running = events.filter(starts_at__lte=timezone.now()).order_by("ends_at")[:1]
    coming = events.filter(starts_at__gt=timezone.now())[:1]
    return selectors.listed([*running, *coming], None)


@register.simple_tag
def event_trophies(player: Player) -> QuerySet[Entry]:
    won = player.event_entries.filter(has_trophy=True).select_related("event")
    return won.order_by("-event__ends_at")[:TROPHIES_SHOWN]


@register.filter
def length_of(event: Event) -> str:
    minutes = event.minutes
    if minutes % 1440 == 0:
        return ngettext("{count} day", "{count} days", minutes // 1440).format(
            count=minutes // 1440
        )
    if minutes % 60 == 0:
        return ngettext("{count} hour", "{count} hours", minutes // 60).format(count=minutes // 60)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


@register.filter
def duration(milliseconds: int) -> str:
    """`12:05.3`."""
    seconds, rest = divmod(milliseconds, 1000)
    return f"{time_left(seconds)}{get_format('DECIMAL_SEPARATOR')}{rest // 100}"
