"""Playing a numbered game for the championship."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import pages
from games.board.context import board_context
from games.board.refusals import explain_not_found
from games.board.sync import answer_attempt_moves
from games.models import Play
from games.rules.deals import CLASSIC, Variant
from games.services import attempts, plays
from players.identity import known_owner, viewer_of
from sectors.modes import Championship
from sectors.rules import numbering
from sectors.selectors import prospects
from sectors.views.games import check_deal, find_game


@never_cache
@require_safe
def page(request: HttpRequest, deal: int) -> HttpResponse:
    game, sector = find_game(deal)
    play, after = attempts.shown(request, _dealt(request, deal))
    prospect = prospects.of(viewer_of(request), game, sector)
    context: dict[str, Any] = {"game": game, "play": play, "prospect": prospect}
    if pages.wants_partial(request):
        return render(request, "sectors/play.html#holder", context)
    # Someone who has been shut out since they began can still see that game, and its result.
    if play.pk is None and prospect.refusal:
        return redirect(game)
    query = f"?cells={play.cells}&after={after}"
    context |= board_context(
        request,
        play,
        moves_url=reverse("game_moves", args=[deal]) + query,
        page_url=request.path + query,
        record=(game.cells, game.moves) if game.cells and game.moves else None,
        record_label=_("Par")
        if game.is_frozen
        else _("To beat")
        if prospect.may_take
        else _("Record"),
    )
    return render(request, "sectors/play.html", context)


@require_POST
@explain_not_found
def moves(request: HttpRequest, deal: int) -> HttpResponse:
    check_deal(deal)
    return answer_attempt_moves(request, _dealt(request, deal))


def _dealt(request: HttpRequest, deal: int) -> Play:
    """With no `cells` in the address, those of the game that they have open, or else four."""
    if "cells" in request.GET:
        cells = pages.whole_number(request.GET["cells"], 1, numbering.MOST_CELLS)
        if cells is None:
            reason = _("A championship game has 1 to {most} free cells.")
            raise BadRequest(reason.format(most=numbering.MOST_CELLS))
    else:
        own = plays.owned_by(known_owner(request)).filter(kind=Championship.kind, deal=deal)
        last = own.filter(status=Play.Status.OPEN).order_by("updated_at").last()
        cells = last.cells if last else CLASSIC.cells
    return plays.dealt(Championship.kind, Variant(numbering.COLUMNS, cells), deal=deal)
