"""The championship's rating list."""

import re
import zlib
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.live.parts import Part, render_live
from players import circles
from players.identity import viewer_of
from players.models import Player
from players.topics import CHAMPIONSHIP
from ratings.championship import selectors

PAGE_SIZE = 50
# A page starts at a player, so a deep one costs no more than the first: place, rating, id.
_START = re.compile(r"([1-9][0-9]{0,8})-([0-9]{1,9})-([0-9]{1,18})")


@require_safe
def rating_list(request: HttpRequest) -> HttpResponse:
    circle = circles.asked(request)
    place, rows = _page(request, circles.among(circle, "pk"))
    more = rows[PAGE_SIZE:]
    shown = rows[:PAGE_SIZE]
    version = zlib.crc32(repr(shown).encode())

    def context() -> dict[str, Any]:
        return {
            "circle": circle,
            "and_among": f"&among={circle.key}" if circle else "",
            "rows": list(enumerate(shown, place)),
            "previous": place > 1 and shown and _start(place, shown[0]),
            "next": more and _start(place + PAGE_SIZE, more[0]),
        }

    return render_live(request, "ratings/list.html", Part([CHAMPIONSHIP]), version, context)


def _start(place: int, row: Any) -> str:
    return f"{place}-{row.rating}-{row.pk}"


def _page(request: HttpRequest, who: Q) -> tuple[int, list[Any]]:
    """The place of the first row, and the rows of the page with one more."""
    viewer = viewer_of(request)
    if "mine" in request.GET and viewer and viewer.rating:
        ahead = Q(rating__gt=viewer.rating) | Q(rating=viewer.rating, pk__lt=viewer.pk)
        place = selectors.rating_list(who).filter(ahead).count() + 1
        return _around(who, place, viewer.rating, viewer.pk, before=5)
    for name, before in (("from", 0), ("before", PAGE_SIZE)):
        if name in request.GET:
            match = _START.fullmatch(request.GET[name])
            if not match:
                raise Http404(_("That isn't a place in the rating list."))
            return _around(who, int(match[1]), int(match[2]), int(match[3]), before)
    return 1, _rows(who, limit=PAGE_SIZE + 1)


def _around(who: Q, place: int, rating: int, pk: int, before: int) -> tuple[int, list[Any]]:
    # Equal ratings and the rest are separate queries, so that each is one short index scan.
    earlier = _rows(Q(rating=rating, pk__lt=pk), who, limit=before, backwards=True)
    earlier += _rows(Q(rating__gt=rating), who, limit=before - len(earlier), backwards=True)
    wanted = PAGE_SIZE + 1 - len(earlier)
    later = _rows(Q(rating=rating, pk__gte=pk), who, limit=wanted)
    later += _rows(Q(rating__lt=rating), who, limit=wanted - len(later))
    first_place = 1 if len(earlier) < before else max(place - before, 1)
    return first_place, earlier[::-1] + later


def _rows(*bounds: Q, limit: int, backwards: bool = False) -> list[Any]:
    if not limit:
        return []
    players = selectors.rating_list(*bounds).values_list(*Player.TABLE_FIELDS, named=True)
    return list((players.reverse() if backwards else players)[:limit])
