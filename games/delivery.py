"""Moves arriving from the board, by script or by its plain forms.

A script's delivery is the game's whole line, with the tab that wrote it, its number in that tab,
and the revision that it was made from. static/js/board/courier.js is the other end.
"""

import re
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseRedirect,
    JsonResponse,
)
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from freecell_site.support import rows
from freecell_site.support.pages import next_page, plain
from games import plays, preferences
from games.models.play import WRITER_LENGTH, Play
from games.rules.errors import SolutionError
from games.turns import MAX_TEXT, Line, read_turns, write_turns
from players.identity import known_owner

OnChange = Callable[[Play], object]
Result = Callable[[Play], str]

REFUSAL_KEY = "board_refusal"
# More moves than this in one entry of the Move box are a pasted solution.
MOST_TYPED = 10
_HEADING = re.compile(f"([0-9a-z]{{1,{WRITER_LENGTH}}}) ([0-9]{{1,9}}) ([0-9]{{1,9}})")


def answer_moves(
    request: HttpRequest,
    play: Play,
    *,
    on_change: OnChange | None = None,
    result: Result | None = None,
) -> HttpResponse:
    """The whole of a moves view, once it has found the game.

    `on_change(play)` runs in the transaction that changes the moves, so once for a win.
    `result(play)` gives the HTML that is shown when the game is over.
    """
    if not play.belongs_to(known_owner(request)):
        raise Http404("That isn't your game.")
    if "writer" not in request.POST:
        return _answer_form(request, play, on_change)
    heading = " ".join(request.POST.get(name, "") for name in ("writer", "number", "revision"))
    match = _HEADING.fullmatch(heading)
    if not match:
        return plain("A delivery needs a writer, a number and a revision.", 400)
    if "turns" in request.POST and play.is_open:
        try:
            # Judged before the lock is taken: on SQLite every other writer would wait for it.
            line = plays.line_of(play, read_turns(request.POST["turns"]))
        except SolutionError as error:
            return plain(error, 400)
        pasted = request.POST.get("pasted") == "true"
        _receive(play, line, match[1], int(match[2]), int(match[3]), pasted, on_change)
    return JsonResponse({**state_of(play), "outcome": outcome_of(play, result)})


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


def outcome_of(play: Play, result: Result | None) -> str:
    if play.is_open:
        return ""
    context = {"play": play, "result": mark_safe(result(play)) if result else ""}
    return render_to_string("games/_outcome.html", context)


@transaction.atomic
def _receive(
    play: Play,
    line: Line,
    writer: str,
    number: int,
    revision: int,
    pasted: bool,
    on_change: OnChange | None,
) -> None:
    rows.lock(play)
    follows = number > play.delivery if writer == play.writer else revision == play.revision
    # A win is a win, whatever another tab has done with the game meanwhile.
    if play.is_open and (follows or line.won):
        changed = plays.record(play, line, writer=writer, delivery=number, pasted=pasted)
        if changed and on_change:
            on_change(play)


def _answer_form(request: HttpRequest, play: Play, on_change: OnChange | None) -> HttpResponse:
    with transaction.atomic():
        rows.lock(play)
        try:
            line = _line_asked(request, play) if play.is_open else None
        except SolutionError as error:
            line = None
            typed = request.POST.get("move", "")[:MAX_TEXT]
            request.session[REFUSAL_KEY] = {"play": play.pk, "why": str(error), "typed": typed}
        pasted = line is not None and len(line.turns) - len(play.turns) > MOST_TYPED
        if line and plays.record(play, line, pasted=pasted) and on_change:
            on_change(play)
    page = next_page(request, request.headers.get("Referer", ""))
    return HttpResponseRedirect(page or play.get_absolute_url())


def _line_asked(request: HttpRequest, play: Play) -> Line:
    revision = str(play.revision)
    if request.POST.get("revision", revision) != revision:
        raise SolutionError("The game has moved on since that page. This is how it stands.")
    match request.POST.get("step"):
        case "undo":
            return plays.line_of(play, play.turns[:-1])
        case "redo":
            return plays.line_of(play, play.turns + read_turns(play.undone)[:1])
        case "restart":
            return plays.line_of(play, ())
    autoplay = preferences.of(request).autoplay
    return plays.line_after(play, request.POST.get("move", ""), autoplay=autoplay)
