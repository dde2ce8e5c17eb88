"""Posting a pasted or uploaded solution."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from common import throttle
from common.pages import require_get_or_post
from games.board.replay import practice_url
from players.identity import viewer_of
from players.models import Player
from sectors.forms import SolutionForm
from sectors.models import Game, Sector
from sectors.selectors import admission, prospects
from sectors.services import drafts, posting, submissions
from sectors.views.games import find_game

# The same moves again within this time are a double click, or a retry after a lost answer.
RESEND_WINDOW = timedelta(seconds=30)


@require_get_or_post
def paste(request: HttpRequest, deal: int) -> HttpResponse:
    game, sector = find_game(deal)
    if request.method == "POST":
        form = SolutionForm(deal, request.POST, request.FILES)
    else:
        form = SolutionForm(deal, initial=drafts.find(request, deal))
    player = viewer_of(request)
    try:
        if player:
            return _for_player(request, player, game, sector, form)
        return _for_guest(request, game, sector, form)
    except throttle.Throttled as wait:
        return wait.mark(_page(request, game, sector, form, error=wait))


def _for_player(
    request: HttpRequest, player: Player, game: Game, sector: Sector | None, form: SolutionForm
) -> HttpResponse:
    refusal = admission.refusal(player, game.pk, sector, pasted=True)
    if form.is_bound:
        drafts.discard(request, game.pk)
        throttle.check(request, "post")
    if not form.is_valid():
        return _page(request, game, sector, form, refusal=refusal)
    # Looked for first, since that post may have changed the player's rank or made them Gold.
    resent = player.posts.filter(
        game=game.pk,
        solution=form.win.solution,
        voided_at=None,
        created_at__gte=timezone.now() - RESEND_WINDOW,
    )
    if post := resent.last():
        return redirect(post)
    try:
        post, is_repeat = submissions.post_pasted(player, game.pk, form.win)
    except posting.RefusedError as error:
        return _page(request, game, sector, form, refusal=str(error))
    if is_repeat and post.created_at < timezone.now() - RESEND_WINDOW:
        messages.info(request, _("You had already posted these moves. A win is paid only once."))
    return redirect(post)


def _for_guest(
    request: HttpRequest, game: Game, sector: Sector | None, form: SolutionForm
) -> HttpResponse:
    """A guest who sends the form is a player whose login has ended since they opened it."""
    if not (sector and sector.accepts_pasted):
        refusal = admission.refusal(None, game.pk, sector, pasted=True)
        return _page(request, game, sector, form, refusal=refusal)
    if form.unreadable:
        return _page(request, game, sector, form)
    if form.is_bound and form.texts:
        throttle.check(request, "post")
        if not drafts.save(request, game.pk, form.texts):
            error = _(
                "Your login has ended, and solutions to {limit} other deals are "
                "already waiting, which is the limit. Copy this one before you log in."
            ).format(limit=drafts.MAX_DRAFTS)
            return _page(request, game, sector, form, error=error)
        advice = _(
            "Your login has ended. Log in or sign up, and your solution to deal {deal} "
            "will be back in its form."
        )
        messages.info(request, advice.format(deal=game.pk))
    return redirect_to_login(request.path)


def _page(
    request: HttpRequest,
    game: Game,
    sector: Sector | None,
    form: SolutionForm,
    *,
    refusal: str | None = None,
    error: object = None,
) -> HttpResponse:
    """With a `refusal` there is no form, only any text that was sent, to be copied."""
    context = {
        "game": game,
        "form": form,
        "refusal": refusal,
        "error": error,
        "prospect": prospects.of(viewer_of(request), game, sector),
    }
    if stop := form.stop:
        context |= {"stop": stop, "stop_url": practice_url(stop.variant, deal=game.pk)}
    return render(request, "sectors/paste.html", context)
