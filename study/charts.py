"""A review's chart, drawn on the server as SVG."""

from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.charts import BOTTOM, LEFT, RIGHT, TOP, Axis, svg
from study.rules.findings import ReviewedLine

_BAND = f'<path class="band-{{0}}" d="M{{1}} {TOP}H{{2}}V{BOTTOM}H{{1}}z"/>'
_MARK = f'<path class="mark-{{0}}" d="M{{1}} {TOP}V{BOTTOM}"/>'


def review_chart(line: ReviewedLine) -> SafeString:
    """The best finish from each position, with bands where the game was lost or isn't known."""
    last = len(line.turns)
    finishes = {at: finish for at in range(last + 1) if (finish := line.finish(at))}
    axis = Axis.over(list(finishes.values()) or [70, 100])

    def across(at: float) -> str:
        return f"{LEFT + max(min(at / last, 1), 0) * (RIGHT - LEFT):.1f}"

    bands = []
    for verdict, stretch in groupby(range(last + 1), line.findings.verdict):
        first, *rest = stretch
        bands.append((verdict, across(first - 0.5), across(first + len(rest) + 0.5)))
    marks = [("costly" if made.cost else "lost", across(made.at + 0.5)) for made in line.mistakes]
    inside = format_html(
        '{}{}{}<polyline class="chart-line" points="{}"/>',
        format_html_join("", _BAND, bands),
        axis.grid() if finishes else "",
        format_html_join("", _MARK, marks),
        " ".join(f"{across(at)},{axis.height(finish)}" for at, finish in finishes.items()),
    )
    end = _("Move {number}").format(number=line.numbers[-1])
    return svg(_label(line), inside, _("The deal"), end)


def _label(line: ReviewedLine) -> str:
    first, last = line.finish(0), line.finish(max(line.findings.last_won, 0))
    if not (first and last):
        return _("The best finish found from each position.")
    return _(
        "The best finish found goes from {first} moves at the deal to {last} after move {number}."
    ).format(first=first, last=last, number=line.numbers[line.findings.last_won])
