"""Refilling the pools of secret deals, a few seconds at a time, since proofs share the worker."""

import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from games.models import Play, PoolBackoff, PooledDeal
from games.rules.deals import CLASSIC, VARIANTS, Variant, write_deck
from games.rules.moves import write_moves
from games.rules.position import Position
from games.rules.replay import replay
from games.services import pools
from games.solver import Outcome
from games.solver.limits import POSITIONS_PER_POOLED_DEAL

Search = Callable[[Position], Outcome]

SLICE_SECONDS = 4.0
SECONDS_PER_VARIANT = 1.0
FIRST_BACKOFF = timedelta(minutes=5)
LONGEST_BACKOFF = timedelta(days=1)
RECENT_GAMES = 500


def refill_pools() -> None:
    if shortages():
        from games.solver import fast  # Here, so that only the solver's worker loads numba.

        fast.warm_up()
        refill(lambda start: fast.search(start, max_positions=POSITIONS_PER_POOLED_DEAL))


def refill(search: Search, clock: Callable[[], float] = time.monotonic) -> None:
    """Search briefly for each variant that is short of deals, until the time slice is over."""
    end = clock() + SLICE_SECONDS
    for variant, missing in shortages():
        if clock() >= end:
            return
        variant_end = clock() + SECONDS_PER_VARIANT
        found: list[PooledDeal] = []
        while len(found) < missing and clock() < variant_end:
            if deal := _try_a_deal(variant, search):
                found.append(deal)
        PooledDeal.objects.bulk_create(found)
        _update_backoff(variant, found=bool(found))


def shortages() -> list[tuple[Variant, int]]:
    """How many deals each pool lacks: 8×4, then the busy, the emptiest, and the most like 8×4."""
    counts = PooledDeal.objects.values_list("columns", "cells").annotate(Count("id"))
    stock = Counter({Variant(columns, cells): count for columns, cells, count in counts})
    recent = Play.objects.order_by("-pk").values_list("deal", "columns", "cells")[:RECENT_GAMES]
    played = Counter(Variant(*size) for deal, *size in recent if deal is None)
    backoffs = PoolBackoff.objects.filter(retry_at__gt=timezone.now())
    backed_off = {Variant(*size) for size in backoffs.values_list("columns", "cells")}

    def priority(variant: Variant) -> tuple[bool, int, int, int]:
        distance = abs(variant.columns - CLASSIC.columns) + abs(variant.cells - CLASSIC.cells)
        return variant != CLASSIC, -played[variant], stock[variant], distance

    return [
        (variant, _size(variant) - stock[variant])
        for variant in sorted(VARIANTS, key=priority)
        if stock[variant] < _size(variant) and variant not in backed_off
    ]


def _size(variant: Variant) -> int:
    return (
        settings.FREECELL_POOL_SIZE_CLASSIC if variant == CLASSIC else settings.FREECELL_POOL_SIZE
    )


def _try_a_deal(variant: Variant, search: Search) -> PooledDeal | None:
    deck = pools.secret_deck()
    start = Position.dealt(deck, variant)
    outcome = search(start)
    if outcome.verdict != "won":
        return None
    return PooledDeal(
        columns=variant.columns,
        cells=variant.cells,
        deck=write_deck(deck),
        solution=write_moves(replay(start, outcome.moves).line),
    )


def _update_backoff(variant: Variant, *, found: bool) -> None:
    """Each refill in a row that finds nothing doubles the wait before the next."""
    size: dict[str, Any] = {"columns": variant.columns, "cells": variant.cells}
    if found or variant == CLASSIC:
        PoolBackoff.objects.filter(**size).delete()
        return
    misses = PoolBackoff.objects.filter(**size).values_list("misses", flat=True).first() or 0
    delay = min(FIRST_BACKOFF * 2 ** min(misses, 20), LONGEST_BACKOFF)
    PoolBackoff.objects.update_or_create(
        defaults={"misses": misses + 1, "retry_at": timezone.now() + delay}, **size
    )
