"""A table's page: the waiting room, the ready check, the race or the bracket."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import locks, sqlite_tuning
from common.live.parts import Part
from common.pages import render_page, wants_partial
from games.board import context as board
from players.identity import viewer_of
from players.models import Player
from tournaments.models import Phase, Status, Table
from tournaments.rules import bracket
from tournaments.selectors import snapshots
from tournaments.selectors.viewer_state import viewer_state
from tournaments.services import seating
from tournaments.topics import table_topic
from tournaments.views import poll


@require_safe
@never_cache
def room(request: HttpRequest, table_id: int) -> HttpResponse:
    poll.catch_up(request, table_id)  # It may be slow, so it runs outside `serialize_requests`.
    return _page(request, table_id, viewer_of(request))


@sqlite_tuning.serialize_requests()
def _page(request: HttpRequest, table_id: int, viewer: Player | None) -> HttpResponse:
    with locks.snapshot():
        table, now = get_object_or_404(Table, pk=table_id), timezone.now()
        snapshot = snapshots.table_snapshot(table, now)
        state = viewer_state(snapshot, viewer)
    part = Part([table_topic(table_id)], id="sheet", pace=0.1, is_urgent=state.seat is not None)
    context: dict[str, Any] = {
        "table": table,
        "snapshot": snapshot,
        "state": state,
        "now": now,
        "live": part.attributes(request, table.version),
    }
    if table.status == Status.OPEN:
        context |= _waiting_room(request, snapshot, seated=state.seat is not None)
    if viewer and table.status == Status.FINISHED and state.seat:
        context |= _rematch(viewer, snapshot)
    racer = state.mine.racer if state.mine and state.name == Phase.RACING else None
    if racer and racer.play and not wants_partial(request):
        context |= board.board_context(
            request,
            racer.play,
            moves_url=reverse("club-moves", args=[racer.play_id]),
            timer=False,
        )
    return render_page(request, "tournaments/room.html", context, partial="changes")


def _own_table(viewer: Player) -> Table | None:
    seat = seating.seat_of(viewer)
    return seat.table if seat else None


def _rematch(viewer: Player, snapshot: snapshots.TableSnapshot) -> dict[str, Any]:
    table = snapshot.table
    refusal = seating.seat_refusal(viewer, table.is_practice)
    for entrant in snapshot.entrants if table.size == 2 else ():
        if (opponent := entrant.seat.player) and opponent != viewer:
            refusal = seating.challenge_refusal(viewer, opponent) or refusal
    return {"again": table.rematch, "own_table": _own_table(viewer), "refusal": refusal}


def _waiting_room(
    request: HttpRequest, snapshot: snapshots.TableSnapshot, seated: bool
) -> dict[str, Any]:
    table = snapshot.table
    viewer = viewer_of(request)
    admitted = seating.admits(table, viewer, request.GET.get("key", ""))
    key = table.key if seated or admitted else ""
    taken = {entrant.seat.number: entrant for entrant in snapshot.entrants}
    address = table.get_absolute_url() + (f"?key={key}" if key else "")
    return {
        "admitted": admitted,
        "own_table": _own_table(viewer) if viewer and admitted and not seated else None,
        "key": key,
        "invitation": request.build_absolute_uri(address),
        "seats": [taken.get(number) for number in range(1, table.size + 1)],
        "free_seats": table.size - len(taken),
        "may_start": len(taken) > 1
        and viewer is not None
        and seating.starter_of(table) == viewer.pk,
        "byes": bracket.size_for(len(taken)) - len(taken),
    }
