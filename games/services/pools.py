"""Handing out secret deals. `games.services.refill` refills the pools."""

import random
import time
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from games.models import PooledDeal
from games.rules.deals import CLASSIC, Deck, Variant, read_deck, shuffled_deck, write_deck
from games.rules.moves import Move, read_moves, write_moves
from games.rules.position import Position
from games.solver import quick_search

POSITIONS_PER_DEAL = 2_000
POSITIONS_PER_REQUEST = 8_000
SECONDS_TO_SECURE = 4.0
# Dealing and judging a hopeless layout takes about as long as storing this many positions.
_COST_OF_A_SHUFFLE = 20


@dataclass(frozen=True)
class SecretDeal:
    """`solution` leads to the last king. It is empty if the deal carries no guarantee."""

    deck: Deck
    solution: tuple[Move, ...] = ()

    @property
    def proved(self) -> bool:
        return bool(self.solution)


class TooFewDealsError(Exception):
    def __init__(self, found: int) -> None:
        super().__init__(found)
        self.found = found


def draw(variant: Variant) -> SecretDeal:
    """A deal that nobody else gets. For 8×4, or any roomier variant, it is always proved.

    It may have to search, so call it outside any transaction.
    """
    return take(variant) or _search_now(variant)


def secure(variant: Variant, count: int) -> list[SecretDeal]:
    """That many proved deals, or `TooFewDealsError`. Call it outside any transaction."""
    deals: list[SecretDeal] = []
    give_up_at = time.monotonic() + SECONDS_TO_SECURE
    while len(deals) < count:
        deal = draw(variant)
        if deal.proved:
            deals.append(deal)
        if len(deals) < count and time.monotonic() > give_up_at and not can_guarantee(variant):
            for each in deals:
                put_back(variant, each)
            raise TooFewDealsError(len(deals))
    return deals


def take(variant: Variant) -> SecretDeal | None:
    """A deal from the pool, or None if it is empty. It never searches."""
    # SQLite ignores the row lock, but there the transaction excludes every other writer.
    with transaction.atomic():
        pooled = _pool(variant).select_for_update(skip_locked=True).order_by("id").first()
        if pooled is None:
            return None
        pooled.delete()
    return SecretDeal(read_deck(pooled.deck), read_moves(pooled.solution))


def put_back(variant: Variant, deal: SecretDeal) -> None:
    """Keep a deal that was drawn but shown to nobody, if it is proved."""
    if deal.proved:
        PooledDeal.objects.create(
            columns=variant.columns,
            cells=variant.cells,
            deck=write_deck(deal.deck),
            solution=write_moves(deal.solution),
        )


def can_guarantee(variant: Variant) -> bool:
    """Whether a deal drawn now is sure to be proved."""
    return _is_at_least_classic(variant) or _pool(variant).exists()


def secret_deck() -> Deck:
    return shuffled_deck(random.SystemRandom())


def _is_at_least_classic(variant: Variant) -> bool:
    return variant.columns >= CLASSIC.columns and variant.cells >= CLASSIC.cells


def _pool(variant: Variant) -> QuerySet[PooledDeal]:
    return PooledDeal.objects.filter(columns=variant.columns, cells=variant.cells)


def _search_now(variant: Variant) -> SecretDeal:
    """Shuffle until a deal is won. Failing that, choose one that wasn't shown to be lost."""
    spent, undecided = 0, None
    while _is_at_least_classic(variant) or spent < POSITIONS_PER_REQUEST:
        deck = secret_deck()
        outcome = quick_search.search(Position.dealt(deck, variant), POSITIONS_PER_DEAL)
        if outcome.verdict == "won":
            return SecretDeal(deck, outcome.moves)
        if outcome.verdict == "unknown":
            undecided = deck
        spent += outcome.positions + _COST_OF_A_SHUFFLE
    return SecretDeal(undecided or secret_deck())
