"""How a player appears, wherever they are named."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from players import circles
from players.identity import viewer_of
from players.models import Notification, Player
from players.models.player import player_url
from players.ranks import Rank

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
def trophy(place: int) -> SafeString:
    name = (_("First place"), _("Second place"), _("Third place"))[place - 1]
    return format_html(
        '<span class="trophy trophy-{0}" role="img" aria-label="{1}" title="{1}">{0}</span>',
        place,
        name,
    )


@register.filter
def rank_name(rank: int) -> str:
    return str(_RANK_NAMES[rank])


@register.filter
def link(player: Player) -> SafeString:
    """The name as a link. Needs `username` and `is_simulated`."""
    name = escape(player.username)
    mark = ' <small class="tag">simulated</small>' if player.is_simulated else ""
    return SafeString(f'<a class="player" href="{player_url(name)}">{name}</a>{mark}')


@register.filter
def ranked_link(player: Player) -> SafeString:
    """The link, after the sign of their championship rank."""
    return SafeString(_SIGNS[player.rank] + link(player))


@register.filter
def worded(notification: Notification) -> SafeString:
    message, actor = notification.message, notification.actor
    return format_html(message.sentence(), actor=actor and link(actor), **message.placeholders())


@register.inclusion_tag("players/_circles.html", takes_context=True)
def circle_picker(context: template.Context) -> dict[str, Any]:
    """For a ranked list whose view puts `circles.asked` in its context as `circle`."""
    request, chosen = context["request"], context["circle"]
    choices = {each.key: each.label for each in circles.offered(viewer_of(request))}
    if chosen:
        choices[chosen.key] = chosen.label
    return {"choices": choices.items(), "chosen": chosen and chosen.key, "path": request.path}


@register.simple_tag
def player_table(rows: Iterable[tuple[int | None, Any]], viewer_id: int | None) -> SafeString:
    """Each row is a place, or None for an unnumbered list, and something with `TABLE_FIELDS`.

    It is put together here because a template loop would take most of the page's time.
    """
    body, numbered = [], False
    for place, player in rows:
        numbered = place is not None
        number = f'<td class="place">{place:,}</td>' if numbered else ""
        mine = ' class="mine"' if player.pk == viewer_id else ""
        body.append(
            f"<tr{mine}>{number}<td>{ranked_link(player)}</td>"
            f'<td class="wide-only muted">{_RANK_NAMES[player.rank]}</td>'
            f'<td class="num">{player.games_held:,}</td>'
            f'<td class="num"><b>{player.rating:,}</b></td></tr>'
        )
    place_heading = '<th scope="col">Place</th>' if numbered else ""
    return SafeString(
        f'<table><thead><tr>{place_heading}<th scope="col">Player</th>'
        '<th scope="col" class="wide-only">Rank</th><th scope="col" class="num">Deals</th>'
        '<th scope="col" class="num">Rating</th></tr></thead>'
        f"<tbody>{''.join(body)}</tbody></table>"
    )
