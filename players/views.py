"""Looking players up, their pages, and their notifications."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import pages
from common.caching import render_cached
from common.live.parts import Part, render_live
from common.live.topics import publish
from players import lookup, topics
from players.identity import player_of
from players.models import Player
from players.models.player import NAME_LENGTH

NEWCOMERS_SHOWN = 10


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip().removeprefix("@")
    if text:
        found = lookup.search(text)
    else:
        newest = Player.objects.filter(is_active=True).order_by("-pk")
        found = list(newest.values_list(*Player.TABLE_FIELDS, named=True)[:NEWCOMERS_SHOWN])
    context = {
        "text": text[:100],
        "rows": [(None, row) for row in found],
        "is_cut": len(found) == lookup.MOST_FOUND,
        "too_long": len(text) > NAME_LENGTH,
        "name_length": NAME_LENGTH,
    }
    return pages.render_page(request, "players/lookup.html", context, partial="found")


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = Player.objects.named(name).get()
    except Player.DoesNotExist:
        raise Http404(_("No player has that name.")) from None

    def context() -> dict[str, Any]:
        versions = (player.pk, player.username, player.page_version)
        record = render_cached(
            "players/_record.html", *versions, context=lambda: {"player": player}
        )
        return {"player": player, "record": record}

    part = Part([topics.page_topic(player.pk), topics.CHAMPIONSHIP])
    return render_live(request, "players/player.html", part, player.page_version, context)


@login_required
@require_safe
def me(request: HttpRequest) -> HttpResponse:
    """An address for one's own page that outlives a change of name."""
    return redirect(player_of(request))


@login_required
@require_safe
@never_cache
def notifications(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    page = pages.page_of(request, player.notifications.select_related("actor").order_by("-pk"))
    unread = max(player.unread - page.offset, 0)
    if player.unread:
        Player.objects.filter(pk=player.pk).update(unread=Greatest(F("unread") - player.unread, 0))
        player.unread = 0
        publish(topics.inbox_topic(player.pk))
    return render(request, "players/notifications.html", {"page": page, "unread": unread})
