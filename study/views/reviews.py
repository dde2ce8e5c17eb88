"""Asking for a review, reading it, and opening its lines. No view waits for the solver."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import pages
from common.live.parts import Part, render_live
from games.board.replay import replay_context
from games.lines import sources
from games.lines.opening import RefusedError
from games.models import Play
from games.rules.turns import flatten
from games.services import attempts
from games.views import practice
from players.identity import known_owner
from study import charts, wording
from study.models import Review
from study.services import reviews, students
from study.services.work import waiting_reviews

# A review that is first in the queue and not begun after this has no worker.
LATE_AFTER = timedelta(seconds=20)


@never_cache
@require_safe
def own(request: HttpRequest) -> HttpResponse:
    page = pages.page_of(request, _own_reviews(request).defer("findings", "text").order_by("-pk"))
    return render(request, "study/reviews.html", {"page": page})


@require_POST
def ask(request: HttpRequest) -> HttpResponse:
    if login_has_ended(request):
        return refuse(request, _("Your login has ended. Log in again to review your game."))
    try:
        return redirect(reviews.ask(request, _source(request)))
    except RefusedError as error:
        return refuse(request, error)


@never_cache
@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    review = _own_review(request, pk)
    if reason := reviews.refusal(review.game):
        return refuse(request, reason)
    ahead = 0 if review.finished_at else waiting_reviews().filter(pk__lt=pk).count()
    is_late = (
        not (review.version or review.starts) and timezone.now() - review.asked_at > LATE_AFTER
    )

    def context() -> dict[str, Any]:
        line = review.line
        moves = flatten(line.turns)
        return replay_context(line.start, moves, title=str(review.game)) | {
            "review": review,
            "line": line,
            "ahead": ahead,
            "is_late": is_late,
            "summary": wording.summary(line),
            "chart": charts.review_chart(line),
            "mistakes": [
                {
                    "made": made,
                    "words": wording.mistake(line, made, line.numbers[made.at] + 1),
                    "move": line.numbers[made.at] + 1,
                }
                for made in line.mistakes
            ],
            "never_home": wording.never_home(line.findings.never_home),
        }

    version = f"{review.version}.{ahead}.{is_late:d}"
    # Its place in the queue, and a worker that never comes, are changes that nobody announces.
    part = Part([review.topic], pace=0.5, recheck=5)
    return render_live(request, "study/review.html", part, version, context)


@require_POST
def open_line(request: HttpRequest, pk: int) -> HttpResponse:
    """`retry` or `better` names the position before a mistake. `best` is the deal's best win."""
    review, fields = _own_review(request, pk), request.POST
    lines = {str(made.at): made.better for made in review.line.mistakes}
    at = fields.get("retry") or fields.get("better", "")
    if "best" in fields and review.line.finish(0):
        at, onward = "0", review.line.best_line(0)
    elif at in lines:
        onward = lines[at] if "better" in fields else ()
    else:
        raise Http404(_("This review names no such move."))
    try:
        return to_board(reviews.open_on_board(request, review, review.origin, int(at), onward))
    except RefusedError as error:
        return refuse(request, error)


@require_POST
def again(request: HttpRequest, pk: int) -> HttpResponse:
    review = _own_review(request, pk)
    reviews.try_again(request, review)
    return redirect(review)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    _own_reviews(request).filter(pk=pk).delete()
    messages.success(request, _("The review is deleted. Its game can be reviewed again."))
    return redirect("reviews")


def login_has_ended(request: HttpRequest) -> bool:
    """Whether the form was shown to a player who is no longer logged in."""
    return request.POST.get("by", "") not in ("", str(request.user.pk))


def to_board(play: Play) -> HttpResponse:
    return redirect(f"{play.mode.resume_url(play)}#workbench")


def refuse(request: HttpRequest, reason: object, status: int = 403) -> HttpResponse:
    if pages.wants_partial(request):
        return pages.text_response(reason, status)
    return render(request, "study/refused.html", {"reason": reason}, status=status)


def _source(request: HttpRequest) -> sources.Source:
    """A practice page names its game in the address, since that may have had no id when shown."""
    if name := request.POST.get("source"):
        return sources.find(known_owner(request), name)
    game = practice.game_named(request.GET)
    latest = attempts.attempts_at(game, known_owner(request)).last()
    return sources.of_play(latest or game, is_own=True)


def _own_reviews(request: HttpRequest) -> QuerySet[Review]:
    return Review.objects.filter(student__in=students.matching(known_owner(request)))


def _own_review(request: HttpRequest, pk: int) -> Review:
    if review := _own_reviews(request).filter(pk=pk).first():
        return review
    raise Http404(
        _("That review has been deleted, or it is someone else's. If your login has ended, log in.")
    )
