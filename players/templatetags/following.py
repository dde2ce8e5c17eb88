from django import template

from players.accounts import blocking
from players.models import Follow, Player

register = template.Library()

# Cheaper than `exists()`, which copies and rewrites the query on every call.
_FOLLOW_IDS = Follow.objects.values_list("pk")


@register.filter
def follows(viewer: Player, other: Player) -> bool:
    return bool(_FOLLOW_IDS.filter(follower=viewer.pk, followed=other.pk))


@register.filter
def blocks(viewer: Player, other: Player) -> bool:
    return blocking.blocks(viewer.pk, other.pk)
