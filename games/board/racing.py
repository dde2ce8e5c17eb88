"""Moves in a game that has a deadline, and that many others are playing at the same moment."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from common import locks, sqlite_tuning
from common.pages import next_page
from games.board import sync
from games.board.refusals import NOT_YOURS
from games.models import Play
from players.identity import known_owner


def answer_race_moves(request: HttpRequest, play_id: int, *, is_late: bool) -> HttpResponse:
    """As `sync.answer_moves`. Moves that arrived after the deadline aren't saved."""
    with sqlite_tuning.serialize_requests(), sqlite_tuning.without_fsync():
        try:
            play = locks.read_row(Play, play_id)
        except Play.DoesNotExist:
            raise Http404(NOT_YOURS) from None
        is_too_late = is_late and play.is_open and play.belongs_to(known_owner(request))
        refusal = None if is_too_late else sync.save_moves(request, play)
    # The answer may decide a frame, which can take longer, and does wait for the disk.
    if is_too_late:
        return answer_as_closed(request, play)
    return refusal or sync.answer(request, play)


def answer_as_closed(request: HttpRequest, play: Play) -> HttpResponse:
    """Nothing is saved. The game's row stays open for moves that did arrive in time."""
    if "writer" not in request.POST:
        return redirect(play.mode.resume_url(play) or next_page(request) or "home")
    if play.is_open:
        play.status = Play.Status.CLOSED
    return sync.answer(request, play)
