"""Asking for help, and collecting the answer. Neither view waits for the solver."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import render_page, text_response, wants_partial
from games.hints import questions, wording
from games.lines import trees
from games.models import HelpRequest, Play
from games.rules.moves import write_moves
from games.rules.turns import flatten
from games.services import attempts, plays
from games.views import practice
from players.identity import known_owner


@require_POST
def ask(request: HttpRequest) -> HttpResponse:
    question = request.POST.get("question", "")
    if question not in HelpRequest.Question.values:
        rule = _("The question is one of: {codes}.")
        return _refuse(request, rule.format(codes=", ".join(HelpRequest.Question.values)), 400)
    throttle.check(request, "hint")
    try:
        asked = questions.ask(_current_attempt(request), question)
    except questions.RefusedError as error:
        return _refuse(request, str(error), 403)
    except Http404 as error:
        return _refuse(request, str(error), 404)
    return _show(request, asked) if wants_partial(request) else redirect(asked)


@never_cache
@require_safe
def reply(request: HttpRequest, pk: int) -> HttpResponse:
    own = HelpRequest.objects.filter(play__in=plays.owned_by(known_owner(request)))
    asked = get_object_or_404(own.select_related("play"), pk=pk)
    questions.expire(asked)
    if wants_partial(request) and not asked.verdict:
        return HttpResponse(status=204)
    return _show(request, asked)


def _current_attempt(request: HttpRequest) -> Play:
    """Going back into a won game starts a new attempt, which the page's address doesn't name."""
    play = practice.requested_play(request)
    if play.is_open:
        return play
    return attempts.attempts_at(play, play.owner).filter(status=Play.Status.OPEN).last() or play


def _show(request: HttpRequest, asked: HelpRequest) -> HttpResponse:
    play = asked.play
    reply = wording.reply_to(asked) if asked.verdict else None
    if reply and (reply.hint or reply.rewind is not None):
        shown = [reply.hint] if reply.hint else []
        trees.mark_help(play, asked.turns[: asked.turns_kept], shown)
    context = {
        "asked": asked,
        "polls": wants_partial(request),
        "reply": reply,
        "moves": write_moves(flatten(asked.turns)),
        "game_url": play.mode.resume_url(play),
        "moves_url": practice.moves_url(play),
    }
    response = render_page(request, "games/help.html", context, partial="reply")
    if not (asked.verdict or wants_partial(request)):
        response["Refresh"] = "1"
    return response


def _refuse(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if wants_partial(request):
        return text_response(reason, status)
    return render(request, "games/help.html", {"refusal": reason}, status=status)
