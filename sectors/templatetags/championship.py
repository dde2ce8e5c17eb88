from typing import Any

from django import template
from django.db.models import Q
from django.utils.safestring import SafeString

from players.models import Player
from players.standing import Position
from sectors import maps, words
from sectors.models import Game, Group, Sector
from sectors.points import POINTS

register = template.Library()
register.filter("distance_from_par", words.distance_from_par)
register.filter("counted", words.counted)

HOLDINGS_SHOWN = 30


@register.simple_tag
def score(cells: int, moves: int) -> SafeString:
    """A score as a chip, in the colour that its cells have on the map."""
    chip = f'<span class="chip c{cells:d}">{words.counted(cells, "cell")}</span>'
    return SafeString(f'<span class="score">{chip} {moves:d} moves</span>')


@register.filter
def worth(cells: int) -> int:
    return POINTS[cells]


@register.filter
def tile(game: Game) -> SafeString:
    return SafeString(maps.tile(game).plain)


@register.inclusion_tag("sectors/_holdings.html")
def holdings(player: Player) -> dict[str, Any]:
    games = player.holdings.order_by("cells", "pk")[:HOLDINGS_SHOWN] if player.games_held else []
    return {"player": player, "games": games, "offices": _offices(player)}


def _offices(player: Player) -> list[tuple[str, str, list[int]]]:
    """Each position that they hold, best first, with the kind and the numbers of its places."""
    found = []
    for model, lead, lieutenant in (
        (Sector, Position.SECTOR_LEAD, Position.SECTOR_LIEUTENANT),
        (Group, Position.GROUP_LEAD, Position.GROUP_LIEUTENANT),
    ):
        if player.position < lieutenant:
            continue
        rows = model.objects.filter(Q(lead=player) | Q(lieutenant=player))
        held = sorted(rows.values_list("pk", "lead"))
        for position in (lead, lieutenant):
            numbers = [n for n, leader in held if (leader == player.pk) == (position is lead)]
            if numbers:
                found.append((position.label, str(model._meta.verbose_name), numbers))
    return found
