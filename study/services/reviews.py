"""Asking for a review, and opening its lines on the board."""

from collections.abc import Sequence
from hashlib import blake2b

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common import jobs, throttle
from games.hints import questions
from games.lines import opening, origins, positions, trees
from games.lines.opening import RefusedError
from games.lines.sources import Source
from games.models import Origin, Play
from games.rules.moves import Move
from games.rules.turns import Turn, position_after, write_turns
from players.identity import owner_of
from study.models import Review
from study.models.dealt import DealtLine, dealt_as
from study.services import students


def refusal(game: Play) -> str:
    return questions.deal_refusal(game, review=True)


def ask(request: HttpRequest, source: Source) -> Review:
    """The same line again gets the review that it has."""
    # After a restart, it is the line that was given up.
    game, turns = source.game, source.turns[: source.turn] or source.turns
    if reason := refusal(game):
        raise RefusedError(reason)
    if not source.may_practise:
        raise RefusedError(_("That game can be reviewed once it is over for everyone."))
    if not turns:
        raise RefusedError(_("There is nothing to review, because no move was made."))
    text = write_turns(turns)
    digest = blake2b(f"{game.layout} {game.variant} {text}".encode(), digest_size=16).hexdigest()
    with students.locked(owner_of(request)) as student:
        if review := student.reviews.filter(digest=digest).first():
            return review
        throttle.check(request, "review")
        own_origin = max(origins.last_of(source.origins), game.origin or Origin.PLAYED)
        jobs.enqueue_on_commit("study.tasks.work")
        return student.reviews.create(
            **dealt_as(game),
            kind=game.kind,
            text=text,
            digest=digest,
            origin=own_origin if source.is_own else Origin.COPIED,
            played_at=game.ended_at or game.updated_at,
        )


def try_again(request: HttpRequest, review: Review) -> None:
    if review.has_failed:
        throttle.check(request, "review")
        fresh = {"starts": 0, "asked_at": timezone.now(), "finished_at": None}
        Review.objects.filter(pk=review.pk).update(**fresh)
        jobs.enqueue("study.tasks.work")


def open_on_board(
    request: HttpRequest, dealt: DealtLine, origin: int, at: int, onward: Sequence[Move] = ()
) -> Play:
    """Practise from after `at` turns. The rest of them stay in the tree, to be compared.

    With `onward`, the solver's moves are a variation there, and are what Redo steps through.
    """
    if reason := refusal(dealt.game):
        raise RefusedError(reason)
    turns, claimed = dealt.turns, origins.claim(Origin(origin), dealt.turns)
    play = _open(request, dealt, turns, claimed, at)
    if onward:
        here = position_after(dealt.start_position, turns[:at])
        variation = (*turns[:at], *positions.as_turns(here, onward))
        assisted = claimed[:at].ljust(len(variation), str(max(origin, Origin.ASSISTED.value)))
        play = _open(request, dealt, variation, assisted, at)
    trees.mark_help(play, turns[:at])
    return play


def _open(
    request: HttpRequest, dealt: DealtLine, turns: Sequence[Turn], claimed: str, at: int
) -> Play:
    source = Source("", dealt.game, tuple(turns), is_own=True, origins=claimed)
    return opening.open_source(request, source, turn=at)[0]
