"""Levels of numbered deals at 8×4. A page reads those that are known, and asks for the rest."""

from django.core.cache import cache
from django.db.models import QuerySet

from common import caching, jobs
from games.rules.deals import CLASSIC, numbered_deck
from study.models import Grade

ASK_AGAIN_SECONDS = 10
KNOWN_SECONDS = 3600
# Past this, a deal has to be asked for again later.
MOST_WAITING = 5_000


def level_of(deal: int) -> int | None:
    return levels_of(range(deal, deal + 1)).get(deal)


def levels_of(deals: range) -> dict[int, int]:
    """It never waits for the solver, and writes nothing."""
    key = caching.key("levels", deals[0], deals[-1])
    known: dict[int, int] | None = cache.get(key)
    if known is None:
        rows = Grade.objects.filter(deal__range=(deals[0], deals[-1])).values_list("deal", "level")
        asked = dict(rows)
        known = {deal: level for deal, level in asked.items() if level}
        if len(known) == len(deals):
            cache.set(key, known, KNOWN_SECONDS)
        elif len(asked) < len(deals) and cache.add(f"asked:{key}", True, ASK_AGAIN_SECONDS):
            jobs.enqueue("study.tasks.ask_for_levels", deals[0], deals[-1])
    return known


def waiting() -> QuerySet[Grade]:
    return Grade.objects.filter(level=None).order_by("asked_at")


def record_request(deals: range) -> None:
    ahead = waiting().count()
    if ahead < MOST_WAITING:
        Grade.objects.bulk_create((Grade(deal) for deal in deals), ignore_conflicts=True)
        if not ahead:
            jobs.enqueue("study.tasks.work")


def grade_next() -> None:
    from games.solver import casual  # Here, so that a web process never loads numba.

    if first := waiting().first():
        level = casual.level_of(numbered_deck(first.deal), CLASSIC)
        Grade.objects.filter(pk=first.pk).update(level=level)
