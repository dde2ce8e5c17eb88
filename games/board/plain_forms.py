"""What the board's forms ask for when scripts are off, and how a refusal reaches the next page."""

import hashlib
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from common import throttle
from games import preferences
from games.board import pasting, throttling
from games.models.play import WRITER_LENGTH, Play
from games.rules.errors import SolutionError
from games.rules.turns import MAX_TEXT, Line, extend, read_turns, read_typed
from games.services import plays
from games.services.plays import MOST_TYPED

_REFUSAL_KEY = "board_refusal"


class StaleFormError(SolutionError):
    def __init__(self) -> None:
        super().__init__(gettext("The game has moved on since that page. This is how it stands."))


def no_pasting() -> str:
    return ngettext(
        "Pasted solutions aren't accepted in this game. Enter at most {count} move at a time.",
        "Pasted solutions aren't accepted in this game. Enter at most {count} moves at a time.",
        MOST_TYPED,
    ).format(count=MOST_TYPED)


def fingerprint(request: HttpRequest) -> str:
    """The same for a form that is sent twice. It is stored as the game's `writer`."""
    fields = [request.POST.get(name) for name in ("revision", "step", "move", "back_to")]
    return hashlib.sha256(ascii(fields).encode()).hexdigest()[:WRITER_LENGTH]


def requested_line(request: HttpRequest, play: Play, *, accepts_pasted: bool) -> Line:
    """The game as the form would have it; or a `SolutionError`, or `Throttled`."""
    fields, turns = request.POST, play.turns
    if fields.get("revision", str(play.revision)) != str(play.revision):
        raise StaleFormError
    if "back_to" in fields:
        kept = read_turns(fields["back_to"])
        if turns[: len(kept)] != kept:
            raise StaleFormError
        return plays.line_of(play, kept)
    match fields.get("step"):
        case "undo" if not turns:
            raise SolutionError(code="nothing_to_undo")
        case "undo":
            return plays.line_of(play, turns[:-1])
        case "redo" if not play.undone:
            raise SolutionError(code="nothing_to_redo")
        case "redo":
            return plays.line_of(play, turns + read_turns(play.undone)[:1])
        case "restart":
            return plays.line_of(play, ())
    line, text = plays.line_of(play, turns), fields.get("move", "")
    try:
        moves = read_typed(text)
        if not accepts_pasted and len(moves) > MOST_TYPED:
            raise SolutionError(no_pasting())
        throttling.throttle_if_long(request, len(moves))
        return extend(line, moves, autoplay=preferences.of(request).autoplay)
    except SolutionError as error:
        if len(text.strip()) <= pasting.LONGEST_TYPED or error.code == "game_too_long":
            raise
    if not accepts_pasted:
        raise SolutionError(no_pasting())
    throttle.check(request, "long_entry")
    return pasting.line_after(play, line, text)


def store_refusal(request: HttpRequest, play: Play, reason: Exception) -> None:
    typed = request.POST.get("move", "")[:MAX_TEXT]
    why = reason.sentence(gettext) if isinstance(reason, SolutionError) else str(reason)
    request.session[_REFUSAL_KEY] = {"play": play.pk, "why": why, "typed": typed}


def pop_refusal(request: HttpRequest, play: Play) -> dict[str, Any]:
    """Why this game's last form was refused, and what was typed in it. It is shown only once."""
    refusal = request.session.pop(_REFUSAL_KEY, None) or {}
    return refusal if refusal.get("play") == play.pk else {}
