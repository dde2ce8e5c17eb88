"""How a player appears, wherever they are named."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from players.models import Player
from players.standing import Rank

register = template.Library()

_SIGNS = [
    SafeString(
        f'<span class="sign sign-{rank}" role="img" aria-label="{name}" title="{name}"></span>'
    )
    for rank, name in Rank.choices
]
_RANK_NAMES = Rank.labels


@register.filter
def rank_sign(rank: int) -> SafeString:
    return _SIGNS[rank]


@register.filter
def rank_name(rank: int) -> str:
    return str(_RANK_NAMES[rank])


@register.filter
def link(player: Player) -> SafeString:
    """The name as a link. Needs `username` and `is_simulated`."""
    name = escape(player.username)
    mark = ' <small class="tag">simulated</small>' if player.is_simulated else ""
    return SafeString(f'<a class="player" href="/players/{name}/">{name}</a>{mark}')


@register.filter
def ranked_link(player: Player) -> SafeString:
    """The link, after the sign of their championship rank."""
    return SafeString(_SIGNS[player.rank] + link(player))
