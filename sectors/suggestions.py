"""Games worth trying: open ones first, then the records that are easiest to beat."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from freecell_site.support.words import score_words
from players.models import Player
from sectors.models import Game, Take

HOW_MANY = 5


class Suggestion(NamedTuple):
    deal: int
    reason: str
    is_held: bool = False


def for_rank(best_rank: int) -> list[Suggestion]:
    """The same for everyone who is admitted to the same sectors."""
    games = _open_to(best_rank)
    free = games.filter(holder=None).order_by("pk").values_list("pk", flat=True)[: HOW_MANY - 2]
    found = [Suggestion(deal, "Nobody holds it: any win takes it.") for deal in free]
    weakest = games.filter(cells__gt=1).order_by("-cells", "-moves")
    return found + [_beatable(game) for game in weakest[: HOW_MANY - len(found)]]


def for_player(player: Player | None) -> list[Suggestion]:
    """What they have lost and what would strengthen their groups, before the rest."""
    if player is None:
        return for_rank(0)
    games = _open_to(player.best_rank).exclude(holder=player)
    if not player.is_gold:
        games = games.exclude(cells=1)
    losses = Take.objects.filter(previous_holder=player).exclude(player=player).order_by("-pk")
    lost = games.filter(pk__in=list(losses.values_list("game", flat=True)[:20]))
    found = [_beatable(game, "Win it back. ") for game in lost.order_by("-changed_at")[:2]]

    groups = list(player.holdings.order_by("-held_from").values_list("group", flat=True)[:20])
    nearby = games.filter(group__in=groups, holder=None).order_by("pk")[:2]
    found += [
        Suggestion(
            game.pk, f"Nobody holds it, and you already have a game in group {game.group_id}."
        )
        for game in nearby
    ]
    general = for_rank(player.best_rank)
    skip = {suggestion.deal for suggestion in found}
    skip.update(
        player.holdings.filter(pk__in=[s.deal for s in general]).values_list("pk", flat=True)
    )
    return [*found, *(s for s in general if s.deal not in skip)][:HOW_MANY]


def _open_to(best_rank: int) -> QuerySet[Game]:
    frozen = Q(par_cells__isnull=False, cells=F("par_cells"), moves=F("par_moves"))
    return Game.objects.filter(
        sector__lowest_rank__lte=best_rank, sector__highest_rank__gte=best_rank
    ).exclude(frozen)


def _beatable(game: Game, opening: str = "") -> Suggestion:
    record = score_words(game.cells or 0, game.moves or 0)
    distance = game.distance_from_par
    return Suggestion(
        game.pk,
        f"{opening}The record is {record}{f', {distance}' if distance else ''}.",
        is_held=True,
    )
