"""A game's replay and download."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.pages import as_download, text_response
from games import selectors
from games.board.replay import replay_context
from games.hints import questions
from games.models import Play
from games.rules.moves import write_solution
from players.identity import known_owner, viewer_of


@require_safe
@cache_control(private=True)
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    play = get_object_or_404(Play.objects.select_related("player"), pk=pk)
    owner, viewer = known_owner(request), viewer_of(request)
    if not selectors.may_see_moves(owner, play):
        return _private(request, play)
    is_public = selectors.is_public(play)
    is_own = play.belongs_to(owner)
    # What a moderator alone may see isn't theirs to carry into a game that others could watch.
    may_open = (is_own and play.mode.opens_lines(play)) or (
        (is_own or selectors.is_shown_to(viewer, play)) and selectors.may_practise(play)
    )
    context = replay_context(
        play.start_position,
        play.moves,
        title=str(play),
        timings=play.timings if viewer and viewer.is_moderator else None,
        source=f"replay:{pk}" if may_open else None,
        is_own=is_own,
        may_review=may_open and (is_public or not questions.deal_refusal(play, review=True)),
        download_url=reverse("replay-download", args=[pk]),
    )
    return render(request, "games/replay.html", {**context, "play": play, "is_public": is_public})


@require_safe
@cache_control(private=True)
def download(request: HttpRequest, pk: int) -> HttpResponse:
    play = get_object_or_404(Play, pk=pk)
    if not selectors.may_see_moves(known_owner(request), play):
        return _private(request, play)
    # Programs read this heading, so it is never translated.
    size = f"{play.columns} columns, {play.cells} cells"
    title = f"Deal {play.deal}, {size}"
    if not play.deal:
        title = f"Secret deal, {size}, dealt {play.layout}"
    text = write_solution(play.moves, title)
    name = f"deal-{play.deal}.txt" if play.deal else f"game-{pk}.txt"
    return as_download(text_response(text), name)


def _private(request: HttpRequest, play: Play) -> HttpResponse:
    is_sealed = not play.mode.moderators_may_watch(play)
    context = {"is_open": play.is_open and not is_sealed, "is_sealed": is_sealed}
    context["is_restricted"] = not play.deal and selectors.may_practise(play)
    return render(request, "games/private.html", context, status=403)
