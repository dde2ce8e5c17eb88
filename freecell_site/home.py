"""The home page, which gathers a little from every app."""

import zlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from freecell_site.support import fragments, pages
from freecell_site.support.prepared import prepared
from players.identity import viewer_of
from players.models import Notification, Player
from ratings.selectors import rating_list
from sectors import selectors, suggestions
from sectors.models import Take

ROWS = 8
# Leaders and teasers may be this old. A new take shows at once, since it changes the key.
FRESH_SECONDS = 1

_latest_take = prepared(lambda: Take.objects.order_by("-pk").values_list("pk", flat=True)[:1])


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    best_rank = viewer.best_rank if viewer else 0
    latest = tuple(_latest_take())
    news = fragments.cached("home/_news.html", latest, _news, FRESH_SECONDS)

    def context() -> dict[str, Any]:
        return {
            "news": news,
            "notices": fragments.cached("moderation/_home.html", None, dict, FRESH_SECONDS),
            "more": fragments.cached(
                "home/_more.html",
                (best_rank, latest),
                lambda: {"suggestions": suggestions.for_rank(best_rank)},
                FRESH_SECONDS,
            ),
            "art": fragments.cached("home/_art.html", None, dict),
            "unread": _unread(viewer),
        }

    return pages.render_live(request, "home/home.html", zlib.crc32(news.encode()), context)


def _unread(viewer: Player | None) -> list[Notification]:
    if not (viewer and viewer.unread):
        return []
    newest = viewer.notifications.select_related("actor").order_by("-pk")
    return list(newest[: min(viewer.unread, 3)])


def _news() -> dict[str, Any]:
    leaders = rating_list().only("rating", *Player.LINK_FIELDS)
    return {"takes": selectors.takes()[:ROWS], "leaders": leaders[:ROWS]}
