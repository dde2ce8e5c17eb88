"""Securing an event's deals when it is made, so that its start needs no solver."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from events.models import Deal, Event
from events.services.errors import Refused
from games.rules.deals import Variant, write_deck
from games.rules.equivalence import fingerprint
from games.rules.moves import read_moves, write_moves
from games.services import pools
from games.services.pools import SecretDeal


@contextmanager
def secured(variant: Variant, count: int) -> Iterator[list[SecretDeal]]:
    """Deals for `assign`. Any that it doesn't take go back to the pool. It may have to search."""
    try:
        deals = pools.secure(variant, count)
    except pools.TooFewDealsError as error:
        raise Refused(_too_few(variant, error.found)) from None
    try:
        yield deals
    finally:
        for deal in deals:
            pools.put_back(variant, deal)


def assign(event: Event, deals: list[SecretDeal]) -> None:
    Deal.objects.bulk_create(
        Deal(
            event=event,
            number=number,
            layout=write_deck(deal.deck),
            fingerprint=fingerprint(deal.deck, event.columns),
            solution=write_moves(deal.solution),
        )
        for number, deal in enumerate(deals, 1)
    )
    deals.clear()


def release(event: Event) -> None:
    """Nobody has seen its deals, so they can be dealt again."""
    for deal in event.deals.all():
        pools.put_back(event.variant, SecretDeal(deal.deck, read_moves(deal.solution)))
    event.deals.all().delete()


def _too_few(variant: Variant, found: int) -> str:
    if not found:
        sentence = _(
            "Too few {variant} deals can be won: we found none that we could prove winnable. "
            "Choose more columns or cells."
        )
    else:
        sentence = ngettext(
            "Too few {variant} deals can be won: we could prove only {found} winnable. "
            "Ask for no more than that, or choose more columns or cells.",
            "Too few {variant} deals can be won: we could prove only {found} winnable. "
            "Ask for no more than those, or choose more columns or cells.",
            found,
        )
    return sentence.format(variant=variant, found=found)
