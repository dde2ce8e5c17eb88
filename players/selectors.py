from django.db.models import Q
from django.utils import timezone


def may_compete(player: str) -> Q:
    """`Player.may_compete` as a filter, on the player at the end of that path."""
    until = f"{player}__suspended_until"
    free = Q(**{f"{until}__isnull": True}) | Q(**{f"{until}__lte": timezone.now()})
    return Q(**{f"{player}__is_active": True}) & free
