"""Posting again, in full, the one-cell wins that counted as two before their player was Gold."""

from django.utils.translation import gettext as _

from games.rules import score
from players.models import Player
from sectors.models import Post
from sectors.selectors import reposts
from sectors.services import posting


def repost(player: Player, original: Post) -> Post:
    """The post of these moves with 1 cell, made now unless it exists. Raises `RefusedError`."""
    candidate = reposts.candidates(player).filter(pk=original.pk).first()
    reason = (
        reposts.refusal(player, candidate) if candidate else _("That win can't be posted again.")
    )
    # Looked for last, so that a post which another request has only just made is found.
    if done := reposts.in_full(player, [original]).get(original.pk):
        return done
    if reason:
        raise posting.RefusedError(reason)
    win = score(original.game_id, original.solution)
    effort = posting.Effort(original.spent_ms, original.lines_tried, original.sent_late)
    deal, source = original.game_id, original.source
    return posting.post_win(player, deal, win, source, original.timings, effort).post
