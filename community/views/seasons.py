import zlib
from datetime import date
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.caching import render_cached
from common.live.parts import Part, render_live
from common.pages import page_of
from community.models import SeasonScore
from community.models.season import month_after, start_of, this_month
from community.selectors import seasons
from players import circles
from players.models import Player
from players.topics import CHAMPIONSHIP

ARCHIVE_SECONDS = 10


class Row(NamedTuple):
    """It has what the `ranked_link` filter needs."""

    player_id: int
    points: int
    trophy: int | None
    username: str
    is_simulated: bool
    rank: int


@require_safe
def page(request: HttpRequest, month: date | None = None) -> HttpResponse:
    now, circle = this_month(), circles.asked(request)
    month = month or now
    if not seasons.exists(month):
        raise Http404(_("There was no season in that month."))
    scores = seasons.table(month).filter(circles.among(circle))
    fields = ("player", "points", "trophy", *(f"player__{name}" for name in Player.LINK_FIELDS))
    shown = page_of(request, scores.values_list(*fields))

    def context() -> dict[str, Any]:
        return {
            "month": month,
            "ends_at": start_of(month_after(month)),
            "is_over": month < now,
            "circle": circle,
            "page": shown,
            "rows": list(enumerate(map(Row._make, shown.rows), shown.offset + 1)),
            "archive": render_cached(
                "community/_seasons.html", now, context=_archive, seconds=ARCHIVE_SECONDS
            ),
        }

    version = zlib.crc32(repr(shown.rows).encode())
    return render_live(request, "community/season.html", Part([CHAMPIONSHIP]), version, context)


def _archive() -> dict[str, Any]:
    winners = SeasonScore.objects.filter(trophy__isnull=False, trophy=1).select_related("player")
    return {"winners": winners.order_by("-month"), "now": this_month()}
