"""Moves arriving from the board, by script or by its plain forms.

A script's delivery is the game's whole line and what Redo would bring back, with the tab that wrote
it, its number in that tab, and the revision that it was made from. static/js/board/move-sync.js
is the other end. Where the mode keeps a tree of lines, no line that a delivery has is lost, even
if its attempt doesn't follow it.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseRedirect,
    JsonResponse,
)
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from common import locks
from common.middleware import arrived_at
from common.pages import next_page, text_response
from common.throttle import Throttled
from games.board import other_lines, plain_forms, throttling
from games.board.refusals import NOT_YOURS
from games.hooks import win_listeners
from games.lines import shapes
from games.lines.selectors import tree_of
from games.models import LineTree, Origin
from games.models.play import WRITER_LENGTH, Play
from games.rules.errors import SolutionError
from games.rules.turns import Line, judge, read_turns, write_turns
from games.services import attempts, plays
from players.identity import known_owner, owner_of, viewer_of
from players.locks import account_lock

_DELIVERY_ID = re.compile(f"([0-9a-z]{{1,{WRITER_LENGTH}}}) ([0-9]{{1,9}}) ([0-9]{{1,9}})")


def answer_moves(request: HttpRequest, play: Play) -> HttpResponse:
    """The whole of a moves view, once it has found the game."""
    return save_moves(request, play) or answer(request, play)


def answer_attempt_moves(request: HttpRequest, game: Play) -> HttpResponse:
    """As `answer_moves`, for an unsaved `game` at which a person may make many attempts."""
    play, report = attempts.played(request, game), other_lines.Report()
    try:
        current, refusal = _save_to_attempts(request, game, play, report)
    except SolutionError as error:
        return text_response(error.sentence(_), 400)
    except Throttled as error:
        if "writer" not in request.POST:
            raise
        return error.mark(text_response(error))
    if refusal or not game.mode.keeps_lines or "writer" not in request.POST:
        return refusal or answer(request, current)
    more = tree_state(request, current, report.tree)
    more |= {"changed": report.changed, "refused": report.refused}
    if current != play:
        more["after"] = attempts.id_before(current)
    return answer(request, current, more)


def _save_to_attempts(
    request: HttpRequest, game: Play, play: Play, report: other_lines.Report
) -> tuple[Play, HttpResponse | None]:
    """Returns the attempt that has the moves, and the refusal if there is one."""
    fields = request.POST
    keeps_lines = game.mode.keeps_lines and "writer" in fields

    def keep(sent: other_lines.SentLine) -> None:
        other_lines.keep(request, game, sent, report, partial(_win_apart, request, game, report))

    for sent in other_lines.read(fields["lines"]) if keeps_lines and "lines" in fields else ():
        keep(sent)
    refusal = save_moves(request, play, report)
    # Checked after saving, since another win may have ended the attempt while this one waited.
    if not (refusal or play.is_open):
        if keeps_lines and fields.get("reopen") == "true" and "turns" in fields:
            play, is_news = attempts.reopened(request, game, play)
            refusal = save_moves(request, play, report, takes_over=True) if is_news else None
        elif "writer" in fields and (line := attempts.late_win(request, game, play)):
            pasted, number = fields.get("pasted") == "true", int(fields["number"])
            play = _win_apart(request, game, report, line, pasted, fields["writer"], number)
            _backdate(request, play)
    if keeps_lines and not refusal and "turns" in fields:
        whole = f"{fields['turns']} {fields.get('undone', '')}".strip()
        keep(other_lines.SentLine(whole, fields.get("pasted") == "true"))
    return play, refusal


def _win_apart(
    request: HttpRequest,
    game: Play,
    report: other_lines.Report,
    line: Line,
    pasted: bool,
    writer: str = "",
    delivery: int = 0,
) -> Play:
    """A win that isn't the open attempt's gets an attempt of its own, once."""
    with game.mode.win_lock(), attempts.lock_to_start(request, owner_of(request)):
        play = attempts.for_win(request, game, line)
        with _lock_for_change(request, play, line):
            if play.is_open:
                at = arrived_at(request)
                kept = plays.record(
                    play, line, at=at, writer=writer, delivery=delivery, pasted=pasted
                )
                report.note(kept)
    return play


def save_moves(
    request: HttpRequest,
    play: Play,
    report: other_lines.Report | None = None,
    *,
    takes_over: bool = False,
) -> HttpResponse | None:
    """Returns the refusal of a script's delivery, if there is one.

    With `takes_over`, the delivery's revision is another attempt's, and isn't compared.
    """
    if not play.belongs_to(known_owner(request)):
        raise Http404(NOT_YOURS)
    play.player = viewer_of(request)  # The same player, whom this saves fetching again.
    if "writer" not in request.POST:
        _save_form(request, play)
    elif refusal := _save_delivery(request, play, report or other_lines.Report(), takes_over):
        return refusal
    _backdate(request, play)
    return None


def answer(request: HttpRequest, play: Play, more: dict[str, Any] | None = None) -> HttpResponse:
    """How the game stands, for a script, or the way back to its page, for a form."""
    if "writer" in request.POST:
        state = {**state_of(play), **(more or {}), "outcome": outcome_of(request, play)}
        return JsonResponse(state)
    page = next_page(request, request.headers.get("Referer", ""))
    return HttpResponseRedirect(page or play.get_absolute_url())


def tree_state(request: HttpRequest, play: Play, tree: LineTree | None = None) -> dict[str, Any]:
    """What `state_of` lacks where the mode keeps lines. `play` may be unsaved."""
    tree = tree or tree_of(known_owner(request), play)
    return {"origin": Origin(play.origin or 0).key, "tree": tree and shapes.summary(tree)}


def state_of(play: Play) -> dict[str, Any]:
    return {
        "play": play.pk,
        "status": play.status,
        "revision": play.revision,
        "writer": play.writer,
        "number": play.delivery,
        "turns": write_turns(play.turns),
        "undone": play.undone,
    }


def outcome_of(request: HttpRequest, play: Play) -> str:
    if play.is_open:
        return ""
    context = {"play": play, "result": mark_safe(play.mode.result_html(request, play))}
    return render_to_string("games/_outcome.html", context)


@contextmanager
def _lock_for_change(request: HttpRequest, play: Play, line: Line) -> Iterator[None]:
    """Most moves lock only their game. A win has consequences, whose locks come first.

    The game's mode is notified of whatever changed, before the locks are released.
    """
    with ExitStack() as stack:
        if line.won:
            stack.enter_context(play.mode.win_lock())
            stack.enter_context(account_lock(play.owner))
        try:
            stack.enter_context(locks.hold_row(play))
        except ObjectDoesNotExist:
            raise Http404(_("That game has been deleted.")) from None
        was_won, cards_home = play.is_won, play.cards_home
        if request.POST.get("late") == "true" and play.is_open and not play.sent_late:
            play.sent_late = True
            play.save(update_fields=["sent_late"])
        yield
        if play.cards_home != cards_home:
            play.mode.on_progress(play)
        if play.is_won and not was_won:
            play.mode.on_win(play)
            for listener in win_listeners:
                listener.game_won(play)


def _save_delivery(
    request: HttpRequest, play: Play, report: other_lines.Report, takes_over: bool
) -> HttpResponse | None:
    fields = request.POST
    delivery_id = " ".join(fields.get(name, "") for name in ("writer", "number", "revision"))
    match = _DELIVERY_ID.fullmatch(delivery_id)
    if not match:
        return text_response("A delivery needs a writer, a number and a revision.", 400)
    writer, number, revision = match[1], int(match[2]), int(match[3])
    if "turns" not in fields or not play.is_open:
        return None
    try:
        # Judged before the lock is taken: on SQLite every other writer would wait for it.
        line = throttling.judged(request, play, read_turns(fields["turns"]))
        undone = read_turns(fields["undone"]) if "undone" in fields else None
    except SolutionError as error:
        return text_response(error.sentence(_), 400)
    except Throttled as error:
        return error.mark(text_response(error))
    with _lock_for_change(request, play, line):
        is_current = takes_over or revision == play.revision
        follows = number > play.delivery if writer == play.writer else is_current
        # A win is a win, whatever another tab has done with the game meanwhile.
        if play.is_open and (follows or line.won) and plays.may_become(play, line):
            kept = plays.record(
                play,
                line,
                at=arrived_at(request),
                writer=writer,
                delivery=number,
                pasted=fields.get("pasted") == "true",
                undone=undone,
            )
            report.note(kept)
    return None


def _save_form(request: HttpRequest, play: Play) -> None:
    if not play.is_open:
        return
    writer, revision = plain_forms.fingerprint(request), play.revision
    try:
        line = plain_forms.requested_line(
            request, play, accepts_pasted=play.mode.accepts_pasted(play)
        )
        pasted = len(line.turns) - plays.turns_known(play, line.turns) > plays.MOST_TYPED
        with _lock_for_change(request, play, line):
            if play.revision != revision:
                raise plain_forms.StaleFormError
            if not plays.may_become(play, line):
                raise SolutionError(code="no_undo")
            plays.record(play, line, at=arrived_at(request), writer=writer, pasted=pasted)
    except plain_forms.StaleFormError as error:
        if play.writer != writer:  # Otherwise it was this very form, sent twice, that moved it on.
            plain_forms.store_refusal(request, play, error)
    except (SolutionError, Throttled) as error:
        plain_forms.store_refusal(request, play, error)


def _backdate(request: HttpRequest, play: Play) -> None:
    """A browser repeats a slow request, and SQLite may give the repeat its lock first."""
    if not (play.is_won and play.mode.wins_have_deadline):
        return
    at = arrived_at(request)
    if play.ended_at and at < play.ended_at and _carries_the_win(request, play):
        with play.mode.win_lock(), account_lock(play.owner):
            if Play.objects.filter(pk=play.pk, ended_at__gt=at).update(ended_at=at):
                play.ended_at = at
                play.mode.on_win(play)


def _carries_the_win(request: HttpRequest, play: Play) -> bool:
    if "writer" not in request.POST:
        return play.writer == plain_forms.fingerprint(request)
    try:
        sent = judge(play.start_position, read_turns(request.POST.get("turns", "")))
    except SolutionError:
        return False
    return sent.turns == play.turns
