from datetime import date

from django.db.models import QuerySet

from community.models import SeasonScore
from community.models.season import month_after, this_month
from players.selectors import is_listed


def table(month: date) -> QuerySet[SeasonScore]:
    """Best first; among equals, the older account. A past one keeps those who have since left."""
    scores = SeasonScore.objects.filter(month=month).order_by("-points", "player")
    return scores.filter(is_listed("player")) if month >= this_month() else scores


def past_months() -> list[date]:
    """The latest first, back to the first in which anyone scored."""
    month = SeasonScore.objects.order_by("month").values_list("month", flat=True).first()
    months = []
    while month and month < this_month():
        months.append(month)
        month = month_after(month)
    return months[::-1]


def exists(month: date) -> bool:
    return month == this_month() or month in past_months()
