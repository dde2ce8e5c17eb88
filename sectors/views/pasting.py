"""Posting a written solution: a pasted one, or an earlier post's over again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from freecell_site.support import throttle
from freecell_site.support.pages import require_get_or_post
from games.rules import score
from players.identity import player_of
from sectors import admission, posting
from sectors.forms import SolutionForm
from sectors.models import Post
from sectors.views.games import find_game


@login_required
@require_get_or_post
def paste(request: HttpRequest, deal: int) -> HttpResponse:
    game, sector = find_game(deal)
    player = player_of(request)
    sent = request.method == "POST"
    form = SolutionForm(deal, request.POST, request.FILES) if sent else SolutionForm(deal)
    refusal = admission.refusal(player, deal, sector, pasted=True)

    def page(error: object) -> HttpResponse:
        return render(request, "sectors/paste.html", {"game": game, "form": form, "error": error})

    if refusal or not sent:
        return page(refusal)
    try:
        throttle.check(request, "post")
        if not form.is_valid():
            return page(None)
        return _show(request, posting.post_win(player, deal, form.win, Post.Source.PASTED))
    except throttle.Throttled as wait:
        return wait.mark(page(wait))
    except posting.RefusedError as error:
        return page(error)


@login_required
@require_POST
def post_again(request: HttpRequest, post_id: int) -> HttpResponse:
    """A one-cell win that counted as two, now that its player is Gold."""
    player = player_of(request)
    post = get_object_or_404(player.posts, pk=post_id)
    throttle.check(request, "post")
    win = score(post.game_id, post.solution)
    try:
        return _show(
            request, posting.post_win(player, post.game_id, win, post.source, post.timings)
        )
    except posting.RefusedError as error:
        messages.error(request, str(error))
        return redirect(post)


def _show(request: HttpRequest, posted: posting.Posted) -> HttpResponse:
    if posted.is_repeat:
        messages.info(request, "You had already posted these moves. A win is paid only once.")
    return redirect(posted.post)
