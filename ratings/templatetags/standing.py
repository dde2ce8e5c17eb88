from typing import Any

from django import template
from django.utils.translation import gettext as _

from common.charts import line_chart
from players.models import Player
from players.ranks import Rank
from ratings.championship import ranks
from ratings.models import RatingChange
from sectors.services.tallies import WIN_FIELDS

register = template.Library()

CHART_LENGTH = 60
_NEWEST_FIRST = RatingChange.objects.order_by("-pk").values_list("at", "rating")


@register.inclusion_tag("ratings/_next_rank.html")
def next_rank(player: Player) -> dict[str, Any]:
    if player.rank == Rank.GRANDMASTER:
        return {}
    rank = Rank(player.rank + 1)
    wins = {cells: getattr(player, field) for cells, field in WIN_FIELDS.items()}
    needs = ranks.checklist(rank, player.points, wins, player.position)
    return {
        "rank": rank,
        "needs": needs,
        "gold_needed": 1 in ranks.REQUIREMENTS[rank].wins and not player.is_gold,
    }


@register.simple_tag
def rating_chart(player: Player) -> str:
    """Empty for a player who has never had a rating."""
    if not player.points:
        return ""
    history = list(_NEWEST_FIRST.filter(player=player.pk)[:CHART_LENGTH])
    if len(history) < CHART_LENGTH:
        history.append((player.date_joined, 0))
    return line_chart(history[::-1], _("Championship rating"))
