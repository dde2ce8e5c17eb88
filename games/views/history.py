"""A player's games at the table, newest first."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.pages import page_of
from games import modes, selectors
from games.models import Play
from players.identity import viewer_of
from players.models import Player

PAGE_LENGTH = 25


@require_safe
@cache_control(private=True)
def games(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    viewer = viewer_of(request)
    kind = request.GET.get("kind", "")
    labels = {mode.kind: mode.label for mode in modes.registry}
    if kind and kind not in labels:
        raise Http404(_("The kinds of game are: {codes}.").format(codes=", ".join(labels)))
    begun = Q(kind__in=[mode.kind for mode in modes.registry if mode.counts_unplayed])
    begun |= Q(revision__gt=0)
    shown = player.plays.filter(begun, Q(kind=kind) if kind else Q()).order_by("-pk")
    if player.deleted_at:  # The other kinds may still be waiting to be erased.
        shown = shown.filter(
            kind__in=[mode.kind for mode in modes.registry if mode.outlives_account]
        )
    if viewer != player:
        shown = shown.exclude(Q(status=Play.Status.OPEN) | modes.concealed())
    page = page_of(request, shown.defer("automatic", "undone", "timings"), PAGE_LENGTH)
    rows = [(play, selectors.may_see_moves(viewer, play), _resume_url(play)) for play in page.rows]
    context = {
        "player": player,
        "kind": kind,
        "kinds": labels.items(),
        "page": page,
        "rows": rows,
    }
    return render(request, "games/history.html", context)


def _resume_url(play: Play) -> str | None:
    return play.mode.resume_url(play) if play.is_open else None
