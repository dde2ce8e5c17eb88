"""Tries at puzzles, runs, and the puzzle of the day."""

from django.db import IntegrityError, transaction
from django.db.models import F
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules.moves import Move
from players.identity import Owner
from study.models import Puzzle, PuzzleTry, Student
from study.rules import choices, rating
from study.selectors import puzzles
from study.services import students

DAILY_RATING = 1100


class NotAnAnswerError(Exception):
    """The message is for the player."""


def make_try(owner: Owner, puzzle: Puzzle, move: Move | None) -> None:
    """`None` gives up. A later try changes nothing."""
    if move and choices.undoing(puzzle.position, move):
        raise NotAnAnswerError(
            _("That move can be taken straight back, so it is neither right nor wrong.")
        )
    winners = [answer.move for answer in puzzle.answers if answer.win]
    is_solved = any(move and choices.is_same(puzzle.position, move, each) for each in winners)
    with students.locked(owner) as student:
        if first := student.tries.filter(puzzle=puzzle).first():
            if move and not first.was(puzzle.position, move):
                raise NotAnAnswerError(
                    _("That move wins, but only your first try counts.")
                    if is_solved
                    else _("That move loses, but only your first try counts.")
                )
            return
        made = PuzzleTry(student=student, puzzle=puzzle, move=str(move or ""), is_solved=is_solved)
        if puzzle.rating is not None:
            _rate(made, student, puzzle.rating)
        made.save()
        if student.run_puzzle_id == puzzle.pk:
            _go_on_with_run(student, is_solved)


def start_run(owner: Owner) -> None:
    with students.locked(owner) as student:
        if not student.run_puzzle_id and (first := puzzles.nearest(student, rating.RUN_START)):
            student.run, student.run_puzzle = 0, first


def todays() -> Puzzle | None:
    """Chosen at the day's first visit: one of middling difficulty that few have tried."""
    today = timezone.now().date()
    chosen = Puzzle.objects.filter(day=today)
    if found := chosen.first():
        return found
    unused = puzzles.mined().filter(day=None)
    if pick := unused.order_by("rated_tries", Abs(F("rating") - DAILY_RATING), "pk").first():
        try:
            with transaction.atomic():
                unused.filter(pk=pick.pk).update(day=today)
        except IntegrityError:
            pass  # Another visit chose first.
    return chosen.first()


def _rate(made: PuzzleTry, student: Student, of_puzzle: int) -> None:
    """A guest's try leaves the puzzle's rating alone, since anyone can be any number of guests."""
    before, won = student.rating, made.is_solved
    student.rating = made.rating = rating.after_try(before, student.rated_tries, of_puzzle, won=won)
    student.rated_tries += 1
    made.change = student.rating - before
    if student.player_id:
        change = (
            rating.after_try(of_puzzle, made.puzzle.rated_tries, before, won=not won) - of_puzzle
        )
        Puzzle.objects.filter(pk=made.puzzle_id).update(
            rating=F("rating") + change, rated_tries=F("rated_tries") + 1
        )


def _go_on_with_run(student: Student, is_solved: bool) -> None:
    student.run += is_solved
    student.best_run = max(student.best_run, student.run)
    harder = rating.RUN_START + rating.RUN_STEP * student.run
    student.run_puzzle = puzzles.nearest(student, harder) if is_solved else None
