"""The puzzles' pages. Nothing of an answer is sent until a try has been stored."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import pages, throttle
from games.board.context import position_context
from games.lines.opening import RefusedError
from games.models import Origin
from games.rules.errors import SolutionError
from games.rules.moves import Move
from games.rules.turns import read_typed
from players.identity import known_owner, owner_of
from study import wording
from study.models import Puzzle, PuzzleTry, Student
from study.rules import facts, rating
from study.selectors import puzzles as selectors
from study.services import puzzles, reviews, students
from study.views.reviews import login_has_ended, refuse, to_board

# Where each tab has its next puzzle. A puzzle's own page is told by `?from=` which tab led to it.
TABS = {"": "puzzles", "daily": "puzzles", "run": "puzzle-run", "mistakes": "puzzle-mistakes"}


class _Row(NamedTuple):
    move: Move
    wins: bool
    is_own: bool
    words: str
    why: str


@never_cache
@require_safe
def rated(request: HttpRequest) -> HttpResponse:
    student, theme = _student(request), request.GET.get("theme", "")
    if theme and theme not in wording.THEMES:
        raise Http404(_("No puzzles have that theme."))
    own_rating = student.rating if student else rating.START
    puzzle = selectors.nearest(student, own_rating, theme)
    if puzzle is None and theme == facts.COLUMN_USE:  # Those are rare, and both are about room.
        puzzle = selectors.nearest(student, own_rating, theme := facts.CELL_USE)
    return _page(request, student, puzzle, theme)


@never_cache
@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return _page(request, _student(request), puzzles.todays(), "daily")


@never_cache
@require_safe
def mistakes(request: HttpRequest) -> HttpResponse:
    student = _student(request)
    return _page(request, student, selectors.next_mistake(student), "mistakes")


@never_cache
@pages.require_get_or_post
def run(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        throttle.check(request, "puzzle")
        puzzles.start_run(owner_of(request))
        return redirect("puzzle-run")
    student = _student(request)
    return _page(request, student, student.run_puzzle if student else None, "run")


@never_cache
@require_safe
def one(request: HttpRequest, pk: int) -> HttpResponse:
    student = _student(request)
    puzzle = _puzzle(student, pk)
    return _page(request, student, puzzle, _came_from(request, puzzle))


@require_POST
def make_try(request: HttpRequest, pk: int) -> HttpResponse:
    if login_has_ended(request):
        return refuse(request, _("Your login has ended, so that wasn't counted. Log in again."))
    puzzle = _puzzle(_student(request), pk)
    came_from = _came_from(request, puzzle)
    address = _with_origin(puzzle.get_absolute_url(), came_from)
    try:
        move = None if "give_up" in request.POST else _move(request, puzzle)
        throttle.check(request, "puzzle")
        puzzles.make_try(owner_of(request), puzzle, move)
    except (SolutionError, puzzles.NotAnAnswerError) as error:
        reason = error.sentence(_) if isinstance(error, SolutionError) else str(error)
        if pages.wants_partial(request):
            return pages.text_response(reason, 400)
        messages.info(request, reason)
        return redirect(address)
    if not pages.wants_partial(request):
        return redirect(address)
    context = _context(request, _student(request), puzzle, came_from)
    response = render(request, "study/puzzle.html#tried", context)
    response["HX-Replace-Url"] = address
    return response


@require_POST
def play_on(request: HttpRequest, pk: int) -> HttpResponse:
    """In practice, from the puzzle's position; with `win`, the solver's line is there to redo."""
    student = _student(request)
    puzzle = _puzzle(student, pk)
    if not (student and student.tries.filter(puzzle=puzzle).exists()):
        return refuse(request, _("Try the puzzle first."))
    origin = puzzle.review.origin if puzzle.review else Origin.COPIED
    onward = puzzle.best_win if "win" in request.POST else ()
    try:
        return to_board(reviews.open_on_board(request, puzzle, origin, len(puzzle.turns), onward))
    except RefusedError as error:
        return refuse(request, error)


def _page(
    request: HttpRequest, student: Student | None, puzzle: Puzzle | None, came_from: str
) -> HttpResponse:
    context = _context(request, student, puzzle, came_from)
    if puzzle is None:
        untried = selectors.nearest(student, rating.START)
        context |= {"has_untried": untried, "has_any": untried or selectors.mined().exists()}
        return render(request, "study/no_puzzle.html", context)
    context |= position_context(request, puzzle.position, moves_url=context["try_url"])
    return render(request, "study/puzzle.html", context)


def _context(
    request: HttpRequest, student: Student | None, puzzle: Puzzle | None, came_from: str
) -> dict[str, Any]:
    theme = wording.THEMES.get(came_from)
    context: dict[str, Any] = {
        "student": student or Student(),
        "puzzle": puzzle,
        "tab": "" if theme else came_from,
        "theme": theme,
    }
    if puzzle is None:
        return context
    tried = student.tries.filter(puzzle=puzzle).first() if student else None
    onward = reverse(TABS.get(came_from, "puzzles"))
    return context | {
        "try_url": _with_origin(reverse("puzzle-try", args=[puzzle.pk]), came_from),
        "next_url": f"{onward}?theme={came_from}" if theme else onward,
        "tried": tried,
        "answers": _answers(puzzle, tried) if tried else (),
    }


def _answers(puzzle: Puzzle, tried: PuzzleTry) -> list[_Row]:
    """The moves that win, then the player's own, then the rest."""
    position, rows = puzzle.position, []
    for move, win, stuck in puzzle.answers:
        if win:
            why = wording.why_it_wins(position, win)
        else:
            why = wording.why_it_loses(position, move, puzzle.best_win, stuck)
        rows.append(
            _Row(move, bool(win), tried.was(position, move), wording.moves(position, [move]), why)
        )
    return sorted(rows, key=lambda row: (not row.wins, not row.is_own))


def _move(request: HttpRequest, puzzle: Puzzle) -> Move:
    move, *more = read_typed(request.POST.get("move", ""))
    if more:
        raise puzzles.NotAnAnswerError(_("A puzzle's answer is one move."))
    puzzle.position.cards_moved(move)
    return move


def _student(request: HttpRequest) -> Student | None:
    return students.matching(known_owner(request)).first()


def _puzzle(student: Student | None, pk: int) -> Puzzle:
    if puzzle := selectors.visible_to(student).filter(pk=pk).first():
        return puzzle
    raise Http404(_("There is no such puzzle, or it comes from someone else's review."))


def _came_from(request: HttpRequest, puzzle: Puzzle) -> str:
    """A tab or a theme."""
    name = request.GET.get("from", "")
    return "mistakes" if puzzle.review_id else name * (name in TABS or name in wording.THEMES)


def _with_origin(address: str, came_from: str) -> str:
    return f"{address}?{urlencode({'from': came_from})}" if came_from else address
