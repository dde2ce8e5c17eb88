"""Moments, in the viewer's time zone. If the server didn't know it, zone.js corrects them."""

from datetime import date, datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext_lazy, pgettext_lazy

register = template.Library()

# Translators: These are patterns for Django's `date` filter: j is the day, and F the month.
_STYLES = {
    "moment": pgettext_lazy("date format", "D j M, H:i T"),
    "full": pgettext_lazy("date format", "j F Y, H:i T"),
    "clock": pgettext_lazy("date format", "H:i T"),
    "day": pgettext_lazy("date format", "j F Y"),
    "short day": pgettext_lazy("date format", "j M Y"),
    "day and month": pgettext_lazy("date format", "j M"),
    "month": pgettext_lazy("date format", "M Y"),
    "weekday": pgettext_lazy("date format", "l j F"),
}
_UNITS = (
    (365 * 86400, ngettext_lazy("%d year ago", "%d years ago")),
    (30 * 86400, ngettext_lazy("%d month ago", "%d months ago")),
    (86400, ngettext_lazy("%d day ago", "%d days ago")),
    (3600, ngettext_lazy("%d hour ago", "%d hours ago")),
    (60, ngettext_lazy("%d min ago", "%d min ago")),
)


@register.filter
def local_text(when: datetime, style: str = "moment") -> str:
    return dateformat.format(timezone.localtime(when), str(_STYLES[style]))


@register.filter
def day(when: date, style: str = "day") -> str:
    """`9 January 2027`, or in one of the other styles without a time."""
    when = timezone.localtime(when) if isinstance(when, datetime) else when
    return dateformat.format(when, str(_STYLES[style]))


@register.filter
def local(when: datetime, style: str = "moment") -> SafeString:
    """`Sat 9 Jan, 19:00 CET`, or in the style "full" or "clock"."""
    return format_html(
        '<time datetime="{}" data-zone="{}" data-style="{}">{}</time>',
        when.isoformat(timespec="seconds"),
        timezone.get_current_timezone_name(),
        style,
        local_text(when, style),
    )


@register.filter
def ago(when: datetime) -> SafeString:
    """`3 hours ago`, with the exact time on hover."""
    seconds = (timezone.now() - when).total_seconds()
    spans = (phrase % (int(seconds) // length) for length, phrase in _UNITS if seconds >= length)
    words = next(spans, None) or gettext("just now")
    stamp = when.isoformat(timespec="seconds")
    title = f"{stamp[:10]} {stamp[11:16]} UTC"
    return SafeString(f'<time datetime="{stamp}" data-zone="UTC" title="{title}">{words}</time>')
