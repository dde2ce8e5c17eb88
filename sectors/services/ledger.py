"""The championship lock, and marking what a change to the ledger has made stale."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from common import locks
from common.live.topics import publish
from players import services as players
from players.models import Player
from players.topics import CHAMPIONSHIP
from sectors.hooks import PointsChange, championship_listeners
from sectors.models import Game, Group, Sector
from sectors.models.territory import AT_PAR
from sectors.rules import numbering
from sectors.topics import sector_topic


def championship_lock() -> AbstractContextManager[None]:
    """Every write to the championship holds this one lock, for a few milliseconds.

    So post ids are in the order of their commits, and no two writers can deadlock.
    """
    return locks.hold(locks.CHAMPIONSHIP)


def games_changed(deals: Iterable[int], *, by_take: bool = False) -> None:
    """Mark their groups stale, and invalidate their cached pages."""
    deals = set(deals)
    groups = {numbering.group_of(deal) for deal in deals}
    _mark_stale(Group.objects.filter(pk__in=groups), by_take=by_take)
    invalidate_pages(map(numbering.sector_of_group, groups))
    for listener in championship_listeners:
        listener.games_changed(deals)


def points_changed(changes: Iterable[PointsChange]) -> None:
    if real := [change for change in changes if change.points]:
        for listener in championship_listeners:
            listener.points_changed(real)


def holder_deleted(player: Player) -> None:
    """A deleted account keeps its records but holds no office. The job finds who leads now."""
    with championship_lock():
        _mark_stale(Group.objects.filter(pk__in=player.holdings.values("group")), by_take=False)
        invalidate_pages(player.holdings.values_list("sector", flat=True).distinct())
        players.mark_stale([player.pk])
        request_standings_update()


def _mark_stale(groups: QuerySet[Group], *, by_take: bool) -> None:
    groups.update(
        stale_since=Coalesce("stale_since", Value(timezone.now())),
        has_new_take=by_take or F("has_new_take"),
    )


def publish_if_frozen(deals: Iterable[int]) -> None:
    """The moves of a game that has frozen stay public, even if it thaws."""
    games = Game.objects.filter(AT_PAR, pk__in=set(deals), public_since=None)
    games.update(public_since=timezone.now())


def invalidate_pages(sectors: Iterable[int]) -> None:
    if numbers := set(sectors):
        Sector.objects.filter(pk__in=numbers).update(version=F("version") + 1)
        publish(CHAMPIONSHIP, *map(sector_topic, numbers))


def request_standings_update() -> None:
    for listener in championship_listeners:
        listener.standings_stale()
