"""How a player appears, wherever they are named."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from common.formatting import grouped
from players import circles
from players.identity import viewer_of
from players.models import Notification, Player
from players.models.player import player_url
from players.ranks import Rank

register = template.Library()


class _Words(NamedTuple):
    """As HTML, but for `rank_names`. Both lists are by rank."""

    rank_names: list[str]
    signs: list[SafeString]
    simulated: str


@cache
def _words(language: str) -> _Words:
    """Translated once, since a list names a hundred players."""
    names = [str(label) for label in Rank.labels]
    sign = '<span class="sign sign-{0}" role="img" aria-label="{1}" title="{1}"></span>'
    return _Words(
        names,
        [format_html(sign, rank, name) for rank, name in enumerate(names)],
        format_html(' <small class="tag">{}</small>', _("simulated")),
    )


@register.filter
def rank_sign(rank: int) -> SafeString:
    return _words(get_language()).signs[rank]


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
    return _words(get_language()).rank_names[rank]


@register.filter
def link(player: Player) -> SafeString:
    """The name as a link. Needs `username` and `is_simulated`."""
    name = escape(player.username)
    mark = _words(get_language()).simulated if player.is_simulated else ""
    return SafeString(f'<a class="player" href="{player_url(name)}">{name}</a>{mark}')


@register.filter
def ranked_link(player: Player) -> SafeString:
    """The link, after the sign of their championship rank."""
    return SafeString(rank_sign(player.rank) + link(player))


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
    body, numbered, words = [], False, _words(get_language())
    rank_names = [escape(name) for name in words.rank_names]
    for place, player in rows:
        numbered = place is not None
        number = f'<td class="place">{grouped(place)}</td>' if place is not None else ""
        mine = ' class="mine"' if player.pk == viewer_id else ""
        body.append(
            f"<tr{mine}>{number}<td>{words.signs[player.rank]}{link(player)}</td>"
            f'<td class="wide-only muted">{rank_names[player.rank]}</td>'
            f'<td class="num">{grouped(player.games_held)}</td>'
            f'<td class="num"><b>{grouped(player.rating)}</b></td></tr>'
        )
    place_heading = format_html('<th scope="col">{}</th>', pgettext("in a ranking", "Place"))
    return format_html(
        '<table><thead><tr>{}<th scope="col">{}</th>'
        '<th scope="col" class="wide-only">{}</th><th scope="col" class="num">{}</th>'
        '<th scope="col" class="num">{}</th></tr></thead><tbody>{}</tbody></table>',
        place_heading if numbered else "",
        *(_("Player"), pgettext("of a player", "Rank"), _("Deals"), _("Rating")),
        SafeString("".join(body)),
    )
