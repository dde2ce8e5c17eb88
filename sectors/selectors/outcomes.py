"""What a post earned, or why it earned nothing, in words for its player."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.formatting import grouped, score_words
from players.models import Player
from sectors import selectors
from sectors.formatting import duration_phrase, points_phrase
from sectors.models import Group, Post, Take
from sectors.selectors import reposts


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
    verdict = _verdict(post, take, beaten)
    if post.game.record_id == post.pk and post.game.is_frozen:
        froze = _(
            "That is par, the best possible, so it froze the deal: "
            "nobody can take it again, and its moves are public."
        )
        verdict = f"{verdict} {froze}"
    notes, may_post_again = [], False
    if post.cells_used < post.cells and not post.voided_at:
        sentences, may_post_again = _counted_as_two(post)
        notes.append(" ".join(sentences))
    return Outcome(post, take, verdict, notes, may_post_again)


def how_made(post: Post) -> str:
    """For anyone to read. A post from before trees of lines has no figures."""
    if post.source == Post.Source.PASTED:
        return _("It was pasted.")
    if post.spent_ms is None or not post.lines_tried:
        return _("It was played here.")
    sentence = ngettext(
        "It was played here, in {time} over {count} line.",
        "It was played here, in {time} over {count} lines.",
        post.lines_tried,
    )
    return sentence.format(time=duration_phrase(post.spent_ms), count=grouped(post.lines_tried))


def _counted_as_two(post: Post) -> tuple[list[str], bool]:
    """What to say of a one-cell win that counted as two, and whether it can be posted again now."""
    candidate = reposts.candidates(post.player).filter(pk=post.pk).first()
    if candidate is None:
        return [_("It counted as 2 cells, and you have since posted it again with 1.")], False
    if not post.player.is_gold:
        note = _("You needed only 1 cell, but only Gold players post with 1, so it counts as 2.")
        later = _("Once you are Gold, you can post it again, if its sector admits you.")
        return [note] if post.game.moves_are_public else [note, later], False
    note = _("You needed only 1 cell, but you weren't Gold then, so it counted as 2.")
    if reason := reposts.refusal(post.player, candidate):
        return [note, _("It can't be posted again."), reason], False
    return [note], True


def _verdict(post: Post, take: Take | None, before: Take | None) -> str:
    if post.voided_at:
        return _("A moderator has voided this post, so it counts for nothing.")
    if post.was_public and take is None:
        return _(
            "The deal’s moves were already public, so this takes nothing, earns no points "
            "and isn't a win for the ranks."
        )
    points = points_phrase(take.points if take else 0)
    if before is None:
        return _("Nobody held it, so you took it and earned {points}.").format(points=points)
    own = before.player_id == post.player_id
    sentence = (_against_own_record if own else _against_rival)(post, take, before.post)
    return sentence.format(
        holder=before.player,
        record=score_words(before.post.cells, before.post.moves),
        points=points,
        times=settings.FREECELL_PAID_TAKES,
    )


def _against_own_record(post: Post, take: Take | None, record: Post) -> str:
    if take is None and (record.cells, record.moves) == (post.cells, post.moves):
        return _(
            "That only equals your own record of {record}, so it takes nothing and earns no points."
        )
    if take is None:
        return _(
            "That doesn't beat your own record of {record}, "
            "so it takes nothing and earns no points."
        )
    if take.points:
        return _("You beat your own record of {record} and earned {points}.")
    if post.cells_used < post.cells == record.cells:
        return _(
            "You beat your own record of {record}. "
            "That earns no points, since it counts as 2 cells too."
        )
    if post.cells == record.cells:
        return _(
            "You beat your own record of {record}. "
            "That earns no points, since it doesn't use fewer cells."
        )
    return ngettext(
        "You beat your own record of {record} but earned no points: "
        "you have been paid {times} time for this deal with this many cells.",
        "You beat your own record of {record} but earned no points: "
        "you have been paid {times} times for this deal with this many cells.",
        settings.FREECELL_PAID_TAKES,
    )


def _against_rival(post: Post, take: Take | None, record: Post) -> str:
    if take is None and (record.cells, record.moves) == (post.cells, post.moves):
        return _(
            "That only equals {holder}’s record of {record}, "
            "so it takes nothing and earns no points."
        )
    if take is None:
        return _(
            "That doesn't beat {holder}’s record of {record}, "
            "so it takes nothing and earns no points."
        )
    if take.points:
        return _("You took it, beating {holder}’s record of {record}, and earned {points}.")
    return ngettext(
        "You took it, beating {holder}’s record of {record}, but earned no points: "
        "you have been paid {times} time for this deal with this many cells.",
        "You took it, beating {holder}’s record of {record}, but earned no points: "
        "you have been paid {times} times for this deal with this many cells.",
        settings.FREECELL_PAID_TAKES,
    )


@dataclass(frozen=True)
class Standing:
    """Where a post has left its player. Until `is_up_to_date`, the job has yet to catch up."""

    player: Player
    group: Group
    is_up_to_date: bool


def standing_after(post: Post) -> Standing:
    # The group is read first: by the time it is fresh, the players that it moved are marked.
    group = Group.objects.select_related("sector").get(games=post.game_id)
    player = Player.objects.get(pk=post.player_id)
    return Standing(player, group, not (group.stale_since or player.stale_since))
