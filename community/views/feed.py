"""The home page's part about the players whom the viewer follows."""

import zlib
from typing import Any

from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.caching import render_cached
from common.live import parts
from community.selectors import feed
from players import presence
from players.identity import viewer_of
from players.models import Player

FRESH_SECONDS = 10
RECHECK_SECONDS = 30
ONLINE_SHOWN = 20


def context(request: HttpRequest, viewer: Player) -> dict[str, Any]:
    """For `community/_feed_part.html`."""
    follows = viewer.follows.aggregate(count=Count("pk"), last=Max("pk"))

    def shared() -> dict[str, Any]:
        if not follows["count"]:
            return {}
        followed = viewer.follows.values("followed")
        online = presence.online().filter(player__in=followed).select_related("player")
        return {
            "follows_anyone": True,
            "items": feed.feed(followed),
            "online": online.order_by("player__username")[:ONLINE_SHOWN],
        }

    html = render_cached(
        "community/_feed.html", viewer.pk, *follows.values(), context=shared, seconds=FRESH_SECONDS
    )
    version = zlib.crc32(html.encode())
    part = parts.Part([], "feed", reverse("feed"), poll=RECHECK_SECONDS, recheck=RECHECK_SECONDS)
    return {"feed": html, "version": version, "live": part.attributes(request, version)}


@never_cache
@require_safe
def part(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    values = context(request, viewer) if viewer else None
    if values is None or parts.is_unchanged(request, values["version"]):
        return parts.unchanged()
    return render(request, "community/_feed_part.html", values)
