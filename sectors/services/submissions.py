"""Posting a win from the board or the tree of lines, with how it was made."""

from datetime import UTC

from django.conf import settings
from django.utils import timezone, translation

from games.lines import pasted
from games.lines import selectors as lines
from games.models import Origin, Play, SavedLine
from games.rules.deals import numbered_deck
from games.rules.replay import Win
from players.models import Player
from sectors.models import Post, Submission
from sectors.rules import numbering
from sectors.selectors import admission, offers
from sectors.services import posting


def submit(play: Play, player: Player) -> Submission:
    """Call it once for a won championship game, in the transaction that wins or adopts it."""
    try:
        # A refusal is stored in the form that `admission.reworded` knows.
        with translation.override(settings.LANGUAGE_CODE), timezone.override(UTC):
            post, is_repeat = _post(player, play.deal or 0, play)
    except posting.RefusedError as reason:
        return Submission.objects.create(play=play, refusal=str(reason))
    return Submission.objects.create(play=play, post=post, is_repeat=is_repeat)


def post_own(player: Player, won: offers.OwnWin) -> Post:
    """Post a win from any board. A repeat finds the first post. Raises `RefusedError`."""
    candidate = offers.candidate_of(won)
    [offer] = offers.for_candidates(player, [candidate])
    if offer.post:
        return offer.post
    if not offer.may_post:
        raise posting.RefusedError(offer.sentence)
    post = _post(player, candidate.deal or 0, won).post
    refused_before = Submission.objects.filter(play=_attempt(won), post=None)
    refused_before.update(post=post, refusal="")
    return post


def post_pasted(player: Player, deal: int, win: Win) -> posting.Posted:
    """Keep a pasted win as a line, and post it. It is kept even if this raises `RefusedError`."""
    line = pasted.keep(player, numbered_deck(deal), numbering.COLUMNS, win, deal=deal)
    if line and (reason := admission.origin_refusal(line.origin)):
        raise posting.RefusedError(reason)
    return posting.post_win(player, deal, win, Post.Source.PASTED)


def _post(player: Player, deal: int, won: offers.OwnWin) -> posting.Posted:
    if reason := admission.origin_refusal(won.origin):
        raise posting.RefusedError(reason)
    win, play = won.win(), _attempt(won)
    # The finish makes itself, so its moves share the time of the winning one.
    timings = play.timings[: win.moves] if play else []
    timings += timings[-1:] * (win.moves - len(timings))
    source = Post.Source.PASTED if won.origin == Origin.PASTED else Post.Source.PLAYED
    return posting.post_win(player, deal, win, source, timings, _effort(won))


def _effort(won: offers.OwnWin) -> posting.Effort:
    play = _attempt(won)
    late = bool(play and play.sent_late)
    if line := won if isinstance(won, SavedLine) else lines.line_of(won):
        return posting.Effort(line.spent_ms, line.lines_tried, late)
    # The tree was full, or the line has been deleted since.
    if tree := play and lines.tree_of(play.owner, play):
        return posting.Effort(tree.spent_ms, max(tree.lines_made, 1), late)
    return posting.Effort(sent_late=late)


def _attempt(won: offers.OwnWin) -> Play | None:
    return won.play if isinstance(won, SavedLine) else won
