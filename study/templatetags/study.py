"""The parts of other apps' pages that come from this one."""

from collections import Counter
from typing import Any

from django import template
from django.utils.translation import gettext as _

from common.charts import line_chart
from players.models import Player
from sectors.rules import numbering
from study import wording
from study.selectors import progress as selectors
from study.services import grades, reviews

register = template.Library()
register.simple_tag(grades.level_of, name="level_of")
register.simple_tag(reviews.refusal, name="review_refusal")


@register.filter
def level_name(level: int) -> str:
    return str(wording.LEVELS[int(level)])


@register.filter
def theme(code: str) -> wording.Theme:
    return wording.THEMES[code]


@register.simple_tag
def sector_levels(number: int) -> list[tuple[int, int | None]]:
    deals = numbering.deals_of_sector(number)
    levels = grades.levels_of(deals)
    return [(deal, levels.get(deal)) for deal in deals]


@register.filter
def all_known(levels: list[tuple[int, int | None]]) -> bool:
    return all(level for _deal, level in levels)


@register.inclusion_tag("study/_progress.html")
def progress(player: Player) -> dict[str, Any]:
    # The middle of a month is in that month in every time zone.
    months = {at.replace(day=15): month for at, month in selectors.by_month(player).items()}
    charts = []
    for name, figure in (
        (_("Win rate, %"), lambda month: month.win_rate),
        (_("Cells over the best found"), lambda month: month.mean_cells_over),
        (_("Moves over the best found"), lambda month: month.mean_moves_over),
        (_("Seconds for a win"), lambda month: month.ms_per_win and round(month.ms_per_win / 1000)),
        (_("Puzzle rating"), lambda month: month.puzzle_rating),
    ):
        history = [
            (at, value) for at, each in months.items() if (value := figure(each)) is not None
        ]
        if len(history) > 1:
            charts.append((name, line_chart(history, name, dates="month")))
    themes = sum((month.themes for month in months.values()), Counter[str]())
    return {
        "months": list(months.items())[::-1],
        "charts": charts,
        "commonest": selectors.Month(themes=themes).commonest_theme,
    }
