"""Counting players' points, holdings and wins from their takes, games and posts."""

from collections.abc import Collection

from django.db.models import Count, Min, Sum

from freecell_site.support import derived
from freecell_site.support.derived import Difference
from players import services as players
from players.models import Player
from sectors.models import Game, Post, Take

# The field that counts different games won with this many cells or fewer.
WIN_FIELDS = {1: "wins_1", 2: "wins_2", 3: "wins_3", 4: "wins_4"}
_FIELDS = ("points", "games_held", *WIN_FIELDS.values())


def recount(player_ids: Collection[int], *, write: bool) -> list[Difference]:
    """Where the players' stored tallies are wrong. Writing needs the ledger's turn."""
    stored = derived.stored(Player.objects.filter(pk__in=player_ids), _FIELDS)
    takes = Take.objects.filter(player__in=player_ids).values_list("player")
    games = Game.objects.filter(holder__in=player_ids).values_list("holder")
    points, held = dict(takes.annotate(Sum("points"))), dict(games.annotate(Count("pk")))

    wins = {player: dict.fromkeys(WIN_FIELDS, 0) for player in stored}
    counting = Post.objects.filter(player__in=player_ids, voided_at=None, was_public=False)
    for player, _, best in counting.values_list("player", "game").annotate(Min("cells")):
        for cells in WIN_FIELDS:
            wins[player][cells] += best <= cells

    right = {pk: (points.get(pk, 0), held.get(pk, 0), *wins[pk].values()) for pk in stored}
    wrong = derived.compare(Player, _FIELDS, stored, right)
    if write:
        derived.correct(wrong)
        players.mark_stale(difference.key for difference in wrong)
    return wrong
