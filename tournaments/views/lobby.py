"""The lobby, and the page from which a player is challenged."""

import zlib
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.live.parts import Part, render_live
from common.pages import require_get_or_post, wants_partial
from players.identity import player_of, viewer_of
from players.models import Player
from ratings.club import selectors as rating_selectors
from tournaments import selectors
from tournaments.forms import LengthForm, OpenForm, PracticeForm
from tournaments.models import Status, Table
from tournaments.services import deadlines, frames, seating, waiting
from tournaments.topics import LOBBY
from tournaments.views import actions

SHOWN = {Status.OPEN: 50, Status.RUNNING: 12, Status.FINISHED: 6}


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    waiting.note_presence(viewer)
    own_table = _own_table(viewer) if viewer else None
    offer = _offer(viewer, own_table)
    lists = {
        status.value: selectors.listed_tables().filter(status=status)[:most]
        for status, most in SHOWN.items()
    }
    lists["finished"] = selectors.with_last_ending(lists["finished"])
    if viewer:
        lists["challenges"] = selectors.challenges_to(viewer)[:10]
    versions = [list(tables.values_list("pk", "version")) for tables in lists.values()]

    def context() -> dict[str, Any]:
        return {
            **{name: selectors.with_seats(tables) for name, tables in lists.items()},
            "own_table": own_table,
            "offer": offer,
            # The forms are replaced only when they must be, so that choices made in them stay.
            "swap_offer": wants_partial(request) and request.GET.get("offer") != offer,
            "leaders": rating_selectors.ranked()[:5],
            "open_form": OpenForm(auto_id="open_%s"),
            "practice_form": PracticeForm(auto_id="practice_%s"),
            "paces": frames.paces(),
        }

    version = zlib.crc32(
        repr((versions, own_table and (own_table.pk, own_table.status), offer)).encode()
    )
    part = Part([LOBBY], id="tables", url=f"{reverse('club')}?offer={offer}", pace=1, poll=3)
    return render_live(request, "tournaments/lobby.html", part, version, context)


def _own_table(viewer: Player) -> Table | None:
    if seat := seating.seat_of(viewer):
        deadlines.enforce(seat.table_id)
        seat = seating.seat_of(viewer)
    return seat.table if seat else None


def _offer(viewer: Player | None, own_table: Table | None) -> str:
    """Which ways of starting a table are open to the viewer."""
    if viewer is None:
        return "account"
    if own_table:
        return "none"
    return "all" if viewer.may_compete else "practice"


@login_required
@require_get_or_post
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    if request.method == "POST":
        return actions.challenge(request, name=name)
    opponent = get_object_or_404(Player.objects.named(name))
    viewer = player_of(request)
    ratings = rating_selectors.ratings_of([viewer.pk, opponent.pk])
    context = {
        "opponent": opponent,
        "form": LengthForm(),
        "refusal": seating.challenge_refusal(viewer, opponent) or seating.seat_refusal(viewer),
        "own_rating": ratings[viewer.pk],
        "their_rating": ratings[opponent.pk],
        "record": rating_selectors.head_to_head(viewer.pk).filter(opponent=opponent).first(),
    }
    return render(request, "tournaments/challenge.html", context)
