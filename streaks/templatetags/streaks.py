"""Tags and filters for the streak pages, and for the panels on other apps' pages."""

from functools import cache

from django import template
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.formatting import grouped
from games.rules.deals import CLASSIC, Variant
from players.models import Player
from streaks import selectors
from streaks.models import StreakRecord

register = template.Library()

TEASER_LENGTH = 3


@register.simple_tag
def streak_records(player: Player) -> list[StreakRecord]:
    """The overall record first, since no variant has more games, and then the most played."""
    records = StreakRecord.objects.filter(player=player.pk)
    return sorted(records, key=lambda record: (-record.played, record.columns, record.cells))


@register.simple_tag
def streak_leaders() -> QuerySet[StreakRecord]:
    return selectors.current_streaks(CLASSIC)[:TEASER_LENGTH]


@register.filter
@cache
def streaks_url(variant: Variant) -> str:
    """Cached, since the picker links to all 70 variants."""
    return reverse("streaks", args=[variant])


@register.simple_tag
def picker_label(variant: Variant, is_waiting: bool, is_played: bool) -> str:
    if is_waiting:
        return _("{variant}, a game is waiting").format(variant=variant)
    return _("{variant}, played").format(variant=variant) if is_played else str(variant)


@register.filter
def wins_and_losses(record: StreakRecord) -> str:
    wins = ngettext("{count} win", "{count} wins", record.wins)
    losses = ngettext("{count} loss", "{count} losses", record.losses)
    return _("{count} played: {wins}, {losses}").format(
        count=grouped(record.played),
        wins=wins.format(count=grouped(record.wins)),
        losses=losses.format(count=grouped(record.losses)),
    )
