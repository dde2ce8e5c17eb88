"""A 404 that says why a game wasn't found, so the board knows whether to keep the moves."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _

from common.pages import LAST_ID, whole_number
from games.models import Play
from players.models import Player

NOT_YOURS = _("That isn't your game. If your login has ended, log in again.")
# Translators: “It” is a game.
GONE = _("It has been deleted, or it belongs to a guest's visit that has ended.")


def explain_not_found(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a moves view. A delivery's 404 gets a `cause`: "login" if one may help, else "gone"."""

    @wraps(view)
    def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            if "writer" not in request.POST:
                raise
        cause, detail = ("login", NOT_YOURS) if _is_another_players(request) else ("gone", GONE)
        return JsonResponse({"cause": cause, "detail": detail}, status=404)

    return explaining


def _is_another_players(request: HttpRequest) -> bool:
    """The moves were made by an account that isn't logged in here, or their game is now one's."""
    maker, play = (
        whole_number(request.POST.get(key, ""), 1, LAST_ID) or 0 for key in ("by", "play")
    )
    others = Player.objects.filter(deleted_at=None).exclude(pk=request.user.pk or 0)
    owner = Play.objects.filter(pk=play).values("player")
    return others.filter(Q(pk=maker) | Q(pk__in=owner)).exists()
