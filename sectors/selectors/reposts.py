"""The one-cell wins that counted as two before their player was Gold."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from players.models import Player
from sectors import selectors
from sectors.models import Post
from sectors.selectors import admission


def candidates(player: Player) -> QuerySet[Post]:
    """Each game's best win comes first, so that it is the one that takes the game."""
    voided = player.posts.filter(
        game=OuterRef("game"), solution=OuterRef("solution"), voided_at__isnull=False
    )
    wins = selectors.one_cell_wins_counted_as_two(player.pk).annotate(was_voided=Exists(voided))
    wins = wins.select_related("game__sector").defer("solution", "timings")
    return wins.order_by("game", "moves", "pk")


def refusal(player: Player, candidate: Post) -> str | None:
    """Why one of the `candidates` can't be posted again now, or None."""
    game, pasted = candidate.game, candidate.source == Post.Source.PASTED
    if not player.is_gold:
        return _("Only Gold players post with 1 cell.")
    if candidate.was_voided:  # type: ignore[attr-defined]
        return str(admission.VOIDED)
    if game.moves_are_public:
        return _("The deal’s moves are public, so a new post would count for nothing.")
    return admission.refusal(player, game.pk, game.sector, pasted=pasted)


def any_ready(player: Player, deal: int) -> bool:
    return any(not refusal(player, post) for post in candidates(player).filter(game=deal))


def in_full(player: Player, originals: Iterable[Post]) -> dict[int, Post]:
    """By the id of the original, each standing post of the same moves with 1 cell."""
    wanted = {(post.game_id, post.solution): post.pk for post in originals}
    posts = player.posts.filter(game__in=[deal for deal, _moves in wanted], cells=1, voided_at=None)
    return {
        wanted[post.game_id, post.solution]: post
        for post in posts.select_related("game")
        if (post.game_id, post.solution) in wanted
    }
