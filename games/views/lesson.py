"""The lesson's pages. Its moves stay in the browser, and no game is stored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games import preferences
from games.board.context import position_context
from games.lesson import STEPS, Step
from games.rules.moves import read_move


@require_safe
def page(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= len(STEPS):
        reason = ngettext(
            "The lesson has {count} step.", "The lesson has {count} steps.", len(STEPS)
        )
        raise Http404(reason.format(count=len(STEPS)))
    step = STEPS[number - 1]
    context = position_context(request, step.start, record=step.record, tasks=_tasks(step))
    context |= {
        "step": step,
        "number": number,
        "steps": len(STEPS),
        "was_offered": preferences.was_offered_lesson(request),
    }
    return render(request, "games/lesson/step.html", context)


@require_POST
def offered(request: HttpRequest) -> HttpResponse:
    """The browser says when it has shown the offer, since a page may be fetched and never seen."""
    response = HttpResponse(status=204)
    preferences.save_lesson_offered(request, response)
    return response


def _tasks(step: Step) -> list[dict[str, object]]:
    """For the `LessonSetup` of static/js/lesson/lesson.js."""
    moves = (read_move(task.move) for task in step.tasks)
    return [
        {"card": position.cards_moved(move)[0], "target": move.target}
        for move, position in zip(moves, step.positions, strict=False)
    ]
