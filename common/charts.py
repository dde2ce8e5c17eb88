"""Histories, drawn on the server as SVG."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.formatting import grouped
from common.templatetags.times import day

WIDTH, HEIGHT = 480, 190
LEFT, RIGHT, TOP, BOTTOM = 58, 470, 12, 162


class Axis(NamedTuple):
    """The vertical one."""

    ticks: range

    @classmethod
    def over(cls, values: Sequence[float]) -> "Axis":
        return cls(_ticks(math.floor(min(values)), math.ceil(max(values))))

    def height(self, value: float) -> str:
        low, high = self.ticks[0], self.ticks[-1]
        return f"{BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP):.1f}"

    def grid(self) -> SafeString:
        return format_html_join(
            "",
            f'<path class="chart-grid" d="M{LEFT} {{0}}H{RIGHT}"/>'
            f'<text x="{LEFT - 8}" y="{{0}}" dy="4" text-anchor="end">{{1}}</text>',
            ((self.height(tick), grouped(tick)) for tick in self.ticks),
        )


def svg(label: str, inside: SafeString, start: str, end: str) -> SafeString:
    """`label` is for a screen reader. `start` and `end` name the ends of the horizontal axis."""
    return format_html(
        f'<svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{{}}">{{}}'
        f'<text x="{LEFT}" y="{HEIGHT - 6}">{{}}</text>'
        f'<text x="{RIGHT}" y="{HEIGHT - 6}" text-anchor="end">{{}}</text></svg>',
        label,
        inside,
        start,
        end,
    )


def line_chart(
    history: Sequence[tuple[datetime, float]], name: str, dates: str = "short day"
) -> SafeString:
    """Values in order, one step apart, so that a busy evening is as readable as a quiet year."""
    values = [value for when, value in history]
    axis, step = Axis.over(values), (RIGHT - LEFT) / max(len(values) - 1, 1)
    points = [(f"{LEFT + at * step:.1f}", axis.height(value)) for at, value in enumerate(values)]
    line = " ".join(f"{x},{y}" for x, y in points)
    first, last = (day(when, dates) for when in (history[0][0], history[-1][0]))
    label = _("{name}: {start} on {first_day}, {end} on {last_day}, at most {highest}.").format(
        name=name,
        start=grouped(values[0]),
        first_day=first,
        end=grouped(values[-1]),
        last_day=last,
        highest=grouped(max(values)),
    )
    inside = format_html(
        "{}"
        f'<polygon class="chart-area" points="{LEFT},{BOTTOM} {line} {points[-1][0]},{BOTTOM}"/>'
        f'<polyline class="chart-line" points="{line}"/>'
        f'<circle class="chart-dot" cx="{points[-1][0]}" cy="{points[-1][1]}" r="4"/>',
        axis.grid(),
    )
    return svg(label, inside, first, _("the same day") if last == first else last)


def _ticks(low: int, high: int) -> range:
    """Three to six round numbers that span the values."""
    rough = max(high - low, 4) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    start = low // step * step
    return range(start, max(high, start + 2 * step) + step, step)
