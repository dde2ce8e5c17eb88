"""This app's answers to `freecell_site.support.hooks`."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from games import plays, preferences
from games.models import Play
from players.identity import Owner
from players.models import Player

_EXPORTED = (
    *("id", "kind", "deal", "layout", "columns", "cells", "status", "solution", "timings"),
    *("score_cells", "score_moves", "spent_ms", "started_at", "ended_at"),
)
_PRUNED_AT_ONCE = 500


def player_arrived(request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
    """A guest's games become the player's, so that one in progress carries on.

    Streak games come along only into a new account, which is for `games.classic` to settle.
    `guest` stays on the rows, so that the apps asked after this one can tell which they are.
    """
    plays.owned_by(Owner(guest=guest)).exclude(kind=Play.Kind.STREAK).update(player=player)
    chosen = preferences.of(request)
    if not player.preferences and chosen != preferences.Preferences():
        player.preferences = asdict(chosen)
        # Later: this would lock the player before the ledger, the reverse of a post's order.
        transaction.on_commit(lambda: player.save(update_fields=["preferences"]))


def export_data(player: Player) -> dict[str, Any]:
    return {"games": list(player.plays.order_by("pk").values(*_EXPORTED))}


def erase_player(player: Player) -> None:
    """Practice goes. The other kinds are part of results that their own apps answer for."""
    player.plays.filter(kind=Play.Kind.PRACTICE).delete()
    player.plays.update(guest="")


def prune(now: datetime) -> None:
    cutoff = now - timedelta(days=settings.FREECELL_GUEST_GAME_DAYS)
    old = Play.objects.filter(player=None, updated_at__lt=cutoff)
    while batch := list(old.values_list("pk", flat=True)[:_PRUNED_AT_ONCE]):
        Play.objects.filter(pk__in=batch).delete()
