"""What a template needs in order to be live."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.formatting import time_left
from common.live import address

register = template.Library()


@register.simple_tag
def stream_address() -> SafeString:
    return format_html(
        '<meta name="live" content="{}" data-port="{}">', address.PATH, address.direct_port() or ""
    )


@register.filter
def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


@register.simple_tag
def countdown(until: datetime, now: datetime, style: str = "clock") -> SafeString:
    """The time left, which a script keeps running: as a clock, or as bare seconds."""
    left = (max(epoch_ms(until) - epoch_ms(now), 0) + 999) // 1000
    return format_html(
        '<span role="timer" data-until="{}" data-now="{}" data-style="{}">{}</span>',
        epoch_ms(until),
        epoch_ms(now),
        style,
        time_left(left) if style == "clock" else left,
    )
