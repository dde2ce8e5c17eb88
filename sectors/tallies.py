"""Counting players' points, holdings and wins from their takes, games and posts."""

from collections.abc import Collection

from django.db.models import Count, Q, Sum

from freecell_site.support import derived
from freecell_site.support.derived import Difference, among
from players.models import Player
from sectors.models import Game, Post, Take

# The field that counts different games won with this many cells or fewer.
WIN_FIELDS = {1: "wins_1", 2: "wins_2", 3: "wins_3", 4: "wins_4"}
_FIELDS = ("points", "games_held", *WIN_FIELDS.values())
_NO_WINS = [0] * len(WIN_FIELDS)


def recount(player_ids: Collection[int], *, write: bool) -> list[Difference]:
    """Where the players' stored tallies are wrong.

    Writing needs the ledger's turn, and leaves the caller to see to their ranks.
    """
    stored = derived.stored(Player.objects.filter(among("pk", player_ids)), _FIELDS)
    takes = Take.objects.filter(among("player", player_ids)).values_list("player")
    games = Game.objects.filter(among("holder", player_ids)).values_list("holder")
    points, held = dict(takes.annotate(Sum("points"))), dict(games.annotate(Count("pk")))

    wins = _wins(player_ids)

    right = {pk: (points.get(pk, 0), held.get(pk, 0), *wins.get(pk, _NO_WINS)) for pk in stored}
    wrong = derived.compare(Player, _FIELDS, stored, right)
    if write:
        derived.correct(wrong, version="page_version")
    return wrong


def _wins(player_ids: Collection[int]) -> dict[int, list[int]]:
    counting = Post.objects.filter(
        among("player", player_ids), cells__lte=max(WIN_FIELDS), voided_at=None, was_public=False
    )
    counts = {
        field: Count("game", distinct=True, filter=Q(cells__lte=cells))
        for cells, field in WIN_FIELDS.items()
    }
    return {player: wins for player, *wins in counting.values_list("player").annotate(**counts)}
