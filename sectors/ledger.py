"""Taking turns at the ledger, and recording the work that a change to it leaves owing."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from freecell_site.support import jobs, locks
from sectors import numbering
from sectors.models import Group, Sector

# The seam to the app above: it refreshes stale groups through `sectors.leads`, then the ranks.
SETTLE_TASK = "ratings.tasks.settle_standings"


def turn() -> AbstractContextManager[None]:
    """Every write to the championship holds this one lock, for a few milliseconds.

    So post ids are in the order of their commits, and no two writers can deadlock.
    """
    return locks.hold(locks.CHAMPIONSHIP)


def games_changed(deals: Iterable[int]) -> None:
    """Their groups are owed a recomputation, and their pages have changed."""
    groups = {numbering.group_of(deal) for deal in deals}
    Group.objects.filter(pk__in=groups).update(
        stale_since=Coalesce("stale_since", Value(timezone.now()))
    )
    pages_changed(map(numbering.sector_of_group, groups))


def pages_changed(sectors: Iterable[int]) -> None:
    Sector.objects.filter(pk__in=set(sectors)).update(version=F("version") + 1)


def settle_soon() -> None:
    jobs.nudge(SETTLE_TASK)
