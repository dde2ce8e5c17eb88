"""The live part that a player has on every page: their bell, and the club's banner."""

import zlib
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from common.live.parts import Part
from players.models import Player
from players.topics import inbox_topic
from tournaments import selectors
from tournaments.services import deadlines


def context(
    request: HttpRequest, player: Player, table_id: int | None, *, catch_up: bool = False
) -> dict[str, Any]:
    """For `_alerts.html`. The banner says nothing of the table whose page it is on."""
    seat = challenge = None
    if player.may_have_club_seat:
        seat = selectors.seat_status(player.pk)
        if catch_up and seat and seat.deadline:
            deadlines.enforce(seat.table_id)
            seat = selectors.seat_status(player.pk)
        if not (seat and seat.phase):
            challenges = selectors.challenges_to(player).exclude(pk=table_id or 0)
            challenge = challenges.select_related("host").first()
    now = timezone.now()
    if seat and seat.table_id == table_id:
        seat = None
    alert = seat.alert(now) if seat else ""
    version = zlib.crc32(repr((player.unread, seat, alert, challenge)).encode())
    part = Part(
        [inbox_topic(player.pk)],
        id="alerts",
        url=f"{_url()}?player={player.pk}" + (f"&table={table_id}" if table_id else ""),
        pace=0.1,
        poll=2 if seat else 5,
        is_urgent=True,
    )
    return {
        "user": player,
        "seat": seat,
        "challenge": challenge,
        "alert": alert,
        "now": now,
        "version": version,
        "live": part.attributes(request, version),
    }


@cache
def _url() -> str:
    return reverse("alerts")
