from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from common import pages, throttle
from players.identity import player_of, viewer_of
from players.ranks import Rank
from sectors.models import Game
from sectors.rules import numbering
from targets.forms import TargetForm
from targets.selectors import targets, watched
from targets.selectors.offers import Taker
from targets.services import watchlist as watching

PAGE_SIZE = 25


@require_safe
def target_list(request: HttpRequest) -> HttpResponse:
    viewer, form = viewer_of(request), TargetForm(request.GET)
    taker = Taker(viewer)
    context: dict[str, Any] = {"form": form, "taker": taker}
    if form.is_valid():
        search = targets.Search(**form.cleaned_data)
        if search.goal:
            throttle.check(request, "goal_search")
        rank = viewer.rank if viewer else Rank.BEGINNER
        context |= {
            "search": search,
            "page": pages.page_from(
                request, lambda start, stop: targets.find(taker, search, start, stop), PAGE_SIZE
            ),
            "watched": watched.deals(viewer),
            "has_top_rank": rank == Rank.GRANDMASTER,
        }
    return render(request, "targets/list.html", context)


@login_required
@require_safe
def watchlist(request: HttpRequest) -> HttpResponse:
    context = {
        "prospects": watched.prospects_of(player_of(request)),
        "most": settings.FREECELL_MAX_WATCHED,
    }
    return render(request, "targets/watchlist.html", context)


@require_POST
def set_watching(request: HttpRequest) -> HttpResponse:
    """The button says which state it wants, so that a double click doesn't undo itself."""
    back, is_htmx = pages.next_page(request) or reverse("watchlist"), pages.wants_partial(request)
    player = viewer_of(request)
    if player is None:
        to_login = redirect_to_login(back)
        return HttpResponseClientRedirect(to_login.url) if is_htmx else to_login
    wanted = "unwatch" not in request.POST
    game = _open_game(request.POST.get("watch" if wanted else "unwatch", ""))
    throttle.check(request, "write")
    try:
        if wanted:
            watching.watch(player, game)
        else:
            watching.unwatch(player, game.pk)
    except watching.WatchlistFullError as reason:
        if is_htmx:
            return pages.text_response(reason, 409)
        messages.error(request, str(reason))
    if is_htmx:
        return render(request, "targets/_watch.html", {"deal": game.pk, "is_watched": wanted})
    return HttpResponseRedirect(back)


def _open_game(number: str) -> Game:
    deal = pages.whole_number(number, 1, numbering.LAST_DEAL)
    game = Game.objects.filter(pk=deal).first() if deal else None
    if game is None:
        raise Http404(_("Only a deal in an open sector can be watched."))
    return game
