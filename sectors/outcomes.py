"""Telling a player what their post earned, or why it earned nothing."""

from dataclasses import dataclass

from django.conf import settings

from freecell_site.support.words import counted, score_words
from players.models import Player
from sectors import selectors
from sectors.models import Group, Post, Take


@dataclass(frozen=True)
class Outcome:
    post: Post
    take: Take | None
    verdict: str
    notes: list[str]
    may_post_again: bool


def of(post: Post) -> Outcome:
    """Worked out from the ledger, so that it is still right after a correction."""
    history = list(selectors.takes().filter(game=post.game_id, post__lte=post.pk)[:2])
    take = history.pop(0) if history and history[0].pk == post.pk else None
    beaten = history[0] if history else None
    notes = []
    held_back = post.cells_used < post.cells and not post.voided_at
    if held_back:
        notes.append(
            "You needed only 1 cell, but only Gold players post with 1, so it counts as 2. "
            "Once you are Gold, you can post it again from its page, if its sector admits you."
        )
    if post.was_public:
        notes.append(
            "The game was frozen and its moves were public, so this isn't a win for the ranks."
        )
    again = (
        held_back
        and post.player.is_gold
        and post.game.sector.admits(post.player.best_rank)
        and not post.player.posts.filter(
            game=post.game_id, cells=1, solution=post.solution
        ).exists()
    )
    return Outcome(post, take, _verdict(post, take, beaten), notes, again)


def _verdict(post: Post, take: Take | None, before: Take | None) -> str:
    if post.voided_at:
        return "A moderator has voided this post, so it counts for nothing."
    if before is None:
        earned = counted(take.points if take else 0, "point")
        return f"Nobody held it, so you took it and earned {earned}."
    score = (before.post.cells, before.post.moves)
    own = before.player_id == post.player_id
    record = f"{'your own' if own else f'{before.player}’s'} record of {score_words(*score)}"
    if take is None:
        how = "only equals" if score == (post.cells, post.moves) else "doesn't beat"
        return f"That {how} {record}, so it takes nothing and earns no points."
    beat = f"You beat {record}" if own else f"You took it, beating {record},"
    if take.points:
        return f"{beat} and earned {counted(take.points, 'point')}."
    if own and post.cells == score[0]:
        return f"{beat}. That earns no points, since it doesn't use fewer cells."
    return (
        f"{beat} but earned no points: you have been paid "
        f"{counted(settings.FREECELL_PAID_TAKES, 'time')} for this game with this many cells."
    )


@dataclass(frozen=True)
class Standing:
    """Where a post has left its player. Until `is_settled`, the job has yet to catch up."""

    player: Player
    group: Group
    is_settled: bool


def standing_after(post: Post) -> Standing:
    # The group is read first: by the time it is fresh, the players that it moved are marked.
    group = Group.objects.select_related("sector").get(games=post.game_id)
    player = Player.objects.get(pk=post.player_id)
    return Standing(player, group, not (group.stale_since or player.stale_since))
