"""Working out the leads, lieutenants and freezes of groups and sectors from their games."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from freecell_site.support import derived
from freecell_site.support.derived import Difference
from players import services as players
from sectors import ledger, openings, order
from sectors.models import Freeze, Game, Group, Sector

_SECTOR_FIELDS = ("lead_id", "lieutenant_id", "freeze", "games_held")
_GROUP_FIELDS = (*_SECTOR_FIELDS, "quiet_since")


def owed_groups() -> QuerySet[Group]:
    """Those whose games have changed, and those that the clock has frozen or a setting thawed."""
    # As a union, each part is found through an index.
    return Group.objects.filter(
        pk__in=Group.objects.filter(stale_since__isnull=False)
        .values("pk")
        .union(Group.objects.filter(_due_to_freeze_or_thaw()).values("pk"), all=True)
    )


def _due_to_freeze_or_thaw() -> Q:
    limit = _quiet_limit()
    return Q(freeze=Freeze.NONE, quiet_since__lte=limit) | Q(
        freeze=Freeze.QUIET, quiet_since__gt=limit
    )


def _quiet_limit() -> datetime:
    return timezone.now() - timedelta(days=settings.FREECELL_QUIET_DAYS)


def refresh(sectors: Collection[int], *, write: bool) -> list[Difference]:
    """Where these sectors and their groups are wrong. Writing needs the ledger's turn."""
    games: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    columns = ("holder_id", "cells", "held_from", "moves", "par_cells", "par_moves", "changed_at")
    rows = Game.objects.filter(sector__in=sectors)
    for game in rows.values_list("sector_id", "group_id", *columns, named=True):
        games[game.sector_id][game.group_id].append(game)

    right_groups, right_sectors = {}, {}
    for sector, groups in games.items():
        standings = {group: _group_standing(ten) for group, ten in groups.items()}
        right_groups.update(standings)
        holdings = _holdings(game for ten in groups.values() for game in ten)
        leaders = order.sector_order(holdings, (standing[0] for standing in standings.values()))
        freezes = {standing[2] for standing in standings.values()}
        weakest = next(freeze for freeze in Freeze.values if freeze in freezes)
        right_sectors[sector] = (*order.first_two(leaders), weakest, len(holdings))

    groups_there = Group.objects.filter(sector__in=sectors)
    stored_groups = derived.stored(groups_there, _GROUP_FIELDS)
    stored_sectors = derived.stored(Sector.objects.filter(pk__in=sectors), _SECTOR_FIELDS)
    wrong_groups = derived.compare(Group, _GROUP_FIELDS, stored_groups, right_groups)
    wrong_sectors = derived.compare(Sector, _SECTOR_FIELDS, stored_sectors, right_sectors)
    if write:
        derived.correct(wrong_groups)
        derived.correct(wrong_sectors)
        groups_there.filter(stale_since__isnull=False).update(stale_since=None)
        _follow_up(sectors, wrong_groups, wrong_sectors)
    return wrong_groups + wrong_sectors


def _holdings(games: Iterable[Any]) -> list[order.Holding]:
    return [order.Holding(g.holder_id, g.cells, g.held_from) for g in games if g.holder_id]


def _group_standing(games: list[Any]) -> tuple[int | None, int | None, str, int, datetime | None]:
    holdings = _holdings(games)
    freeze, quiet_since = Freeze.NONE, None
    if len(holdings) == len(games):
        quiet_since = max(game.changed_at for game in games)
        if all((game.cells, game.moves) == (game.par_cells, game.par_moves) for game in games):
            freeze = Freeze.PROOF
        elif quiet_since <= _quiet_limit():
            freeze = Freeze.QUIET
    return (*order.first_two(order.group_order(holdings)), freeze.value, len(holdings), quiet_since)


def _follow_up(
    numbers: Collection[int], groups: list[Difference], sectors: list[Difference]
) -> None:
    if groups or sectors:
        ledger.pages_changed(numbers)
    players.mark_stale(
        row[office]
        for change in groups + sectors
        for office in ("lead_id", "lieutenant_id")
        if change.stored[office] != change.right[office]
        for row in (change.stored, change.right)
    )
    if any(change.right["games_held"] > change.stored["games_held"] for change in sectors):
        openings.open_due_sectors()


def tell_the_displaced(changes: Iterable[Difference]) -> None:
    """Notify each lead or lieutenant whom `refresh` has just put down."""
    for change in changes:
        kind, before, after = change.model._meta.verbose_name, change.stored, change.right
        for office, words in (("lead_id", "the lead"), ("lieutenant_id", "the lieutenant's place")):
            loser, winner = before[office], after[office]
            if loser in (None, winner, after["lead_id"]):
                continue
            if winner == before["lead_id"]:  # Pushed down by the fall of the lead.
                winner = after["lead_id"]
            what = f"{words} in {kind} {change.key}"
            players.notify(
                loser,
                f"took {what} from you." if winner else f"You have lost {what}.",
                url=f"/{kind}s/{change.key}/",
                link_text="Win it back",
                actor_id=winner,
            )
