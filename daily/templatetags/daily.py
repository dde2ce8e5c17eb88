from datetime import datetime, timedelta

from django import template
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from daily import selectors
from daily.models import Daily, DailyWin, today

register = template.Library()

TEASER_LENGTH = 3


@register.simple_tag
def daily_leaders() -> QuerySet[DailyWin]:
    return selectors.daily_ranking(today())[:TEASER_LENGTH]


@register.simple_tag
def daily_ends_at() -> datetime:
    return Daily(day=today()).ends_at


@register.filter
def time_until(end: datetime) -> str:
    """`3 hours, 5 minutes`, worded to follow "in"."""
    hours, minutes = divmod(max((end - timezone.now()) // timedelta(minutes=1), 0), 60)
    in_hours = ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    in_minutes = ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    if hours and minutes:
        # Translators: A length of time, such as "3 hours, 5 minutes".
        return _("{hours}, {minutes}").format(hours=in_hours, minutes=in_minutes)
    return in_hours if hours else in_minutes
